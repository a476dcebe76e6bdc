import { expect, test } from 'vitest';
import { MalformedRowsError } from './packed-bytes.ts';
import { readReportRows, ReportRowsWriter, wasDelivered } from './report-rows.ts';

const REPORT = {
  connection: 2 ** 32 - 1,
  view: 255,
  skips: 47,
  entity: 2 ** 52 + 1,
  budgetBytes: 1066,
  resolved: 2 ** 32 - 2,
  deliveredLow: 1 | (1 << 31),
  deliveredHigh: 1 | (1 << 31),
};

test('reports come back, and a cut one is malformed', () => {
  const reports = Array.from({ length: 200 }, (_, view) => ({ ...REPORT, view }));
  const writer = new ReportRowsWriter();
  for (const report of reports) writer.add(report);
  const bytes = writer.take();
  const got: unknown[] = [];
  readReportRows(bytes, (report) => got.push({ ...report }));
  expect(got).toEqual(reports);
  expect(() => readReportRows(bytes.subarray(0, -1), expect.unreachable)).toThrow(MalformedRowsError);
});

test.each([1000, 20, 0])('a report resolved up to batch %d covers the 64 before, across the wrap', (resolved) => {
  const ages = Array.from({ length: 140 }, (_, i) => i - 10);
  const delivered = ages.filter((age) => wasDelivered({ ...REPORT, resolved }, (resolved - 1 - age) >>> 0));
  expect(delivered).toEqual([0, 31, 32, 63]);
});
