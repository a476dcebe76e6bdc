import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { runSeeds } from './sim.ts';

/** Runs five seeds from 10. They finish in reverse order, and `violationsOf` is called for each. */
async function fiveRuns(violationsOf, stopAt = undefined) {
  const seen = { printed: '', progress: [], error: undefined };
  const stop = new AbortController();
  const terminal = {
    print: (text) => (seen.printed += text),
    progress: (text) => (seen.progress.push(text), text.includes(`seed ${stopAt}`) && stop.abort()),
  };
  const resultOf = (seed) => ({
    seed,
    level: 'crashes',
    violations: violationsOf(seed),
    story: ['2.00 s: kill a zone', '6.00 s: pause an aoi'],
    virtualSeconds: 40.1,
    digest: `of ${seed}`,
    counts: { handoffs: seed },
  });
  const runSeed = (seed) => sleep(15 - seed).then(() => resultOf(seed));
  await runSeeds({ runSeed, firstSeed: 10, runs: 5, jobs: 2, terminal, signal: stop.signal }).catch(
    ({ message }) => (seen.error = message),
  );
  return seen;
}

test('sums up the seeds that held', async () => {
  expect(await fiveRuns(() => [])).toEqual({
    printed: expect.stringMatching(
      /^Every invariant held for seeds 10 to 14.\nvirtual seconds +201\nfaults +10\nhandoffs +60\ndigest of every byte +\w{16}\n$/,
    ),
    progress: [10, 11, 12, 13, 14].map((seed) => `running: seed ${seed}, ${seed - 9} of 5`),
    error: undefined,
  });
});

test('stops at a broken invariant, with its story and the command that replays it', async () => {
  const { printed, progress, error } = await fiveRuns((seed) => (seed >= 12 ? ['7.00 s: a core threw\nat here'] : []));
  expect(printed.split('\n')).toEqual([
    'Violations of seed 12 (crashes):',
    '  7.00 s: a core threw',
    '  at here',
    'Faults:',
    '  2.00 s: kill a zone',
    '  6.00 s: pause an aoi',
    'To replay it:',
    '  fraynet sim --seed 12',
    '',
  ]);
  expect([progress.length, error]).toEqual([3, 'seed 12 broke an invariant, after 2 that held']);
});

test('shows only the first of many violations', async () => {
  const { printed } = await fiveRuns(() => Array.from({ length: 50 }, (_, index) => `mule ${index} is lost`));
  expect(printed).toContain('  mule 19 is lost\n  and 30 more\nFaults:');
});

test('an interrupted series is no success', async () => {
  const { printed, error } = await fiveRuns(() => [], 11);
  expect([printed.split('\n')[0], error]).toEqual([
    'Every invariant held for seeds 10 to 11.',
    'stopped after 2 of 5 runs',
  ]);
});
