import { expect, test } from 'vitest';
import { RecentMax } from './meters.ts';

test('a peak outlasts its own window, and is forgotten after the next', () => {
  const max = new RecentMax(100);
  expect(max.value).toBe(-Infinity);
  max.note(-3, 0);
  max.note(-7, 99);
  expect(max.value).toBe(-3);
  max.note(-8, 100);
  max.note(-9, 199);
  expect(max.value).toBe(-3);
  max.note(-9, 200);
  expect(max.value).toBe(-8);
});
