import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BitReader, bitsFor, bitsOfPacking, BitWriter, exactCode, packedWord, packingOf } from './bits.ts';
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

test('a writer that moves back leaves no trace of what it takes back', () => {
  const runs = fc.array(fc.tuple(fc.nat(), fc.nat(32)), { maxLength: 100, size: 'max' });
  fc.assert(
    fc.property(runs, runs, runs, (before, undone, after) => {
      const [out, straight] = [new BitWriter(), new BitWriter()];
      for (const [value, count] of before) out.bits(value, count);
      const { bitLength } = out;
      expect(bitLength).toBe(before.reduce((sum, [, count]) => sum + count, 0));
      for (const [value, count] of undone) out.bits(value, count);
      out.moveTo(bitLength);
      for (const [value, count] of after) out.bits(value, count);
      for (const [value, count] of [...before, ...after]) straight.bits(value, count);
      expect(out.toBytes()).toEqual(straight.toBytes());
    }),
    { seed: 1 },
  );
});

test('a writer goes on after bits that were stored through its view, which has room for a word at its last byte', () => {
  const out = new BitWriter();
  out.bits(0xab, 8);
  out.viewFor(1024).setInt32(1024, 0b101, true);
  out.moveTo(8 * 1024 + 3);
  out.flag(true);
  expect([...out.toBytes()]).toEqual([0xab, ...Array(1023).fill(0), 0b1101]);
});

test('a packed word has the bits that its packing writes', () => {
  const halved = { ...exactCode(2, -50, 50), ratio: 2 };
  const packing = packingOf([exactCode(1, -4, 3), exactCode(3, 7, 7), halved, exactCode(0, 0, 2 ** 14 - 1)]);
  expect([bitsOfPacking(packing), bitsOfPacking(undefined)]).toEqual([24, Infinity]);
  const rows = fc.tuple(fc.nat(2 ** 14 - 1), fc.integer({ min: -4, max: 3 }), fc.integer({ min: -100, max: 100 }));
  fc.assert(
    fc.property(rows, ([wide, small, fine]) => {
      const lanes = Int32Array.of(-1, wide, small, fine, 7);
      const word = small + 4 + 2 ** 3 * (Math.round(fine / 2) + 50) + 2 ** 10 * wide;
      const out = new BitWriter();
      out.packed(packing, lanes, 1);
      expect([packedWord(packing, lanes, 1), reading(...out.toBytes()).bits(24)]).toEqual([word, word]);
    }),
    { seed: 1 },
  );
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
