import { expect, test } from 'vitest';
import { processOf, runOf } from '../testing/records.ts';
import { checkMergeable, formatReport, makeReport, parseReport } from './report.ts';
import type { RunRecord } from './run-record.ts';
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

function merge(other: RunRecord): () => void {
  return () => checkMergeable([runOf('a'), other].map((run, i) => ({ file: `${i + 1}.json`, run })));
}

function timed(lateMs: number, seconds: number): RunRecord {
  return runOf('b', [processOf({ startUnixMs: processOf().startUnixMs + lateMs }, { seconds })]);
}

test('runs belong together if their clocks differ a little, or a worker stopped early', () => {
  expect(merge(timed(-900, 10))).not.toThrow();
  expect(merge(runOf('b', [processOf({}, { seconds: 2 }), processOf()]))).not.toThrow();
});

test.each([
  [runOf('a'), 'both hold the same run'],
  [runOf('b', undefined, { scenario: 'field' }), 'they differ in --scenario: battle and field'],
  [runOf('b', undefined, { game: 'def' }), "they differ in the game's schema"],
  [runOf('b', undefined, { lossRatio: 0.02 }), 'they differ in --loss: 0 and 0.02'],
  [timed(5000, 10), 'they measured different times, 10.0 s from 2030-01-31T18:00:00.000Z and 10.0 s from 2030'],
  [timed(0, 4), 'they measured different times'],
  [timed(0, 0), 'the second measured nothing'],
])('runs that do not are refused with the reason: %#', (other, reason) => {
  expect(merge(other)).toThrow(`cannot merge 1.json and 2.json: ${reason}`);
});
