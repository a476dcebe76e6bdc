import { expect, test } from 'vitest';
import { EffortMeter } from '../measure/timeline.ts';
import { processOf, runOf } from '../testing/records.ts';
import { distributionOf } from './distribution.ts';
import { makeReport } from './report.ts';

const { effort } = processOf();

test('bots that kept up get no warning, however badly the servers did', () => {
  const busy = { cpuSeconds: 12, busySeconds: 8.9, stalledSeconds: 0.09, longestStallMs: 90 };
  const starved = { snapshotHz: distributionOf([3]), longestGapMs: distributionOf([4000]) };
  const report = makeReport([runOf('east', [processOf({ effort: busy, drops: { 'receive-overflow': 2 } }, starved)])]);
  expect(report).toMatchObject({ warnings: [], tester: { bottlenecks: 0 } });
});

test.each([
  [{ effort: { ...effort, busySeconds: 9.5 } }, 'was busy for 95% of the time'],
  [{ effort: { ...effort, stalledSeconds: 0.4, longestStallMs: 300 } }, 'stalled for 4% of the time (up to 300 ms'],
  [{ drops: { 'receive-overflow': 40 } }, 'lost 40 datagrams (receive-overflow)'],
])('one strained worker is enough for a warning: %o', (strain, sign) => {
  const { warnings, tester } = makeReport([runOf('east', [processOf(), processOf(strain)])]);
  expect(tester.bottlenecks).toBe(1);
  expect(warnings).toEqual([
    expect.stringContaining(`on east were a bottleneck: 1 of 2 workers fell behind, and one ${sign}`),
  ]);
});

test('only the long waits of the measured time are stalls', () => {
  const meter = new EffortMeter({ cpuSeconds: 1, busySeconds: 1 });
  meter.noteWait(900);
  meter.take({ cpuSeconds: 2, busySeconds: 3 }, false);
  for (const waitMs of [3, 40, 70, 130]) meter.noteWait(waitMs);
  meter.take({ cpuSeconds: 2.25, busySeconds: 3.5 }, true);
  meter.take({ cpuSeconds: 2.5, busySeconds: 4 }, true);
  expect(meter.measured).toEqual({ cpuSeconds: 0.5, busySeconds: 1, stalledSeconds: 0.2, longestStallMs: 130 });
});
