import { ViewerReport, wasDelivered } from '@fraynet/bus';
import { Slab, Slot } from '@fraynet/transport';
import { expect, test } from 'vitest';
import { CONNECTION_WORDS } from '../connections/connection-slot.ts';
import { BatchVerdicts } from './batch-verdicts.ts';

function newVerdicts(): BatchVerdicts {
  const slot = new Slot(new Slab(CONNECTION_WORDS));
  slot.take();
  return new BatchVerdicts(slot);
}

function reportOf(verdicts: BatchVerdicts): ViewerReport {
  const report = new ViewerReport();
  verdicts.writeTo(report);
  return report;
}

test.each([2 ** 31 - 50, 2 ** 32 - 50])(
  'a burst of verdicts from batch %i is spread over reports, across the wrap',
  (first) => {
    const verdicts = newVerdicts();
    const batches = Array.from({ length: 100 }, (_, i) => (first + i) >>> 0);
    for (const leap of [first >>> 2, first >>> 1, first - 2 ** 30, first - 1]) verdicts.arrive(leap);
    for (const batch of batches) {
      verdicts.arrive(batch);
      verdicts.sent(batch);
    }
    for (const batch of batches.slice(1)) verdicts.settle(batch | 0, batch % 3 === 0);
    expect(reportOf(verdicts).resolved).toBe(first);
    verdicts.settle(first | 0, first % 3 === 0);
    const reports = [reportOf(verdicts), reportOf(verdicts)];
    expect(batches.map((batch, i) => wasDelivered(reports[i >> 6], batch))).toEqual(
      batches.map((batch) => batch % 3 === 0),
    );
  },
);

test('past its limit the oldest batches count as lost, and a late verdict on one changes nothing', () => {
  const verdicts = newVerdicts();
  for (let batch = 0; batch < 1030; batch++) {
    verdicts.arrive(batch);
    verdicts.sent(batch);
  }
  verdicts.settle(5, true);
  expect(reportOf(verdicts)).toMatchObject({ resolved: 6, deliveredLow: 0 });
});

test('verdicts keep their batches while the number that wait swells and shrinks', () => {
  const verdicts = newVerdicts();
  let settled = 0;
  for (let batch = 0; batch < 500; batch++) {
    verdicts.arrive(batch);
    verdicts.sent(batch);
    verdicts.settle(batch, batch % 3 === 0);
    if (batch % 5 === 0) verdicts.sent(batch);
    for (const waiting = Math.abs((batch % 80) - 40); settled < batch - waiting; settled += 5) {
      verdicts.settle(settled, settled % 3 === 0);
    }
    const report = reportOf(verdicts);
    expect(report.resolved).toBe(Math.min(settled, batch + 1));
    for (let old = Math.max(0, report.resolved - 64); old < report.resolved; old++) {
      expect(wasDelivered(report, old)).toBe(old % 3 === 0);
    }
  }
});
