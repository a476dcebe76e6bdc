import { expect, test } from 'vitest';
import { MAX_SPANS, RunTimeline } from '../measure/timeline.ts';
import { sums } from '../report/figures.ts';
import { processOf, SPAN } from '../testing/records.ts';
import { overTime } from './report-plots.ts';

test('processes are laid over each other at the start of the measured time', () => {
  const slow = { ...SPAN, states: 100, missedInputs: 40, longestGapMs: 500, busySeconds: 1 };
  const early = processOf({ timeline: { leadSeconds: 2, spans: [SPAN, SPAN, SPAN, SPAN] } });
  const late = processOf({ timeline: { leadSeconds: 1, spans: [SPAN, slow, SPAN] } });
  expect(overTime([early, late])).toMatchObject([
    { atSeconds: -1.5, inWorld: 10, snapshotHz: 20, kbitDown: 160, cpuCores: 0.25 },
    { atSeconds: -0.5, inWorld: 20, snapshotHz: 20, kbitDown: 160, cpuCores: 0.5 },
    { atSeconds: 0.5, inWorld: 20, snapshotHz: 15, missedInputRatio: 0.1, longestGapMs: 500, busyRatio: 1 },
    { atSeconds: 1.5, snapshotHz: 20, missedInputRatio: 0, longestGapMs: 60 },
  ]);
});

test('a span begins with the measured time, and a short end joins the one before it', () => {
  const timeline = new RunTimeline();
  [0.5, 0.5, 0.5, 0.5, 0.5, 0.01].forEach((seconds, i) => timeline.add({ ...SPAN, seconds }, i >= 3));
  expect(timeline.record()).toMatchObject({ leadSeconds: 1.5, spans: [1, 0.5, 1.01].map((seconds) => ({ seconds })) });
});

test('a run of six hours keeps a bounded timeline, which loses no count and no peak', () => {
  const timeline = new RunTimeline();
  const seconds = 6 * 3600;
  for (let second = 0; second < seconds; second++)
    timeline.add(second === 10_000 ? { ...SPAN, longestGapMs: 900 } : SPAN, second >= 5);
  const record = timeline.record();
  expect(record.leadSeconds).toBe(5);
  expect(record.spans.length).toBeLessThanOrEqual(MAX_SPANS);
  expect(sums(record.spans, ['seconds', 'states'])).toEqual({ seconds, states: 200 * seconds });

  const moments = overTime([processOf({ timeline: record })]);
  expect(new Set(moments.map(({ snapshotHz }) => snapshotHz))).toEqual(new Set([20]));
  const peaks = moments.filter(({ longestGapMs }) => longestGapMs === 900);
  expect(peaks.map(({ atSeconds }) => Math.abs(atSeconds - 9995) < 100)).toEqual([true]);
});
