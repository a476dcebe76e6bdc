import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sent } from '../testing/field-values.ts';
import { q } from './q.ts';

test('a stick keeps its direction, and is cut to a length of 1 from any size', () => {
  const axis = fc.oneof(
    fc.integer({ min: -1500, max: 1500 }).map((n) => n / 1000),
    fc.double({ min: -1e300, max: 1e300, noNaN: true }),
  );
  fc.assert(
    fc.property(axis, axis, (x, y) => {
      const got = sent(q.direction2(), { x, y });
      const length = Math.max(1, Math.hypot(x, y));
      expect(Math.hypot(got.x - x / length, got.y - y / length)).toBeLessThan(1 / 127);
      expect(Math.hypot(got.x, got.y)).toBeLessThan(1 + 1e-12);
    }),
    { seed: 1, numRuns: 300 },
  );
});
