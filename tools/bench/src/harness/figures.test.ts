import { expect, test } from 'vitest';
import { levelsOf, mediansOf } from './figures.ts';

const series = (length: number, valueAt: (index: number) => number) => Array.from({ length }, (_, i) => valueAt(i));

test('a leak shows in the levels of a series, and a spike does not', () => {
  expect(levelsOf(series(9, (i) => 110 + i))).toEqual({ early: 111, late: 117 });
  expect(levelsOf(series(9, (i) => (i === 8 ? 500 : 100)))).toEqual({ early: 100, late: 100 });
});

test('a series that is too short is not judged', () => {
  expect(levelsOf(series(8, Math.sqrt))).toBeUndefined();
});

test('medians keep the shape, and skip the rounds that lack a figure', () => {
  const rounds = [
    { udp: 'native', age: { p50: 1, p99: null }, drops: {}, gc: undefined },
    { udp: 'native', age: { p50: 10, p99: null }, drops: { full: 4 }, gc: undefined },
    { udp: 'native', age: { p50: null, p99: null }, drops: {}, gc: undefined },
  ];
  expect(mediansOf(rounds)).toStrictEqual({ udp: 'native', age: { p50: 5.5, p99: null }, drops: { full: 4 } });
});
