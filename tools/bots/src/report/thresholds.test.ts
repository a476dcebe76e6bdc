import { expect, test } from 'vitest';
import { processOf, runOf } from '../testing/records.ts';
import { failuresOf, makeReport } from './report.ts';
import { parseThreshold } from './thresholds.ts';

test.each([
  ['snapshotHz.min<20', false],
  ['snapshotHz.min <= 20', true],
  ['snapshotHz.min>20', false],
  [' snapshotHz.min>=2e1 ', true],
  ['snapshotHz.min=20.0', true],
  ['snapshotHz.min==19', false],
  ['snapshotHz.min!=20', false],
  ['updateAgeMs.all.p99<2000', false],
  ['updateAgeMs.all.p99!=1', false],
])('at 20 Hz and with no ages, "%s" is %s', (text, passed) => {
  expect(makeReport([runOf('a')], [parseThreshold(text)]).thresholds).toMatchObject([{ passed }]);
});

test.each([
  ['longestGap<100', 'did you mean longestGapMs?'],
  ['SNAPSHOTHZ.MIN>1', 'did you mean snapshotHz.min?'],
  ['updateAgeMs.all<1', 'name one of updateAgeMs.all.p50, updateAgeMs.all.p99'],
  ['zzzzzzzz<1', 'they are under count, '],
  ['constructor==1', 'no figure constructor'],
  ['snapshotHz.min', 'quoted in a shell'],
  ['dropped<', 'a plain number'],
  ['dropped=>1', 'a plain number'],
  ['longestGapMs<2s', 'a plain number, in the unit of the field'],
  ['missedInputRatio<1%', 'a plain number'],
  ['dropped<1e999', 'a plain number'],
])('"%s" is refused', (text, advice) => {
  expect(() => parseThreshold(text)).toThrow(advice);
});

test('a lost bot fails the test, unless a threshold says how many may be lost', () => {
  const attendance = { ...processOf().attendance, connected: 9, dropped: 2 };
  const failures = (...texts: string[]): string[] =>
    failuresOf(makeReport([runOf('a', [processOf({ attendance })])], texts.map(parseThreshold)));
  expect(failures('resumed==0')).toEqual(['9 of 10 bots connected', '2 of 10 bots were dropped']);
  expect(failures('connected>=9', 'dropped<=2')).toEqual([]);
  expect(failures('connected>=9', 'dropped<2', 'dropped < 2')).toEqual(['1 of 2 thresholds missed: dropped<2']);
});
