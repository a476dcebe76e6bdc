import { StoreError } from '@fraynet/store';
import { Counters } from '@fraynet/telemetry';
import { recordingLog } from '@fraynet/test-support';
import { expect, test } from 'vitest';
import { DamagedError, StoreFaults } from './zone-store.ts';

test('an outage is logged every 5 s, damage every time, and any other error is thrown', () => {
  const { log, lines } = recordingLog();
  const counters = new Counters();
  const zone = { log, counters, nowMs: 0 };
  const faults = new StoreFaults(zone);
  const report = (error: Error, nowMs = 0) => {
    zone.nowMs = nowMs;
    return faults.report(error, 'save', { account: 'ada' });
  };
  expect([0, 4999, 5000].map((nowMs) => report(new StoreError('away'), nowMs))).toEqual([true, true, true]);
  expect([0, 1].map((nowMs) => report(new DamagedError('torn'), nowMs))).toEqual([false, false]);
  expect(() => report(new TypeError('a bug'))).toThrow('a bug');
  expect(lines.map((line) => JSON.parse(line).reason)).toEqual(['away', 'away', 'torn', 'torn']);
  expect([counters.total('store_errors'), counters.total('damaged_records')]).toEqual([3, 2]);
});
