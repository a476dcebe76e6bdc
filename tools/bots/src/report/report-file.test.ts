import { expect, test } from 'vitest';
import { runOf } from '../testing/records.ts';
import { makeReport } from './make-report.ts';
import { formatReport, parseReport } from './report-file.ts';
import { parseThreshold } from './thresholds.ts';

const report = makeReport([runOf('a'), runOf('b')], ['dropped==0', 'missedInputRatio<1e-7'].map(parseThreshold));
const text = formatReport(report);

test('a file holds the report, and all that is needed to make it again', () => {
  const { runs, thresholds } = parseReport(text);
  expect(JSON.parse(text)).toEqual(report);
  expect(makeReport(runs, thresholds)).toEqual(report);
});

test('fields that a later release has added are passed over', () => {
  expect(parseReport(text.replaceAll('"udp":', '"rooms":3,"udp":')).runs).toEqual(report.runs);
});

test.each([
  ['', 'it is not JSON'],
  [text.slice(0, -100), 'or is cut short'],
  ['null', 'it has no format number'],
  ['{ "connected": 5 }', 'it has no format number'],
  [text.replace('"format": 1', '"format": 2'), 'it has format 2, and this release reads up to 1'],
  [text.replace('"counts":[10]', '"counts":[]'), 'damaged at runs[0].processes[0].samples.snapshotHz: it must have'],
  [text.replace('"ticks":2000', '"ticks":-1'), 'damaged at runs[0].processes[0].samples.totals.ticks'],
  [text.replace('dropped==0', 'droped==0'), 'its list of thresholds has "droped==0"'],
])('a bad file is refused with the reason: %#', (bad, reason) => {
  expect(() => parseReport(bad)).toThrow(reason);
});
