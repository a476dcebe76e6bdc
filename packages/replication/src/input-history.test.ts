import { BitReader, BitWriter, MalformedError, q, type GameLayout } from '@fraynet/schema';
import { MAX_UNRELIABLE_BYTES } from '@fraynet/transport';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputCodec, InputMessage, InputRing } from './input-history.ts';
import { layoutWith } from './testing/layout-with.ts';

const layout = layoutWith({
  input: { move: q.direction2(), yaw: q.angle(), run: q.bool(), fire: q.press(), weapon: q.uint({ max: 9 }) },
});
const RUNNING = { move: { x: 0, y: 1 }, yaw: -Math.PI, run: true, fire: false, weapon: 3 };

function lanesOf(input: object, game = layout): Int32Array {
  const lanes = new Int32Array(game.input.laneCount);
  game.input.store(input, lanes, 0, 'clamp');
  return lanes;
}

function encode(inputs: object[], newestTick: number, received = 0, game: GameLayout = layout): Uint8Array {
  const ring = new InputRing(game, 40);
  inputs.forEach((input, i) => ring.put(newestTick - inputs.length + 1 + i, lanesOf(input, game)));
  const out = new BitWriter();
  new InputCodec(game).write(out, received, ring, newestTick, inputs.length);
  return out.toBytes();
}

const codec = new InputCodec(layout);
const message = new InputMessage(layout);
const decode = (bytes: Uint8Array, nearTick = 100) => codec.read(new BitReader().reset(bytes), nearTick, message);

test('a history comes back tick for tick, across each power of two where a counter could wrap', () => {
  const input = fc.record({
    move: fc.constantFrom({ x: 0, y: 0 }, { x: 0, y: 1 }),
    yaw: fc.constantFrom(0, 2),
    run: fc.boolean(),
    fire: fc.boolean(),
    weapon: fc.nat(1),
  });
  const histories = fc.array(input, { minLength: 1, maxLength: 32, size: 'max' });
  const edges = fc.constantFrom(32, 2 ** 16, 2 ** 24, 2 ** 31, 2 ** 32);
  fc.assert(
    fc.property(histories, edges, fc.nat(20), fc.maxSafeNat(), (inputs, edge, past, received) => {
      const newestTick = edge + past;
      decode(encode(inputs, newestTick, received), edge - 10);
      expect(message).toMatchObject({ received, count: inputs.length, newestTick });
      const got = inputs.map((_, i) => {
        const lanes = new Int32Array(layout.input.laneCount);
        message.inputs.copyTo(newestTick - inputs.length + 1 + i, lanes);
        return lanes;
      });
      expect(got).toEqual(inputs.map((each) => lanesOf(each)));
    }),
    { seed: 1 },
  );
});

test('a repeated input costs one bit, and a message with none is two bytes', () => {
  expect([0, 1, 9, 32].map((count) => encode(Array(count).fill(RUNNING), 100).length)).toEqual([2, 10, 11, 14]);
  decode(encode([], 100, 5));
  expect(message).toMatchObject({ received: 5, count: 0 });
});

test.each([
  [1, q.bytes({ max: 63 }), [new Uint8Array(63), new Uint8Array(63).fill(1)]],
  [256, q.bool(), [true, false]],
])('the largest inputs, of %d fields, fit a datagram for the longest send', (count, field, values) => {
  const each = (value: unknown) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`f${i}`, value]));
  const game = layoutWith({ tickHz: 120, sendHz: 10, input: each(field) });
  const { maxCount } = new InputCodec(game);
  const inputs = Array.from({ length: maxCount }, (_, i) => each(values[i % 2]));
  expect(maxCount).toBeGreaterThanOrEqual(game.ticksPerSend);
  expect(encode(inputs, 100, Number.MAX_SAFE_INTEGER, game).length).toBeLessThanOrEqual(MAX_UNRELIABLE_BYTES);
});

test('a gap never repeats a press, lets go of held controls after 250 ms, and keeps the aim and the weapon', () => {
  const lanes = lanesOf({ ...RUNNING, fire: true });
  for (let gapTicks = 1; gapTicks <= 8; gapTicks++) {
    codec.fillGap(lanes, gapTicks);
    expect(layout.input.load(lanes, 0)).toEqual(RUNNING);
  }
  codec.fillGap(lanes, 9);
  expect(layout.input.load(lanes, 0)).toEqual({ ...RUNNING, move: { x: 0, y: 0 }, run: false });
});

test('a message that is cut, padded or too long is malformed', () => {
  const bytes = encode([RUNNING, { ...RUNNING, weapon: 4 }], 100);
  for (let end = 0; end < bytes.length; end++) expect(() => decode(bytes.subarray(0, end))).toThrow(MalformedError);
  expect(() => decode(Uint8Array.of(...bytes, 0))).toThrow('left over');
  expect(() => decode(encode(Array(33).fill(RUNNING), 100))).toThrow('33 inputs are more than 32');
});
