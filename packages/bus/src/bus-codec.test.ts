import { fraynet } from '@fraynet/proto/bus';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUS_VERSION, BusCodec } from './bus-codec.ts';
import type { Body, Envelope } from './messages.ts';
import { readInputRows } from './rows/uplink-rows.ts';

const NATS_LIMIT_BYTES = 1024 * 1024;
const pattern = Buffer.alloc(2_500_000, 'not a round number of bytes');
const uplinkOf = (inputs: Uint8Array, stream = 1) => ({ uplinks: { regions: [{ stream, inputs }] } });
const LARGE = uplinkOf(pattern);

function publisher(sender: string) {
  let sent: Uint8Array[] = [];
  const codec = new BusCodec(sender, { publish: (_subject, bytes) => sent.push(bytes), drop: expect.unreachable });
  return (body: Body) => {
    sent = [];
    codec.publish('subject', body);
    return sent;
  };
}

function receive(messages: Uint8Array[], handle?: (envelope: Envelope) => void) {
  const envelopes: Envelope[] = [];
  const drops: string[] = [];
  const codec = new BusCodec('receiver', { publish: expect.unreachable, drop: (reason) => drops.push(reason) });
  for (const bytes of messages) codec.receive(bytes, handle ?? ((envelope) => envelopes.push(envelope)));
  return { envelopes, drops };
}

const raw = (fields: object) =>
  fraynet.bus.v1.Envelope.encode({ version: BUS_VERSION, sender: 'zone-1', ...fields }).finish();

test('a message arrives with its sender, and with its zeros and empty rows filled in', () => {
  const { envelopes } = receive(publisher('zone-1')({ regionState: { tick: 2 ** 40, entities: new Uint8Array(0) } }));
  expect(envelopes).toMatchObject([{ sender: 'zone-1', regionState: { tick: 2 ** 40, region: 0, despawned: [] } }]);
  expect(envelopes[0].regionState!.entities).toBeInstanceOf(Uint8Array);
});

test('large messages go in parts that NATS takes, and those of two senders may interleave', () => {
  const [a, b] = ['a', 'b'.repeat(64)].map((sender) => publisher(sender)(LARGE));
  expect(b.map(({ length }) => length <= NATS_LIMIT_BYTES)).toEqual([true, true, true]);
  const { envelopes, drops } = receive(a.flatMap((part, i) => [part, b[i]]));
  expect(envelopes.map(({ sender, uplinks }) => `${sender[0]} ${pattern.equals(uplinks!.regions[0].inputs)}`)).toEqual([
    'a true',
    'b true',
  ]);
  expect(drops).toEqual([]);
});

test.each([0, 1, 2])('losing part %d loses that message, which is counted, and not the next', (lost) => {
  const publish = publisher('a');
  const first = publish(LARGE).toSpliced(lost, 1);
  const { envelopes, drops } = receive([...first, ...publish(uplinkOf(pattern, 2))]);
  expect(envelopes.map(({ uplinks }) => uplinks!.regions[0].stream)).toEqual([2]);
  expect(new Set(drops)).toEqual(new Set(['bus-part-missing']));
});

test('the parts of two messages are never joined', () => {
  const publish = publisher('a');
  const [first, second] = [publish(LARGE), publish(LARGE)];
  expect(receive([first[0], second[1], second[2]]).envelopes).toEqual([]);
});

test('unfinished messages are kept for 16 senders, and no more', () => {
  const firstParts = Array.from({ length: 20 }, (_, i) => raw({ sender: `s${i}`, part: { index: 0, count: 2 } }));
  expect(receive(firstParts).drops).toEqual(Array(4).fill('bus-part-missing'));
});

test('a message of over 64 parts is not sent', () => {
  const drops: string[] = [];
  const codec = new BusCodec('a', { publish: expect.unreachable, drop: (reason) => drops.push(reason) });
  codec.publish('subject', uplinkOf(new Uint8Array(64_000_000)));
  expect(drops).toEqual(['bus-oversized']);
});

test.each([
  ['another version', raw({ version: BUS_VERSION + 1 }), 'bus-version'],
  ['a sender that is a wildcard', raw({ sender: 'zone.>' }), 'bus-malformed'],
  ['a cut message', raw({ resync: { haveTick: 5 } }).subarray(0, -1), 'bus-malformed'],
  ...[NaN, Infinity, -1, 0.5, 2 ** 53].flatMap((number) => [
    [`a tick of ${number}`, raw({ resync: { haveTick: number } }), 'bus-malformed'],
    [`${number} in a list of ids`, raw({ borders: { borders: [{ despawned: [1, number] }] } }), 'bus-malformed'],
  ]),
  ['a time that is NaN', raw({ zoneBeacon: { sentMs: NaN } }), 'bus-malformed'],
  [
    'an infinite load',
    raw({ zoneBeacon: { claims: fraynet.bus.v1.RegionClaims.encode({ regions: [{ load: Infinity }] }).finish() } }),
    'bus-malformed',
  ],
  ['a part beyond its count', raw({ part: { index: 0, count: 0, bytes: raw({}) } }), 'bus-malformed'],
  ['a part of too many', raw({ part: { index: 0, count: 65 } }), 'bus-malformed'],
])('%s is dropped and counted', (_name, bytes, reason) => {
  expect(receive([bytes])).toEqual({ envelopes: [], drops: [reason] });
});

test('garbage is dropped and counted', () => {
  const garbage = fc.sample(fc.uint8Array({ maxLength: 40 }), { seed: 1, numRuns: 500 });
  expect(receive(garbage)).toEqual({ envelopes: [], drops: Array(500).fill('bus-malformed') });
});

test("malformed rows are counted, and a handler's own failure is not hidden", () => {
  const messages = [raw(uplinkOf(Uint8Array.of(1)))];
  expect(receive(messages, ({ uplinks }) => readInputRows(uplinks!.regions[0].inputs, () => {})).drops).toEqual([
    'bus-malformed',
  ]);
  expect(() => receive(messages, ({ batches }) => batches!.tick)).toThrow(TypeError);
});
