// When every zone and gateway dies at once, nobody carries the timeline, and it goes on from the last commit.
import { expect, it } from 'vitest';
import { EAST, STILL, YardCluster } from './testing/yard.ts';

/** Ann runs, and then stands still, so that nothing more is committed. Those roles are killed, and started again. */
function restart(roles, stillMs, downMs) {
  const cluster = new YardCluster({ gateways: 2 });
  const ann = cluster.joinAt(0, 0, { account: 'ann', input: () => EAST });
  cluster.run(2000);
  ann.input = () => STILL;
  cluster.run(stillMs);
  for (const process of roles.flatMap((role) => cluster[role])) process.status = 'killed';
  // A gateway that is not ready would turn her spare tokens down.
  const { link } = ann;
  ann.link = { ...link, loss: 1 };
  cluster.run(downMs);
  if (roles.includes('zones')) cluster.startZone();
  const gateways = [cluster.startGateway(), cluster.startGateway()];
  cluster.runUntil(() => gateways.every(({ core }) => core.ready));
  cluster.run(300);
  ann.link = link;
  cluster.run(3000);
  return { cluster, ann };
}

it.each([
  [10_000, 200],
  [1500, 2500],
])('a client that is ahead of the restarted world is told, and can log in again (%i, %i ms)', (stillMs, downMs) => {
  const { cluster, ann } = restart(['zones', 'gateways'], stillMs, downMs);
  expect(ann.core.disconnect).toMatchObject({ reason: 'session-lost', detail: expect.stringContaining('restarted') });
  const again = cluster.join({ account: 'ann' });
  expect(again.client.self.body.position.x).toBe(ann.client.self.body.position.x);
});

it('it plays on if a zone has carried the timeline', () => {
  const { ann } = restart(['gateways'], 10_000, 2500);
  expect([ann.core.disconnect, ann.core.resumes]).toEqual([undefined, 1]);
});
