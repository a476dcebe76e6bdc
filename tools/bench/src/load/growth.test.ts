import { expect, test } from 'vitest';
import { levelsAfter, type Sample } from './growth.ts';

const series = (valueAt: (seconds: number) => number): Sample[] =>
  Array.from({ length: 19 }, (_, seconds) => ({ seconds, value: valueAt(seconds) }));

test('a leak shows, and neither a warm-up nor a spike does', () => {
  const leak = series((seconds) => 100 + seconds);
  const sound = series((seconds) => (seconds === 18 ? 500 : Math.min(100, 10 * seconds)));
  expect(levelsAfter(leak, 10)).toEqual({ early: 111, late: 117 });
  expect(levelsAfter(sound, 10)).toEqual({ early: 100, late: 100 });
});

test('a run that ends soon after its warm-up is not judged', () => {
  expect(levelsAfter(series(Math.sqrt), 11)).toBeUndefined();
});
