import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blended, kept, sent } from '../testing/field-values.ts';
import { DETAILS } from './detail.ts';
import { q, type Quaternion } from './q.ts';

const lengthOf = ({ x, y, z, w }: Quaternion) => Math.hypot(x, y, z, w);
const aboutY = (radians: number) => ({ x: 0, y: Math.sin(radians / 2), z: 0, w: Math.cos(radians / 2) });

function radiansApart(a: Quaternion, b: Quaternion): number {
  const dot = (a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w) / lengthOf(a) / lengthOf(b);
  return 2 * Math.acos(Math.min(1, Math.abs(dot)));
}

test('a rotation comes back at unit length, and as closely as the bits of its tier allow', () => {
  const field = q.quaternion({ bits: 12, mid: { bits: 8 }, far: { bits: 5 } });
  const part = fc.oneof(fc.constantFrom(-100, 0, 100), fc.integer({ min: -100, max: 100 }));
  const rotations = fc.record({ x: part, y: part, z: part, w: part }).filter((value) => lengthOf(value) > 0);
  fc.assert(
    fc.property(rotations, fc.constantFrom(...DETAILS), (value, detail) => {
      const got = sent(field, value, detail);
      const step = Math.SQRT1_2 / (2 ** ([12, 12, 8, 5][detail] - 1) - 1);
      expect(lengthOf(got)).toBeCloseTo(1, 12);
      // Half a step in three parts is at most three halves in the fourth; a rotation turns by twice the distance.
      expect(radiansApart(got, value)).toBeLessThan(4 * step);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a quaternion of any length above zero is a rotation', () => {
  const field = q.quaternion();
  for (const size of [Number.MIN_VALUE, 1e-200, -3, Number.MAX_VALUE]) {
    expect(kept(field, { x: 0, y: size, z: 0, w: size })).toEqual(kept(field, { x: 0, y: 1, z: 0, w: 1 }));
  }
  expect(() => kept(field, { x: 0, y: 0, z: -0, w: 0 })).toThrow('a length above zero');
});

test.each([
  [0, 1, 0.5],
  [1.2, 2, 1.6],
  [3, -3, Math.PI],
  [-1.2, -2, -1.6],
])('halfway from a turn of %d to one of %d is %d, whichever parts are left out', (from, to, halfway) => {
  const field = q.quaternion({ bits: 16 });
  const got = blended(field, aboutY(from), aboutY(to), 0.5);
  expect(radiansApart(got, aboutY(halfway))).toBeLessThan(1e-3);
  expect(lengthOf(got)).toBeCloseTo(1, 12);
  expect(blended(field, aboutY(from), aboutY(to), 1)).toEqual(kept(field, aboutY(to)));
});
