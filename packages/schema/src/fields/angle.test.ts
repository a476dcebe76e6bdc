import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blended, kept, sent } from '../testing/field-values.ts';
import { DETAILS } from './detail.ts';
import { q } from './q.ts';

const TURN = 2 * Math.PI;
const apart = (a: number, b: number) => Math.abs(a - b - Math.round((a - b) / TURN) * TURN);

test('any angle wraps to lie from -π up to π, within half a step at each tier', () => {
  const angles = fc.oneof(
    fc.constantFrom(Math.PI, -Math.PI, 3.14),
    fc.integer().map((n) => n / 1e7),
  );
  fc.assert(
    fc.property(fc.integer({ min: 5, max: 24 }), angles, (bits, angle) => {
      const field = q.angle({ bits, mid: { bits: 5 }, far: { bits: 2 } });
      const stored = kept(field, angle, 'throw');
      expect(apart(stored, angle)).toBeLessThan(Math.PI / 2 ** bits + 1e-12);
      for (const detail of DETAILS) {
        const got = sent(field, angle, detail);
        expect(apart(got, stored)).toBeLessThan([0, 0, Math.PI / 32, Math.PI / 4][detail] + 1e-12);
        expect(got >= -Math.PI && got < Math.PI).toBe(true);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a blend takes the short way across the seam at ±π', () => {
  const field = q.angle({ bits: 16 });
  expect(blended(field, 3, -3, 0.25)).toBeCloseTo(3.0708, 3);
  expect(blended(field, 3, -3, 0.75)).toBeCloseTo(-3.0708, 3);
  expect(blended(field, -3, 3, 2)).toBeCloseTo(2.7168, 3);
});
