import { expect, test } from 'vitest';
import { parseRules, RulesError } from './parse-rules.ts';
import { DEFAULT_RULES, ruleOf, ruleSetOf } from './rules.ts';

const KNOWN = { modes: ['duel', 'bigRaid'], criteria: ['roles'] };

test('layers apply key by key: the top, the mode, the region, then its mode', () => {
  const rules = parseRules(
    `regions:
  NO:
    modes: { duel: { rating: { cap: none } } }
    rating: { widen: 3, cap: 300 }
modes:
  duel: &close { rating: { limit: 2, widen: 2, cap: 200 } }
  big_raid: *close
rating: { weight: 1, limit: 1, widen: 1, cap: 100 }`,
    KNOWN,
  );
  const rating = (mode: string, region?: string): number[] => {
    const { weight, half, limit, widen, cap } = ruleOf(ruleSetOf(rules, mode, region), 'rating');
    return [weight, half, limit, widen, cap];
  };
  expect(rating('other')).toEqual([1, 100, 1, 1, 100]);
  expect(rating('duel', 'mars')).toEqual([1, 100, 2, 2, 200]);
  expect(rating('other', 'no')).toEqual([1, 100, 1, 3, 300]);
  expect(rating('bigRaid', 'No')).toEqual([1, 100, 2, 3, 300]);
  expect(rating('duel', 'no')).toEqual([1, 100, 2, 3, Infinity]);
});

test('comments and empty sections leave the defaults', () => {
  expect(parseRules('# nothing yet', KNOWN)).toEqual(DEFAULT_RULES);
  expect(parseRules('modes:\n  # duel:\nregions:', KNOWN)).toEqual(DEFAULT_RULES);
});

test.each([
  ['\nratng: 1', 'line 2: ratng is unknown; did you mean rating?'],
  ['modes:\n  duel:\n    roles:\n      wieght: 1', 'line 4: modes.duel.roles.wieght is unknown; did you mean weight?'],
  ['modes:\n  capture: {}', 'line 2: modes.capture is unknown; the keys here are: duel, bigRaid'],
  ['roles: { limit: 1 }', 'roles.limit is unknown; the keys here are: weight, minimum, widen, cap'],
  ['disconnect-rate: 1\ndisconnectRate: 2', 'line 2: disconnectRate is set twice, first on line 1'],
  ['regions:\n  eu: {}\n  EU: {}', 'line 3: regions.EU is set twice'],
  ['rating: -1', 'line 1: rating must be a number from 0 to 1000000000, not "-1"'],
  ['rating:\n  limit: 1,500', 'line 2: rating.limit must be a number from 0 to 1000000000 or none, not "1,500"'],
  ['rating: [1]', 'line 1: rating must hold keys with values'],
  ['rating:\n  weight:', 'line 2: rating.weight has no value'],
  ['rating: { half: 0 }', 'rating.half must be above 0'],
  ['disconnect-rate: { limit: 10 }', 'must be a number from 0 to 1 or none'],
  ['rating: { limit: 9, cap: 8 }', 'rating.cap is where widening stops, so it must be at least the limit, not 8'],
  ['roles: { minimum: 0.1, cap: 0.2 }', 'must be at most the minimum'],
  ['rating: *gone', 'rating refers to an anchor'],
  ['country: 1\nrating: { weight: 1', 'line 2: rating is not valid YAML or JSON'],
  ['- rating', 'line 1: the file must hold keys'],
  [`regions: { ${Array.from({ length: 257 }, (_, i) => `r${i}: {}`).join()} }`, 'regions has over 256 keys'],
])('mistake %# is named with its line and key', (text, message) => {
  expect(() => parseRules(text, KNOWN)).toThrow(RulesError);
  expect(() => parseRules(text, KNOWN)).toThrow(message);
});
