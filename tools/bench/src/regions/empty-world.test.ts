import { run } from '@fraynet/test-support';
import { expect, test } from 'vitest';
import { measureIdle, measureTakeover } from './empty-world.ts';

const world = { side: 2, hasSystem: true, warmUpSeconds: 0, limitSeconds: 60 };

test('a takeover is measured until the survivor runs every region, and an idle world over all its processes', async () => {
  // The command brings the bundle up to date.
  await run('--version');
  const [takeover, idle] = await Promise.all([measureTakeover(world), measureIdle(world, 1)]);
  expect(takeover.hasRecovered).toBe(true);
  expect([2, 3, 4]).toContain(takeover.regions);
  expect(idle.total).toBeGreaterThan(idle.zones);
});
