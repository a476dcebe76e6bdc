import { gzipSync } from 'node:zlib';
import { manifestCodec, pastCodec, StoreError } from '@fraynet/store';
import { describe, expect, test } from 'vitest';
import { finish, MemoryStore } from '../testing/memory-store.ts';
import { readEpochs, RegionRecord } from './region-record.ts';
import { DamagedError } from './zone-store.ts';

const SWAP = 'swap regions/7';
const [INLINE, CHUNKED] = [1000, 1_000_000];

const claim = (store: MemoryStore, owner = 'next', history = 22) =>
  finish(RegionRecord.claim(store.port, 7, { owner, clusterHash: '', history }, ({ epoch }) => epoch + 1));
const chunksIn = ({ entries }: MemoryStore) => [...entries.keys()].filter((place) => place.startsWith('checkpoints/'));

/** A region's first owner. Each of its checkpoints is one byte over and over, which is also its sequence. */
function owned(size: number) {
  const store = new MemoryStore();
  const record = claim(store, 'first', 11);
  const commit = (mark: number, isReleased = false) =>
    finish(record.write(new Uint8Array(size).fill(mark), { sequence: mark, isReleased }));
  /** The byte of the checkpoint that an owner finds. */
  function markAt(next = claim(store)): number {
    const bytes = finish(next.load());
    expect(Buffer.alloc(size, bytes[0]).equals(bytes)).toBe(true);
    expect([next.hasCheckpoint, next.sequence]).toEqual([true, bytes[0]]);
    return bytes[0];
  }
  return { store, record, commit, markAt };
}

test('a new region starts at epoch 1 with no checkpoint', () => {
  const { record } = owned(INLINE);
  expect(record).toMatchObject({ epoch: 1, wasReleased: false, hasCheckpoint: false, sequence: 0 });
  expect(finish(record.load())).toHaveLength(0);
});

test('a region keeps its history from owner to owner, until its manifest is deleted', () => {
  const { store, record, commit } = owned(INLINE);
  commit(1);
  finish(record.notePast(1));
  expect([record.history, claim(store).history]).toEqual([11, 11]);
  store.entries.delete('regions/7');
  expect(claim(store)).toMatchObject({ history: 22, epoch: 17, sequence: 0, hasCheckpoint: false });
});

test('a manifest of version 1 opens, and its claim gives it a history and version 2', () => {
  const store = new MemoryStore();
  store.set('regions/7', manifestCodec.encode({ version: 1, epoch: 4, checkpoint: gzipSync(Uint8Array.of(9)) }));
  const record = claim(store);
  expect(record).toMatchObject({ epoch: 5, history: 22, sequence: 0, hasCheckpoint: true });
  expect(finish(record.load())).toEqual(Uint8Array.of(9));
  expect(manifestCodec.decode(store.entries.get('regions/7').value)).toMatchObject({ version: 2, history: 22 });
});

test('an owner counts a checkpoint only once the store has confirmed it', () => {
  const { store, record, commit } = owned(INLINE);
  store.failOnce(SWAP, 'unconfirmed');
  expect(() => commit(5)).toThrow(StoreError);
  expect([record.hasCheckpoint, record.sequence]).toEqual([false, 0]);
  commit(5);
  expect([record.hasCheckpoint, record.sequence]).toEqual([true, 5]);
});

test('a region is still owned until another claim, also in a store that has lost its data', () => {
  const { store, record } = owned(INLINE);
  const isOwned = () => finish(record.isStillOwned());
  expect(isOwned()).toBe(true);
  claim(store, 'first');
  expect(isOwned()).toBe(false);
  store.entries.clear();
  expect(isOwned()).toBe(true);
  expect([claim(store, 'rival').epoch, isOwned()]).toEqual([record.epoch, false]);
});

test('the epochs of all regions are read in order, with 0 for one that was never claimed', () => {
  const store = new MemoryStore();
  const epochs = Array.from({ length: 70 }, (_, region) => region % 5);
  for (const [region, epoch] of epochs.entries())
    if (epoch > 0) store.set(`regions/${region}`, manifestCodec.encode({ version: 2, epoch }));
  expect([finish(readEpochs(store.port, 70)), store.requests.length]).toEqual([epochs, 70]);
});

test('a claim that is refused writes nothing, and of two at once one wins', () => {
  const { store } = owned(INLINE);
  store.requests.length = 0;
  expect([
    finish(RegionRecord.claim(store.port, 7, { owner: 'b', clusterHash: '', history: 22 }, () => undefined)),
    store.requests,
  ]).toEqual([undefined, ['get regions/7']]);
  let rival;
  const late = RegionRecord.claim(
    store.port,
    7,
    { owner: 'b', clusterHash: '', history: 22 },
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

  test('can be looked at without taking the region', () => {
    const { store, commit } = owned(size);
    expect(finish(RegionRecord.peek(store.port, 7))).toBeUndefined();
    commit(1);
    expect([Buffer.alloc(size, 1).equals(finish(finish(RegionRecord.peek(store.port, 7)).load())), commit(2)]).toEqual([
      true,
      true,
    ]);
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
    const next = finish(
      RegionRecord.claim(store.port, 7, { owner: 'next', clusterHash: '', history: 22 }, () => epoch),
    );
    finish(next.write(new Uint8Array(CHUNKED).fill(3), { sequence: 3, isReleased: false }));
    const left = ['8-1-1-0', `7-${epoch}-1-0`, `7-${epoch}-1-1`].map((key) => `checkpoints/${key}`);
    return { store, next, markAt, left };
  }

  test.each([2, 9])("at epoch %i deletes the first owner's chunks, and no others", (epoch) => {
    const { store, next, markAt, left } = successor(epoch);
    finish(next.sweep());
    expect([chunksIn(store), markAt()]).toEqual([left, 3]);
  });

  test('deletes them too once the checkpoint has shrunk to fit the manifest', () => {
    const { store, commit } = owned(CHUNKED);
    commit(1);
    const next = claim(store);
    finish(next.write(new Uint8Array(INLINE), { sequence: 2, isReleased: false }));
    finish(next.sweep());
    expect(chunksIn(store)).toEqual([]);
  });

  test('asks nothing of the store for a region whose checkpoints are inline', () => {
    const { store, commit } = owned(INLINE);
    commit(1);
    const next = claim(store);
    finish(next.write(new Uint8Array(INLINE), { sequence: 2, isReleased: false }));
    store.requests.length = 0;
    finish(next.sweep());
    expect(store.requests).toEqual([]);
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
  ['has version 3, and this Fraynet reads up to 2', manifestCodec.encode({ version: 3, epoch: 1 })],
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
