import { expect, test } from 'vitest';
import { TestCluster } from './testing/test-cluster.ts';

const OTHER = '192.0.2.2:7777';

const isToldToMove = ({ notices }) => notices.some(({ shouldMove, spares }) => shouldMove && spares.length > 0);

/** A gateway with a client, and another that it has heard to be open. */
function twoGateways() {
  const cluster = new TestCluster();
  const other = cluster.startGateway(OTHER);
  return { cluster, other, client: cluster.connect() };
}

test('a gateway that is drained the moment that another is ready again sends its clients there', () => {
  const { cluster, other, client } = twoGateways();
  other.core.drain(cluster.nowMs);
  cluster.run(2000);
  const { core } = cluster.startGateway(OTHER);
  while (!core.ready) cluster.run(1);
  cluster.gateway.core.drain(cluster.nowMs);
  cluster.run(3000);
  expect([client.reasons, isToldToMove(client)]).toEqual([[], true]);
});

test('a drain outlasts a silence of the other gateway', () => {
  const { cluster, other, client } = twoGateways();
  cluster.gateway.core.drain(cluster.nowMs);
  cluster.stalled.add(other);
  cluster.run(4000);
  expect(client.reasons).toEqual([]);
});

test('gateways that drain together end their sessions', () => {
  const { cluster, other, client } = twoGateways();
  for (const { core } of [cluster.gateway, other]) core.drain(cluster.nowMs);
  cluster.run(1500);
  expect(client.reasons).toEqual(['server-shutdown']);
});

test('clients are told to move a few at a time', () => {
  const { cluster } = twoGateways();
  for (let count = 1; count < 100; count++) cluster.addClient();
  cluster.run(1500);
  cluster.gateway.core.drain(cluster.nowMs);
  cluster.run(500);
  expect(cluster.clients.filter(isToldToMove).length).toBeLessThan(50);
  cluster.run(1500);
  expect(cluster.clients.filter(isToldToMove)).toHaveLength(100);
});
