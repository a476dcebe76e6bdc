import { StoreError } from '@fraynet/store';
import { describe, expect, test } from 'vitest';
import { finish, MemoryStore } from '../testing/memory-store.ts';
import { blankRecord, changeRecord, parseRecord, readRecord, writeLastSave, writeSave } from './player-record.ts';
import { DamagedError } from './zone-store.ts';

const [GET, SWAP] = ['get players/ada', 'swap players/ada'];
const sent = { account: 'bob', stay: 1, id: 1, name: 'gift', data: { gold: 5 } };
const receipt = { account: 'eve', id: 4, accepted: true };
const ADA = {
  format: 2,
  account: 'ada',
  stay: 3,
  serial: 8,
  session: '00000000000000ff',
  ended: null,
  bannedUntilUnixMs: 0,
  components: { wallet: { gold: 7 } },
  timers: [],
  migration: 0,
  allowances: { buy: 90 },
  ledger: { nextId: 2, sent: [sent], received: [receipt] },
};

const RICHER = { ...ADA, serial: 9, components: { wallet: { gold: 70 } } };

/** A store with Ada's record, and the writes of the session that holds it. */
function held() {
  const store = new MemoryStore();
  const overwrite = (fields: object) => store.set('players/ada', Buffer.from(JSON.stringify({ ...ADA, ...fields })));
  const stored = () => JSON.parse(Buffer.from(store.entries.get('players/ada').value).toString());
  const save = (fields = {}) => finish(writeSave(store.port, { ...RICHER, ...fields }));
  const leave = (fields = {}) => finish(writeLastSave(store.port, { ...RICHER, ended: 'left', ...fields }));
  overwrite({});
  return { store, overwrite, stored, save, leave };
}

test('a record is read as it was stored, under the account that it was asked for by', () => {
  const { store, overwrite } = held();
  const revision = overwrite({ account: 'copied from bob' });
  expect(finish(readRecord(store.port, 'ada'))).toEqual({ record: ADA, revision });
});

test("a copy of another account's record does not share its timers' ids", () => {
  const { store, overwrite } = held();
  const timers = [{ id: 1024, name: 'craft', seconds: 2, data: {} }];
  const idsAs = (account: string) => {
    overwrite({ account, timers });
    return finish(readRecord(store.port, 'ada')).record.timers.map(({ id }) => id);
  };
  expect([idsAs('ada'), idsAs('bob')]).toEqual([[1024], [undefined]]);
});

test.each([
  ['timers', [{ name: 'craft', seconds: -1, data: {} }]],
  ['timers', [{ name: 7, seconds: 1, data: {} }]],
  ['timers', {}],
  ['migration', 1.5],
])('a record whose %s is %j is damaged', (field, value) => {
  expect(() => parseRecord(JSON.stringify({ ...ADA, [field]: value }))).toThrow(`no valid ${field}`);
});

test('an account with no record has a blank one, which is valid', () => {
  const blank = blankRecord('new');
  expect(finish(readRecord(new MemoryStore().port, 'new'))).toEqual({ record: blank, revision: 0 });
  expect(parseRecord(JSON.stringify(blank))).toEqual(blank);
});

test('a record of format 1 is read as one of format 2, with what an upgrade needs of it', () => {
  const old = { ...ADA, format: 1, era: 50, tick: 70, pending: [4] };
  const text = JSON.stringify({ ...old, allowances: undefined, timers: undefined, migration: undefined });
  expect(parseRecord(text)).toEqual({ ...old, format: 2, allowances: {} });
});

const ledger = (fields: object) => ({ ...ADA.ledger, ...fields });
test.each([
  ['account', [7, null]],
  ['stay', ['3', 1.5, -1, 2 ** 53 - 1]],
  ['serial', [true, 0.1, -1]],
  ['session', [255]],
  ['ended', ['bored', 0]],
  ['bannedUntilUnixMs', ['never', null]],
  ['components', [[], 'none']],
  [
    'ledger',
    [
      null,
      ledger({ nextId: '2' }),
      ledger({ sent: {} }),
      ledger({ received: [null] }),
      ...['account', 'stay', 'id', 'name'].map((key) => ledger({ sent: [{ ...sent, [key]: null }] })),
      ...['account', 'id', 'accepted'].map((key) => ledger({ received: [{ ...receipt, [key]: null }] })),
    ],
  ],
])('a record whose %s is missing or wrong is damaged', (field, values) => {
  for (const value of [undefined, ...values]) {
    const parse = () => parseRecord(JSON.stringify({ ...ADA, [field]: value }));
    expect(parse).toThrow(new DamagedError(`the saved player has no valid ${field}`));
  }
});

test.each([
  ['tick', ['7', 0.5, -1, 2 ** 36]],
  ['pending', [null, {}]],
  ['allowances', [null, [], { buy: '90' }, { buy: null }]],
])('a record may lack its %s, but one that is wrong is damage', (field, values) => {
  const parse = (value: unknown) => parseRecord(JSON.stringify({ ...ADA, [field]: value }));
  expect(parse(undefined).components).toEqual(ADA.components);
  for (const value of values)
    expect(() => parse(value)).toThrow(new DamagedError(`the saved player has no valid ${field}`));
});

test.each([
  ['is not a JSON object', Buffer.from('')],
  ['is not a JSON object', Buffer.from('[]')],
  ['is not a JSON object', Buffer.from(JSON.stringify(ADA).slice(0, -1))],
  ['is not UTF-8', Buffer.of(0xff)],
  ['has format 3, and this Fraynet reads up to 2', Buffer.from(JSON.stringify({ ...ADA, format: 3 }))],
])('a record that %s is written over by nobody', (text, bytes) => {
  const { store, save, leave } = held();
  store.set('players/ada', bytes);
  for (const write of [save, leave]) expect(write).toThrow(new DamagedError(`the saved player ${text}`));
  expect(() => finish(changeRecord(store.port, 'ada', () => ADA))).toThrow(DamagedError);
  expect(store.entries.get('players/ada').value).toBe(bytes);
});

describe('a change', () => {
  const raise = ({ record }) => ({ ...record, serial: record.serial + 1 });

  test('is made again on what a rival has written meanwhile', () => {
    const { store, overwrite, stored } = held();
    store.before = () => store.requests.length === 2 && overwrite({ serial: 20 });
    expect(finish(changeRecord(store.port, 'ada', raise))).toBe(store.entries.get('players/ada').revision);
    expect(stored().serial).toBe(21);
  });

  test('gives up after four conflicts', () => {
    const { store, overwrite } = held();
    store.before = () => overwrite({});
    expect(() => finish(changeRecord(store.port, 'ada', raise))).toThrow(StoreError);
    expect(store.requests).toHaveLength(8);
  });

  test('may decline to write', () => {
    const { store } = held();
    expect([finish(changeRecord(store.port, 'ada', () => undefined)), store.requests]).toEqual([0, [GET]]);
  });
});

describe('a save', () => {
  test('takes one read and one swap', () => {
    const { store, stored, save } = held();
    expect([save(), store.requests, stored()]).toEqual([undefined, [GET, SWAP], RICHER]);
  });

  test.each([
    ['a later login', { stay: 4 }],
    ['a later login that has left', { stay: 4, ended: 'left' }],
    ['a ban that has ended the login', { ended: 'banned' }],
    ['a save with the same serial', { serial: 9 }],
    ['a later save', { serial: 30 }],
  ])('is kept out by %s, and is shown that record', (_, fields) => {
    const { overwrite, stored, save } = held();
    overwrite(fields);
    expect([save(), save(), stored()]).toEqual(Array(3).fill({ ...ADA, ...fields }));
  });

  test('is kept out by a login that comes between its read and its swap', () => {
    const { store, overwrite, stored, save } = held();
    store.before = (request) => request === SWAP && overwrite({ stay: 4 });
    expect([save(), stored()]).toEqual(Array(2).fill({ ...ADA, stay: 4 }));
  });

  test("keeps an operator's ban, and is shown it", () => {
    const { overwrite, stored, save } = held();
    const ban = { bannedUntilUnixMs: 5000 };
    overwrite(ban);
    expect([save(), stored()]).toEqual([
      { ...ADA, ...ban },
      { ...RICHER, ...ban },
    ]);
  });

  test.each(['refused', 'unconfirmed', 'late'])('goes through after one that was %s', (fault) => {
    const { store, stored, save } = held();
    store.failOnce(SWAP, fault);
    expect(save).toThrow(StoreError);
    expect(save({ serial: 10 })).toBeUndefined();
    store.landLate();
    expect(stored().serial).toBe(10);
  });

  test('is written afresh to a store that has lost the record', () => {
    const { store, stored, save } = held();
    store.entries.clear();
    expect([save(), stored()]).toEqual([undefined, RICHER]);
  });
});

describe('a last save', () => {
  const LEFT = { ...RICHER, ended: 'left' };

  test('ends the login once, and no save follows it', () => {
    const { stored, save, leave } = held();
    expect([leave(), leave({ ended: 'banned' }), save({ serial: 10 }), stored()]).toEqual([true, false, LEFT, LEFT]);
  });

  test('leaves a later login alone', () => {
    const { overwrite, stored, leave } = held();
    overwrite({ stay: 4 });
    expect([leave(), stored()]).toEqual([false, { ...ADA, stay: 4 }]);
  });

  test('with no components only ends the login', () => {
    const { stored, leave } = held();
    const isWritten = leave({ components: null, ledger: blankRecord('ada').ledger });
    expect([isWritten, stored()]).toEqual([true, { ...ADA, ended: 'left' }]);
  });

  test.each([
    [5000, 0],
    [1000, 5000],
  ])('keeps the longer of a stored ban until %i and its own until %i', (theirs, own) => {
    const { overwrite, stored, leave } = held();
    overwrite({ bannedUntilUnixMs: theirs });
    leave({ bannedUntilUnixMs: own });
    expect(stored()).toEqual({ ...LEFT, bannedUntilUnixMs: 5000 });
  });

  test.each([
    ['refused', true],
    ['unconfirmed', false],
    ['late', true],
  ])('that was %s can be made again', (fault, writesAgain) => {
    const { store, stored, leave } = held();
    store.failOnce(SWAP, fault);
    expect(leave).toThrow(StoreError);
    expect([leave(), stored()]).toEqual([writesAgain, LEFT]);
  });

  test('is written afresh to a store that has lost the record', () => {
    const { store, stored, leave } = held();
    store.entries.clear();
    expect([leave(), stored()]).toEqual([true, LEFT]);
  });
});
