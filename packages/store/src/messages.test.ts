import { MalformedRowsError } from '@fraynet/bus';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  changesCodec,
  changesEncoder,
  checkpointCodec,
  checkpointEncoder,
  commitCodec,
  contentsCodec,
  regionMessageCodec,
  regionSliceCodec,
  manifestCodec,
  pastCodec,
  upgradeCodec,
} from './messages.ts';

const bytes = Buffer.of(1, 2, 3);
const value = { name: 'player', shape: '[]', lanes: bytes };
const contents = { tick: 2 ** 40, kinds: [{ value, f64s: bytes }], sessions: [{ account: 'åda', file: { stay: 2 } }] };
const manifest = {
  version: 1,
  epoch: 2,
  owner: 'z',
  isReleased: true,
  checkpoint: bytes,
  chunkCount: 3,
  chunkEpoch: 4,
  chunkSlot: 5,
};
const commit = { history: 2 ** 50, sequence: 2 ** 40, epoch: 3, changes: bytes, crc: 2 ** 32 - 1 };
const message = { entity: 2 ** 50, handoff: { contents: bytes }, serial: 2 ** 52, account: 'åda', tick: 9 };
const checkpoint = {
  version: 2,
  contents,
  epochs: [1, 2],
  departures: [{ accounts: ['ada'], loginEpochs: [4] }],
  outbox: [{ serial: 2 ** 52, region: 1, message: bytes, accounts: ['ada'] }],
  lastMessageSerial: 2 ** 52,
  receipts: [{ region: 1, serial: 7 }],
  kept: [{ id: 1, message: bytes, dueTick: 8, failures: 2 }],
};
const changes = {
  written: checkpoint,
  columns: [{ kind: 'player', component: value, entityF64s: bytes }],
  removedEntities: [2 ** 50],
  removedTimers: [1],
  removedTasks: [2],
  removedLeavers: [3],
  removedOutbox: [4],
  removedKept: [5],
};

describe.each([
  ['manifestCodec', 'the manifest', manifestCodec, { ...manifest, sequence: 2 ** 40, history: 2 ** 50 }],
  ['pastCodec', "the region's past", pastCodec, { lives: 2, epoch: 3 }],
  ['checkpointCodec', 'the checkpoint', checkpointCodec, checkpoint],
  ['commitCodec', 'the commit', commitCodec, commit],
  ['changesCodec', "the commit's changes", changesCodec, changes],
  ['upgradeCodec', 'the note of the upgrade', upgradeCodec, { handoffF64s: bytes, channelF64s: bytes }],
  ['contentsCodec', 'the handoff', contentsCodec, contents],
  ['regionMessageCodec', 'the region message', regionMessageCodec, message],
  ['regionSliceCodec', 'the region message', regionSliceCodec, { first: 1, ack: 2, events: [message] }],
])('%s', (_, what, codec, message) => {
  const whole = Buffer.from(codec.encode(message));

  test('comes back, also with a field from a later version', () => {
    expect(codec.decode(whole)).toMatchObject(message);
    expect(codec.decode(Buffer.concat([whole, Buffer.of(0xf8, 0x07, 1)]))).toMatchObject(message);
  });

  test('is named when it is cut short', () => {
    expect(() => codec.decode(whole.subarray(0, -1))).toThrow(`${what} is cut short or damaged`);
  });

  test('is read or refused as malformed, whatever the damage', () => {
    const damaged = fc.tuple(fc.nat(whole.length - 1), fc.nat(255)).map(([at, byte]) => whole.with(at, byte));
    const outcomes = fc.sample(fc.oneof(damaged, fc.uint8Array()), { seed: 1, numRuns: 400 }).map((garbage) => {
      try {
        return typeof codec.decode(garbage);
      } catch (error) {
        return error.constructor;
      }
    });
    expect(new Set(outcomes)).toEqual(new Set(['object', MalformedRowsError]));
  });
});

test.each([
  [{ nextSerial: NaN }, 'nextSerial holds NaN'],
  [{ contents: { sessions: [{ file: { stay: -1 } }] } }, 'stay holds -1'],
  [{ departures: [{ position: Infinity, entities: [1, 0.5] }] }, 'entities holds 0.5'],
])('a checkpoint with %j is refused, by the name of the field', (fields, text) => {
  expect(() => checkpointCodec.decode(checkpointCodec.encode(fields))).toThrow(`is damaged: ${text}`);
});

test.each([
  ['sequence holds 1.5', commitCodec, { sequence: 1.5 }],
  ['history holds NaN', manifestCodec, { history: NaN }],
  ['removedOutbox holds -1', changesCodec, { removedOutbox: [1, -1] }],
  ['nextSerial holds NaN', changesCodec, { written: { nextSerial: NaN } }],
  ['serial holds 0.5', regionMessageCodec, { serial: 0.5 }],
])('any other stored message is refused too if its %s', (text, codec, message) => {
  expect(() => codec.decode(codec.encode(message))).toThrow(`is damaged: ${text}`);
});

test.each([
  ['checkpoints', checkpointEncoder, checkpointCodec, checkpoint, { version: 2 }],
  ['changes', changesEncoder, changesCodec, changes, { removedTasks: [1] }],
])('encoders of %s write what the codec does, and share no memory', (_, makeEncoder, codec, long, short) => {
  const [encode, other] = [makeEncoder(), makeEncoder()];
  for (const message of [long, short, long]) {
    const encoded = encode(message);
    other(message === long ? short : long);
    expect([...encoded]).toEqual([...codec.encode(message)]);
  }
});

test("a commit's stored bytes stay as they are", () => {
  const fields = ['090000000000001043', '110000000000007042', '1803', '2203010203', '2dffffffff'];
  expect(Buffer.from(commitCodec.encode(commit)).toString('hex')).toBe(fields.join(''));
});

test("a manifest's stored bytes stay as they are", () => {
  expect(Buffer.from(manifestCodec.encode(manifest)).toString('hex')).toBe('080110021a017a20012a03010203300338044005');
});

test('what is left out reads back as zero or empty', () => {
  const blank = checkpointCodec.decode(checkpointCodec.encode({}));
  expect(blank).toMatchObject({ version: 0, hasStarted: false, tasks: [], epochs: [], contents: null });
  expect(blank).toMatchObject({ outbox: [], lastMessageSerial: 0, receipts: [], kept: [] });
  expect(blank.broadcasts).toHaveLength(0);
  expect(changesCodec.decode(changesCodec.encode({}))).toMatchObject({ written: null, columns: [], removedKept: [] });
  expect(manifestCodec.decode(manifestCodec.encode(manifest))).toMatchObject({ sequence: 0, history: 0 });
});
