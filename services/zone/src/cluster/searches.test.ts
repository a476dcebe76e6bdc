import { expect, test } from 'vitest';
import { StoreError } from '../storage/zone-store.ts';
import { Searches } from './searches.ts';

/** Searches in a world of three regions. */
function searching(...accounts: string[]) {
  const rounds: { round: number; accounts: string[] }[] = [];
  const results: Record<string, unknown[]> = {};
  const searches = new Searches({ publish: (_subject, { search }) => rounds.push(search) }, 3);
  const find = (account: string) => searches.find(account, (result) => (results[account] ??= []).push(result));
  const answer = (round: number, searched: number[], found = {}) =>
    searches.receive({ round, searched, accounts: Object.keys(found), regions: Object.values(found) });
  accounts.forEach(find);
  searches.update(0);
  return { searches, rounds, results, find, answer };
}

test('accounts are asked for together every 100 ms until each is found, once', () => {
  const { searches, rounds, results, answer } = searching('ada', 'bob');
  answer(1, [0], { ada: 0 });
  for (const nowMs of [99, 100]) searches.update(nowMs);
  answer(1, [1, 2], { ada: 1, bob: 2 });
  answer(2, [1, 2], { bob: 2 });
  searches.update(200);
  expect(rounds.map(({ accounts }) => accounts)).toEqual([['ada', 'bob'], ['bob']]);
  expect(results).toEqual({ ada: [0], bob: [2] });
});

test('an account is nowhere only once every region has said so in one round', () => {
  const { searches, results, answer } = searching('ada');
  searches.update(100);
  answer(1, [0, 1]);
  answer(1, [1]);
  answer(2, [2]);
  expect(results).toEqual({});
  answer(1, [2]);
  expect(results).toEqual({ ada: [undefined] });
});

test('answers to a round that did not name an account say nothing of it', () => {
  const { results, find, answer } = searching('ada');
  find('bob');
  answer(1, [0, 1, 2]);
  answer(99, [0, 1, 2], { bob: 1 });
  expect(results).toEqual({ ada: [undefined] });
});

test('answers count for 2 s', () => {
  const { searches, results, answer } = searching('ada');
  for (let nowMs = 100; nowMs <= 2000; nowMs += 100) searches.update(nowMs);
  answer(1, [0], { ada: 0 });
  answer(2, [1], { ada: 1 });
  expect(results).toEqual({ ada: [1] });
});

test('a search that some region does not answer fails after 20 s', () => {
  const { searches, results } = searching('ada');
  for (let nowMs = 100; nowMs < 20_000; nowMs += 100) searches.update(nowMs);
  expect(results).toEqual({});
  searches.update(20_000);
  expect(results).toEqual({ ada: [expect.any(StoreError)] });
});

test('a round names at most 4,096 accounts, and the rest come next', () => {
  const { searches, rounds, answer } = searching(...Array.from({ length: 4100 }, (_, i) => `bot-${i}`));
  answer(1, [0, 1, 2]);
  searches.update(100);
  expect(rounds.map(({ accounts }) => accounts.length)).toEqual([4096, 4]);
});
