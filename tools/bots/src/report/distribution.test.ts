import { expect, test } from 'vitest';
import { Histogram, percentile, percentiles } from './distribution.ts';
import type { Distribution } from './run-record.ts';

function holding(values: number[], stepsPerUnit = 1): Distribution {
  const histogram = new Histogram(stepsPerUnit);
  for (const value of values) histogram.record(value);
  return histogram.distribution();
}

test('with no samples a percentile is null', () => {
  expect(percentiles(holding([]))).toEqual({ p50: null, p99: null });
});

test('a percentile is the sample of that rank', () => {
  const oneToHundred = Array.from({ length: 100 }, (_, i) => 100 - i);
  expect(percentiles(holding(oneToHundred))).toEqual({ p50: 50, p99: 99 });
  expect(percentiles(holding([...oneToHundred, 900, 900]))).toEqual({ p50: 51, p99: 900 });
});

test('samples are rounded to a step, and kept within the range', () => {
  expect(percentile(holding([0.26], 10), 50)).toBe(0.3);
  expect(percentile(holding([-5]), 50)).toBe(0);
  expect(percentile(holding([Infinity]), 50)).toBe(2 ** 31 - 1);
});

test.each([4095, 4096, 4097, 8191, 8192, 123_456, 2 ** 30])('%i reads back at most 0.05%% higher', (value) => {
  const read = percentile(holding([value]), 50);
  expect(read).toBeGreaterThanOrEqual(value);
  expect(read).toBeLessThanOrEqual(value * 1.0005);
});
