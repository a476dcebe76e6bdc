import { manifestCodec, pastCodec } from '@fraynet/proto';
import { describe, expect, test } from 'vitest';
import { finish, MemoryStore } from '../testing/memory-store.ts';
import { RegionRecord } from './region-record.ts';
import { DamagedError, StoreError } from './zone-store.ts';

const SWAP = 'swap regions/7';
const [INLINE, CHUNKED] = [1000, 1_000_000];

const claim = (store: MemoryStore, owner = 'next') =>
  finish(RegionRecord.claim(store.port, 7, { owner, clusterHash: '' }, ({ epoch }) => epoch + 1));
const chunksIn = ({ entries }: MemoryStore) => [...entries.keys()].filter((place) => place.startsWith('checkpoints/'));

/** A region's first owner. Each of its checkpoints is one byte over and over. */
function owned(size: number) {
  const store = new MemoryStore();
  const record = claim(store, 'first');
  const commit = (mark: number, isReleased = false) =>
    finish(record.commit(new Uint8Array(size).fill(mark), isReleased));
  /** The byte of the checkpoint that an owner finds. */
  function markAt(next = claim(store)): number {
    const bytes = finish(next.load());
    expect(Buffer.alloc(size, bytes[0]).equals(bytes)).toBe(true);
    return bytes[0];
  }
  return { store, record, commit, markAt };
}

test('a new region starts at epoch 1 with no checkpoint', () => {
  const { record } = owned(INLINE);
  expect([record.epoch, record.wasReleased, finish(record.load())]).toEqual([1, false, undefined]);
});

test('a claim that is refused writes nothing, and of two at once one wins', () => {
  const { store } = owned(INLINE);
  store.requests.length = 0;
  expect([
    finish(RegionRecord.claim(store.port, 7, { owner: 'b', clusterHash: '' }, () => undefined)),
    store.requests,
  ]).toEqual([undefined, ['get regions/7']]);
  let rival;
  const late = RegionRecord.claim(
    store.port,
    7,
    { owner: 'b', clusterHash: '' },
    ({ epoch }) => ((rival = claim(store)), epoch + 1),
  );
  expect([finish(late), rival.epoch]).toEqual([undefined, 2]);
});

test('only the next owner after a release is told of it', () => {
  const { store, commit } = owned(INLINE);
  commit(1, true);
  expect([claim(store).wasReleased, claim(store).wasReleased]).toEqual([true, false]);
});

describe.each([
  ['an inline checkpoint', INLINE, [SWAP]],
  ['a chunked checkpoint', CHUNKED, ['put checkpoints/7-1-1-0', 'put checkpoints/7-1-1-1', SWAP]],
])('%s', (_, size, writes) => {
  test('is written with no read, and outlives owners that write none', () => {
    const { store, commit, markAt } = owned(size);
    store.requests.length = 0;
    expect([commit(1), store.requests]).toEqual([true, writes]);
    commit(2);
    expect([markAt(), markAt()]).toEqual([2, 2]);
  });

  test("of an owner that has been replaced is refused, and spoils none of its successor's", () => {
    const { store, commit, markAt } = owned(size);
    commit(1);
    const next = claim(store);
    expect([2, 3, 4, 5, 6].map((mark) => commit(mark))).toEqual(Array(5).fill(false));
    expect([markAt(next), markAt()]).toEqual([1, 1]);
  });

  test.each([
    ['refused', 1],
    ['unconfirmed', 2],
  ])('whose write is %s leaves a whole one', (fault, found) => {
    const { store, commit, markAt } = owned(size);
    commit(1);
    store.failOnce(SWAP, fault);
    expect(() => commit(2)).toThrow(StoreError);
    expect([markAt(), commit(3)]).toEqual([found, false]);
  });

  test.each(['refused', 'unconfirmed', 'late'])('goes through after a write that was %s', (fault) => {
    const { store, commit, markAt } = owned(size);
    store.failOnce(SWAP, fault);
    expect(() => commit(1)).toThrow(StoreError);
    expect(commit(2)).toBe(true);
    store.landLate();
    expect(markAt()).toBe(2);
  });

  test('that an earlier write overtakes is tried again, and the region is not given up', () => {
    const { store, commit, markAt } = owned(size);
    store.failOnce(SWAP, 'late');
    expect(() => commit(1)).toThrow(StoreError);
    store.before = (request) => request === SWAP && store.landLate();
    expect(() => commit(2)).toThrow('arrived late');
    expect([commit(3), markAt()]).toEqual([true, 3]);
  });

  test('is written afresh to a store that has lost its data', () => {
    const { store, commit, markAt } = owned(size);
    commit(1);
    store.entries.clear();
    expect(() => commit(2)).toThrow(StoreError);
    expect([commit(3), markAt()]).toEqual([true, 3]);
  });
});

test('chunks that keep failing never spoil the checkpoint that stands, and take four sets of keys', () => {
  const { store, commit, markAt } = owned(CHUNKED);
  commit(1);
  for (let mark = 2; mark < 8; mark++) {
    for (const slot of [0, 1, 2, 3]) store.failOnce(`put checkpoints/7-1-${slot}-1`, 'late');
    expect(() => commit(mark)).toThrow(StoreError);
  }
  store.landLate();
  expect([markAt(), chunksIn(store).length]).toEqual([1, 8]);
});

describe('a sweep', () => {
  /** The owner at `epoch`, after its first checkpoint. */
  function successor(epoch: number) {
    const { store, commit, markAt } = owned(CHUNKED);
    for (const mark of [1, 2]) commit(mark);
    store.set('checkpoints/8-1-1-0', new Uint8Array(1));
    const next = finish(RegionRecord.claim(store.port, 7, { owner: 'next', clusterHash: '' }, () => epoch));
    finish(next.commit(new Uint8Array(CHUNKED).fill(3), false));
    const left = ['8-1-1-0', `7-${epoch}-1-0`, `7-${epoch}-1-1`].map((key) => `checkpoints/${key}`);
    return { store, next, markAt, left };
  }

  test.each([2, 9])("at epoch %i deletes the first owner's chunks, and no others", (epoch) => {
    const { store, next, markAt, left } = successor(epoch);
    finish(next.sweep());
    expect([chunksIn(store), markAt()]).toEqual([left, 3]);
  });

  test('that is cut short is finished by the next', () => {
    const { store, next, left } = successor(2);
    store.failOnce('delete checkpoints/7-1-1-1', 'refused');
    expect(() => finish(next.sweep())).toThrow(StoreError);
    finish(next.sweep());
    expect(chunksIn(store)).toEqual(left);
  });
});

test.each([
  ['chunk 7-1-1-1 is missing', (entries) => entries.delete('checkpoints/7-1-1-1')],
  ['fails its checksum', (entries) => entries.get('checkpoints/7-1-1-1').value[5]++],
])('a checkpoint that is refused with "%s" is so for each owner, and is kept', (text, damage) => {
  const { store, commit } = owned(CHUNKED);
  commit(1);
  damage(store.entries);
  store.requests.length = 0;
  for (const expected of [DamagedError, text]) expect(() => finish(claim(store).load())).toThrow(expected);
  expect(store.requests.filter((request) => !request.startsWith('get'))).toEqual([SWAP, SWAP]);
});

test('a chunk that cannot be fetched just now is not damage', () => {
  const { store, commit, markAt } = owned(CHUNKED);
  commit(1);
  store.failOnce('get checkpoints/7-1-1-0', 'refused');
  expect(() => markAt()).toThrow(StoreError);
  expect(markAt()).toBe(1);
});

test.each([
  ['cut short or damaged', Uint8Array.of(0x2a, 9, 1)],
  ['has version 2, and this Fraynet reads 1', manifestCodec.encode({ version: 2, epoch: 1 })],
  ['has version 0', new Uint8Array(0)],
  ['impossible epoch 0', manifestCodec.encode({ version: 1 })],
  ['impossible epoch 4294967295', manifestCodec.encode({ version: 1, epoch: 2 ** 32 - 1 })],
])('a manifest that is refused with "%s" is kept', (text, bytes) => {
  const store = new MemoryStore();
  store.set('regions/7', bytes);
  for (const expected of [DamagedError, text]) expect(() => claim(store)).toThrow(expected);
  expect(store.requests).not.toContain(SWAP);
});

test('a past whose epoch would wrap is refused, and no manifest is written', () => {
  const store = new MemoryStore();
  store.set('regions/7-past', pastCodec.encode({ lives: 1, epoch: 2 ** 32 - 1 }));
  expect(() => claim(store)).toThrow(DamagedError);
  expect(store.requests).not.toContain(SWAP);
});
