import { expect, test } from 'vitest';
import { MAX_EXAMINED } from './search.ts';
import { CROWDS, place, UNPRUNABLE_CROWDS } from './testing/crowds.ts';

test.each(Object.keys(CROWDS))('with %s, 10,000 players are placed exactly, from a few rooms each', (name) => {
  const { examined, inexact } = place(CROWDS[name], 10_000);
  expect(inexact).toBe(0);
  expect(examined / 10_000).toBeLessThan(40);
});

test.each(['widely spread ratings', 'a tight rating', 'a tight distance'])(
  'with %s, 10 times the open rooms cost under 15 times the work',
  (name) => {
    const [few, many] = [1000, 10_000].map((players) => place(CROWDS[name], players));
    expect(many.open).toBeGreaterThan(9000);
    expect(many.examined).toBeLessThan(15 * few.examined);
  },
);

test.each(Object.keys(UNPRUNABLE_CROWDS))('with %s, a search stops at its limit and says so', (name) => {
  const { mostExamined, inexact } = place(UNPRUNABLE_CROWDS[name], 5000);
  expect(inexact).toBeGreaterThan(0);
  // The last descent takes two looks at each level.
  expect(mostExamined).toBeLessThan(MAX_EXAMINED + 64);
});

test('a pool of 128 rooms is searched exactly, even when no bound helps', () => {
  expect(place(UNPRUNABLE_CROWDS['a criterion that refuses all'], 129)).toMatchObject({ inexact: 0, open: 129 });
});
