import fc from 'fast-check';
import { expect, test } from 'vitest';
import { processOf } from '../testing/records.ts';
import { distributionOf, Histogram } from './distribution.ts';
import { figuresOf } from './figures.ts';

test('however the samples are split over processes, a percentile is the sample of that rank among them all', () => {
  const shares = fc.array(fc.array(fc.nat(4000), { maxLength: 200, size: 'max' }), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(shares, (lists) => {
      const processes = lists.map((list) => {
        const histogram = new Histogram(1);
        for (const sample of list) histogram.record(sample);
        return processOf({}, { inputToAckMs: histogram.distribution(), kbitDown: distributionOf(list) });
      });
      const sorted = lists.flat().sort((a, b) => a - b);
      const ranked = (percent: number) => sorted.at(Math.ceil((sorted.length * percent) / 100) - 1) ?? null;
      expect(figuresOf(processes)).toMatchObject({
        inputToAckMs: { p50: ranked(50), p99: ranked(99) },
        kbitDown: { p50: ranked(50), max: ranked(100) },
      });
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('counts add up, ratios are of the sums, and the tester shows its worst process', () => {
  const { attendance, effort } = processOf();
  const losing = (droppedReasons: Record<string, number>) => ({ ...attendance, dropped: 2, droppedReasons });
  const small = processOf(
    { attendance: losing({ timeout: 2 }), moves: { resumed: 1, handoffs: 2 } },
    { totals: { ticks: 100, missedInputs: 50, corrections: 3, fullClientSeconds: 10, left: 1 } },
  );
  const large = processOf(
    { attendance: losing({ timeout: 1, kicked: 1 }), udp: 'dgram', effort: { ...effort, busySeconds: 5 } },
    { totals: { ticks: 900, missedInputs: 0, corrections: 0, fullClientSeconds: 50, left: 2 } },
  );
  expect(figuresOf([small, large])).toMatchObject({
    connected: 20,
    dropped: 4,
    droppedReasons: { timeout: 3, kicked: 1 },
    resumed: 1,
    handoffs: 2,
    seconds: 10,
    missedInputRatio: 0.05,
    correctionsPerMinute: 3,
    churn: { left: 3 },
    tester: { udp: 'dgram and native', processes: 2, cpuCores: 0.5, busyRatio: 0.5 },
  });
});
