import { run } from '@fraynet/test-support';
import { expect, test } from 'vitest';

test('runs from the bundle, and a seed gives the same run again', async () => {
  const first = await run('sim --seed 1');
  expect(first).toMatchObject({ code: 0, messages: [] });
  expect(first.stdout).toMatch(/^Every invariant held for seed 1\.\n.*^handoffs +[1-9]/ms);
  expect((await run('sim --seed 1 --runs 1')).stdout).toBe(first.stdout);
});

test('prints the same with one job as with several, and can run one game alone', async () => {
  const alone = await run('sim --runs 3 --only lobby --jobs 1');
  expect(alone.stdout).toMatch(/^Every invariant held for seeds 1 to 3\.\n.*^lobby requests +[1-9]/ms);
  expect(alone.stdout).not.toContain('handoffs');
  expect((await run('sim --runs 3 --only lobby --jobs 2')).stdout).toBe(alone.stdout);
});
