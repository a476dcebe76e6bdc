import { describe, expect, test, vi } from 'vitest';
import { finish, MemoryStore } from '../testing/memory-store.ts';
import { blankRecord, changeRecord, parseRecord, readRecord, writeAsHolder } from './player-record.ts';
import { DamagedError, StoreError } from './zone-store.ts';

const [GET, SWAP] = ['get players/ada', 'swap players/ada'];
const sent = { account: 'bob', stay: 1, id: 1, name: 'gift', data: { gold: 5 } };
const receipt = { account: 'eve', id: 4, accepted: true };
const ADA = {
  format: 1,
  account: 'ada',
  stay: 3,
  era: 50,
  serial: 8,
  tick: 70,
  session: '00000000000000ff',
  ended: null,
  bannedUntilUnixMs: 0,
  components: { wallet: { gold: 7 } },
  pending: [],
  ledger: { nextId: 2, sent: [sent], received: [receipt] },
};

/** A store with Ada's record, and the file of the session that holds it. */
function held() {
  const store = new MemoryStore();
  const overwrite = (fields: object) => store.set('players/ada', Buffer.from(JSON.stringify({ ...ADA, ...fields })));
  const file = { stay: 3, era: 50, serial: 8, revision: overwrite({}), isVerified: true };
  const stored = () => JSON.parse(Buffer.from(store.entries.get('players/ada').value).toString());
  const make = vi.fn(() => ({ ...ADA, serial: 9 }));
  return { store, overwrite, file, stored, make, write: () => finish(writeAsHolder(store.port, 'ada', file, make)) };
}

test('a record is read as it was stored, under the account that it was asked for by', () => {
  const { store, overwrite } = held();
  const revision = overwrite({ account: 'copied from bob' });
  expect(finish(readRecord(store.port, 'ada'))).toEqual({ record: ADA, revision });
});

test('an account with no record has a blank one, which is valid', () => {
  const blank = blankRecord('new');
  expect(finish(readRecord(new MemoryStore().port, 'new'))).toEqual({ record: blank, revision: 0 });
  expect(parseRecord(JSON.stringify(blank))).toEqual(blank);
});

const ledger = (fields: object) => ({ ...ADA.ledger, ...fields });
test.each([
  ['account', [7, null]],
  ['stay', ['3', 1.5, -1, 2 ** 53 - 1]],
  ['era', [null, 2 ** 53, -1]],
  ['serial', [true, 0.1, -1]],
  ['tick', ['7', 0.5, -1, 2 ** 36]],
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
  ['is not a JSON object', Buffer.from('')],
  ['is not a JSON object', Buffer.from('[]')],
  ['is not a JSON object', Buffer.from(JSON.stringify(ADA).slice(0, -1))],
  ['is not UTF-8', Buffer.of(0xff)],
  ['has format 2, and this Fraynet reads 1', Buffer.from(JSON.stringify({ ...ADA, format: 2 }))],
])('a record that %s is written over by nobody', (text, bytes) => {
  const { store, write } = held();
  store.set('players/ada', bytes);
  expect(write).toThrow(new DamagedError(`the saved player ${text}`));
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

describe('the holder', () => {
  test('writes with no read while it knows the revision', () => {
    const { store, stored, write } = held();
    expect([write(), write(), store.requests, stored().serial]).toEqual([undefined, undefined, [SWAP, SWAP], 9]);
  });

  test.each([
    ['replaced', 'a later login', { stay: 4 }],
    ['replaced', 'a later login that has left', { stay: 4, ended: 'left' }],
    ['banned', 'a ban', { ended: 'banned' }],
    ['session-lost', 'a restore after a crash', { era: 51 }],
  ])('is told %s after %s, and never writes again', (reason, _, fields) => {
    const { overwrite, stored, write } = held();
    overwrite(fields);
    expect([write(), write(), stored()]).toEqual([reason, reason, { ...ADA, ...fields }]);
  });

  test('of a later era takes over, and is shown what the earlier one saved', () => {
    const { overwrite, stored, make, write } = held();
    overwrite({ era: 49, serial: 30 });
    expect([write(), stored().era]).toEqual([undefined, 50]);
    expect(make).toHaveBeenLastCalledWith({ ...ADA, era: 49, serial: 30 });
  });

  test.each(['refused', 'unconfirmed'])(
    'forgets the revision when a write is %s, and reads before the next',
    (fault) => {
      const { store, file, stored, write } = held();
      store.failOnce(SWAP, fault);
      expect(write).toThrow(StoreError);
      expect(file.revision).toBe(0);
      expect([write(), store.requests, stored().serial]).toEqual([undefined, [SWAP, GET, SWAP], 9]);
      expect(file.revision).toBe(store.entries.get('players/ada').revision);
    },
  );

  test('writes afresh to a store that has lost the record', () => {
    const { store, stored, write } = held();
    store.entries.clear();
    expect([write(), stored().serial]).toEqual([undefined, 9]);
  });
});
