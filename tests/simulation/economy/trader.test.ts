import { VirtualCluster } from '@fraynet/testing';
import { expect, it } from 'vitest';
import { economyServer } from './server.ts';
import { Trader } from './trader.ts';

it.each([
  ['is excused if its spare tokens may not have arrived', 300, []],
  ['counts as dropped if its spare tokens have had time to arrive', 2000, [expect.stringContaining('timed-out')]],
])('a trader that times out when its gateway dies %s', (_what, playMs, drops) => {
  const server = economyServer({ isOpen: () => false, throwShare: 0, onViolation() {}, onBell() {} });
  const cluster = new VirtualCluster({ server });
  const trader = new Trader(cluster, 0, () => undefined);
  trader.isActive = false;
  trader.login();
  const { core } = trader.player;
  cluster.runUntil(() => core.isInWorld);
  cluster.run(playMs);

  cluster.gateways[0].status = 'killed';
  cluster.runUntil(() => core.disconnect !== undefined, 60_000);
  trader.update();
  expect([core.disconnect.reason, trader.drops]).toEqual(['timed-out', drops]);
});
