import { expect, test } from 'vitest';
import { processOf, runOf } from '../testing/records.ts';
import { checkMergeable } from './mergeable.ts';
import type { RunRecord } from './run-record.ts';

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
