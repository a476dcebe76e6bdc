import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blended, kept, sent } from '../testing/field-values.ts';
import { Detail, DETAILS } from './detail.ts';
import { q } from './q.ts';

test('a float is kept within half a step, and each tier gets that within half of its own', () => {
  const steps = fc.constantFrom(0.001, 0.01, 0.03, 0.25, 1 / 3, 1, 2.5, 49, Math.PI);
  const ends = fc.tuple(fc.integer({ min: -1e6, max: 1e6 }), fc.nat(1e6));
  fc.assert(
    fc.property(steps, ends, fc.nat(1000), (step, [first, count], permille) => {
      const [min, max] = [first * step, (first + count) * step];
      const field = q.float({ step, min, max, near: { step: 2 * step }, far: { step: 25 * step } });
      const value = min + ((max - min) * permille) / 1000;
      const stored = kept(field, value, 'throw');
      expect(Math.abs(stored - value) / step).toBeLessThan(0.500001);
      expect(kept(field, stored)).toBe(stored);
      for (const detail of DETAILS) {
        expect(Math.abs(sent(field, value, detail) - stored) / step).toBeLessThan([0, 2, 2, 25][detail] / 2 + 1e-6);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  [0.01, 0.07],
  [0.3, 0.9],
  [0.03, 0.57],
  [2.5, 7.5],
  [49, 49],
  [1e5, 3e5],
])('in steps of %d, %d is kept exactly', (step, value) => {
  expect(kept(q.float({ step }), value)).toBe(value);
});

test('state stops at the limits, and a message beyond them is refused', () => {
  const field = q.int({ min: -5, max: 5 });
  expect([-1e300, -6, 2.4, 6, 2 ** 32].map((value) => kept(field, value))).toEqual([-5, -5, 2, 5, 5]);
  for (const value of [-6, 2.4, 6]) {
    expect(() => kept(field, value, 'throw')).toThrow(`must be a whole number from -5 to 5, not ${value}`);
  }
});

test('a message may hold a limit that is not a multiple of the step', () => {
  const field = q.float({ step: 0.3, max: 1.1 });
  expect([-1.1, 1.1].map((value) => kept(field, value, 'throw'))).toEqual([-0.9, 0.9]);
  expect(() => kept(field, 1.2, 'throw')).toThrow('must be a number from -1.1 to 1.1, not 1.2');
});

test('a range without zero starts at its value nearest to zero, and no tier leaves it', () => {
  const above = q.float({ step: 1, min: 7, max: 13, far: { step: 10 } });
  const below = q.int({ min: -13, max: -7 });
  expect([above, below].map((field) => field.load(new Int32Array(1), 0))).toEqual([7, -7]);
  expect([0, 13].map((value) => sent(above, value, Detail.far))).toEqual([7, 13]);
  expect([above.maxBits, below.maxBits]).toEqual([3, 3]);
});

test.each([
  [q.int({ min: -(2 ** 31), max: 2 ** 31 - 1 }), -(2 ** 31), 2 ** 31 - 1],
  [q.int({ min: 1e15, max: 1e15 + 2 ** 31 - 1 }), 1e15, 1e15 + 2 ** 31 - 1],
  [q.float({ step: 0.01, min: -21474836.48, max: 21474836.47 }), -21474836.48, 21474836.47],
  [q.uint({ max: 2 ** 31 - 1 }), 0, 2 ** 31 - 1],
  [q.uint({ max: 2 ** 32 - 1 }), 0, 2 ** 32 - 1],
  [q.uint({ max: Number.MAX_SAFE_INTEGER }), 0, Number.MAX_SAFE_INTEGER],
])('the widest ranges reach both ends (%#)', (field, min, max) => {
  expect([min - 9, min, max, max + 9].map((value) => sent(field, value))).toEqual([min, min, max, max]);
  expect(() => kept(field, min - 1, 'throw')).toThrow(`from ${min} to ${max}`);
  expect(() => kept(field, max + 1, 'throw')).toThrow(`from ${min} to ${max}`);
});

test('no field keeps a negative zero', () => {
  const fields = [q.float({ step: 0.1 }), q.int({ min: -9, max: 0 }), q.uint({ max: 1e12 }), q.angle()];
  expect(fields.flatMap((field) => [kept(field, -0, 'throw'), kept(field, -1e-9)])).toEqual(Array(8).fill(0));
});

test('a float blends, and goes on as far as its limit, while a whole number changes at the end', () => {
  expect([0.25, 2, 9].map((t) => blended(q.float({ step: 1, max: 5 }), 0, 2, t))).toEqual([0.5, 4, 5]);
  expect([0.99, 1].map((t) => blended(q.uint({ max: 5 }), 0, 2, t))).toEqual([0, 2]);
});
