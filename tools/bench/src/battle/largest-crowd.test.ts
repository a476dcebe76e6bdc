import { expect, test } from 'vitest';
import { CrowdSearch } from './largest-crowd.ts';

test.each([
  { most: 1900, first: 2000, found: 1880, tries: 3 },
  { most: 3000, first: 2000, found: 2980, tries: 6 },
  { most: 35, first: 10, found: 30, tries: 4 },
  { most: 0, first: 40, found: 0, tries: 4 },
])('from $first, a machine that carries $most is found to carry $found', ({ most, first, found, tries }) => {
  const search = new CrowdSearch(first);
  let made = 0;
  for (let players = search.next; players !== undefined; players = search.next, made++)
    search.note(players, players <= most);
  expect([search.largest, made]).toEqual([found, tries]);
});
