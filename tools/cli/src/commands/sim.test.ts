import { expect, test } from 'vitest';
import { run } from '../testing/fraynet.ts';

test('runs from the bundle, and a seed gives the same run again', async () => {
  const first = await run('sim --seed 1');
  expect(first).toMatchObject({ code: 0, messages: [] });
  expect(first.stdout).toMatch(/^Every invariant held for seed 1\.\n.*^handoffs +[1-9]/ms);
  expect((await run('sim --seed 1 --runs 1')).stdout).toBe(first.stdout);
});
