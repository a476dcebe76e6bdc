import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MalformedRowsError } from './packed-bytes.ts';
import { checkpointCodec, contentsCodec, mailCodec, manifestCodec } from './stored.ts';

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

describe.each([
  ['the manifest', manifestCodec, manifest],
  ['the checkpoint', checkpointCodec, { version: 1, contents, epochs: [1, 2], departures: [{ accounts: ['ada'] }] }],
  ['the parcel', contentsCodec, contents],
  ['the mail', mailCodec, { first: 1, ack: 2, events: [{ entity: 2 ** 50, parcel: { contents: bytes } }] }],
])('%s', (what, codec, message) => {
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
])('a checkpoint with %j is refused, by the name of the field', (checkpoint, text) => {
  expect(() => checkpointCodec.decode(checkpointCodec.encode(checkpoint))).toThrow(`is damaged: ${text}`);
});

test("a manifest's stored bytes stay as they are", () => {
  expect(Buffer.from(manifestCodec.encode(manifest)).toString('hex')).toBe('080110021a017a20012a03010203300338044005');
});

test('what is left out reads back as zero or empty', () => {
  const checkpoint = checkpointCodec.decode(checkpointCodec.encode({}));
  expect(checkpoint).toMatchObject({ version: 0, hasStarted: false, tasks: [], epochs: [], contents: null });
  expect(checkpoint.broadcasts).toHaveLength(0);
});
