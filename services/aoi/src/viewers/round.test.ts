import { expect, test } from 'vitest';
import { Round } from './round.ts';

/** Makes the visits that are due in each of some sends, in a round of 64 that takes 4 sends or at most 16. */
function visitsIn(round, sends, isUrgentOnly) {
  return Array.from({ length: sends }, () => {
    round.schedule(64, 4, 4);
    const visits = round.dueVisits(isUrgentOnly);
    round.noteVisits(visits);
    return visits;
  });
}

test('visits are spread evenly, and the urgent ones alone keep the slower pace', () => {
  expect(visitsIn(new Round(), 8, false)).toEqual(Array(8).fill(16));
  expect(visitsIn(new Round(), 40, true)).toEqual(Array(40).fill(4));
});

test('a first round may be due at once', () => {
  expect(visitsIn(new Round(true), 2, false)).toEqual([64, 16]);
});

test('what is held back stays due up to one round, and little of it is urgent', () => {
  const round = new Round();
  for (let send = 0; send < 100; send++) round.schedule(64, 4, 4);
  expect([round.dueVisits(false), round.dueVisits(true)]).toEqual([64, 6]);
});

test('a long time at the full pace does not put off the urgent visits after it', () => {
  const round = new Round();
  visitsIn(round, 100, false);
  expect(visitsIn(round, 3, true)).toEqual([2, 4, 4]);
});
