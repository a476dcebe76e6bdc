import { expect, test } from 'vitest';
import { didYouMean, findName } from './index.ts';

const NAMES = ['port', 'httpPort', 'budgetKbit'];

test('a name is found whatever its case, dashes and underscores', () => {
  expect(['HTTP_PORT', 'http-port', 'http'].map((typed) => findName(typed, NAMES))).toEqual([
    'httpPort',
    'httpPort',
    undefined,
  ]);
});

test.each([
  ['prot', 'did you mean port?'],
  ['HTPP-PORT', 'did you mean httpPort?'],
  ['budget', 'did you mean budgetKbit?'],
  ['wallpaper', 'no idea'],
  ['-', 'no idea'],
])('the advice on %j is %j', (typed, advice) => {
  expect(didYouMean(typed, NAMES, 'no idea')).toBe(advice);
});
