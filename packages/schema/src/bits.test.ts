import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BitReader, bitsFor, BitWriter } from './bits.ts';
import { MalformedError } from './errors.ts';

const reading = (...bytes: number[]) => new BitReader().reset(Uint8Array.from(bytes));

test('runs of any width come back as their low bits, however the buffer grows', () => {
  const run = fc.tuple(fc.integer({ min: -(2 ** 31), max: 2 ** 32 - 1 }), fc.nat(32));
  fc.assert(
    fc.property(fc.array(run, { maxLength: 400, size: 'max' }), (runs) => {
      const out = new BitWriter();
      for (const [value, count] of runs) out.bits(value, count);
      const bytes = out.toBytes();
      expect(bytes.length).toBe(Math.ceil(runs.reduce((sum, [, count]) => sum + count, 0) / 8));
      const input = new BitReader().reset(bytes);
      expect(runs.map(([, count]) => input.bits(count))).toEqual(
        runs.map(([value, count]) => (value >>> 0) % 2 ** count),
      );
      expect(input.isDone).toBe(true);
    }),
    { seed: 1 },
  );
});

test('bits fill a byte from its low end, and a varuint follows unaligned', () => {
  const out = new BitWriter();
  out.flag(true);
  out.bits(0b010, 3);
  out.varuint(300);
  expect([...out.toBytes()]).toEqual([0xc5, 0x2a, 0x00]);
});

test('bitsFor steps up at each power of two', () => {
  expect([0, 1, 2, 255, 256, 2 ** 31, 2 ** 32 - 1].map(bitsFor)).toEqual([0, 1, 2, 8, 9, 32, 32]);
});

test.each([
  [0, 1],
  [127, 1],
  [128, 2],
  [2 ** 28 - 1, 4],
  [2 ** 32, 5],
  [2 ** 49, 8],
  [Number.MAX_SAFE_INTEGER, 8],
])('the varuint %d takes %d bytes', (value, length) => {
  const out = new BitWriter();
  out.varuint(value);
  expect(out.finish()).toBe(length);
  expect(reading(...out.toBytes()).varuint()).toBe(value);
});

test('a varuint of 2^53, an endless one and a cut one are malformed', () => {
  expect(() => reading(...Array(7).fill(0x80), 0x10).varuint()).toThrow('over 2^53');
  expect(() => reading(...Array(99).fill(0x80)).varuint()).toThrow('over 2^53');
  expect(() => reading(0x80).varuint()).toThrow(MalformedError);
});

test('a reader keeps to its part of a buffer', () => {
  const input = new BitReader().reset(Uint8Array.of(1, 2, 3, 4), 1, 3);
  expect(input.bits(3)).toBe(2);
  expect(() => input.end()).toThrow('1 bytes are left over');
  input.align();
  expect(() => input.upTo(2)).toThrow("3 is over the field's limit of 2");
  input.end();
  expect(() => input.bits(7)).toThrow('cut short');
});
