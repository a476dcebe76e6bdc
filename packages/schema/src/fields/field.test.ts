import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BitReader } from '../bits.ts';
import { MalformedError } from '../errors.ts';
import { DETAILS } from './detail.ts';
import type { Field } from './field.ts';
import { q } from './q.ts';

const FIELDS: Record<string, Field> = {
  uint: q.uint({ max: 1000 }),
  tiered: q.float({ min: -7.3, max: 9.1, step: 0.01, near: { step: 0.02 }, mid: { step: 0.1 }, far: { step: 2 } }),
  angle: q.angle({ bits: 24, mid: { bits: 8 }, far: { bits: 2 } }),
  choice: q.enum(['a', 'b', 'c']),
  direction: q.direction2(),
  array: q.array(q.uint({ max: 6 }), { length: 3 }),
};

/** The lanes and the bits that follow, or why the bytes are refused. */
function outcomeOf(bytes: Uint8Array, read: (input: BitReader, lanes: Int32Array) => void): unknown {
  const input = new BitReader().reset(bytes);
  const lanes = new Int32Array(8).fill(77);
  try {
    read(input, lanes);
    return [...lanes, input.bits(3)];
  } catch (error) {
    if (error instanceof MalformedError) return error.message;
    throw error;
  }
}

test.each(Object.entries(FIELDS))('unpacking a field (%s) gives what reading it gives, for any bytes', (_, field) => {
  const property = fc.property(fc.uint8Array({ maxLength: 6 }), fc.constantFrom(...DETAILS), (bytes, detail) => {
    const unpacked = outcomeOf(bytes, (input, lanes) => input.unpack(field.unpacking(1, detail), lanes, 2));
    expect(unpacked).toEqual(outcomeOf(bytes, (input, lanes) => field.read(input, lanes, 3, detail)));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
