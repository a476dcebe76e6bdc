// Which tokens a gateway takes once the store's claims have begun anew.
import { portableAead, readToken, writeToken } from '@fraynet/transport';
import { expect, test } from 'vitest';
import { TestCluster } from '../testing/test-cluster.ts';

function isAdmitted(cluster: TestCluster, token: Uint8Array): boolean {
  const client = cluster.addClient(token);
  cluster.run(300);
  return client.connects === 1;
}

/** As another netcode library mints one, with no user data. */
function unstamped(cluster: TestCluster, expireSeconds: number): Uint8Array {
  const { random, privateKey } = cluster;
  const token = { ...readToken(cluster.mint({ expireSeconds })), clientId: 7n, userData: new Uint8Array(256) };
  return writeToken(token, random.bytes(24), privateKey, portableAead);
}

test('a login from before is denied, and one from a moment after is admitted', () => {
  const cluster = new TestCluster();
  const before = cluster.mint();
  cluster.run(1);
  cluster.loseClaims();
  expect([before, cluster.mint()].map((token) => isAdmitted(cluster, token))).toEqual([false, true]);
  const { counters } = cluster.gateway;
  expect([counters.dropped('token-before-store'), counters.total('handshakes_denied')]).toEqual([1, 1]);
  expect(cluster.gateway.logLines.join()).toMatch(/mint a new one.*must give its tokens a lifetime of 600 s/);
});

test('a token with no issue time is refused for as long as it could be from before', () => {
  const cluster = new TestCluster();
  const before = unstamped(cluster, 600);
  cluster.loseClaims();
  cluster.run(7000);
  const tokens = [before, unstamped(cluster, 60), unstamped(cluster, 600)];
  expect(tokens.map((token) => isAdmitted(cluster, token))).toEqual([false, false, true]);
});

test('spares from before are refused, and their client is sent new ones that work', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  cluster.run(1500);
  const [old] = client.notices.at(-1)!.spares;
  cluster.loseClaims();
  cluster.run(3000);
  const [renewed] = client.notices.at(-1)!.spares;
  expect([old, renewed].map((token) => isAdmitted(cluster, token))).toEqual([false, true]);
});
