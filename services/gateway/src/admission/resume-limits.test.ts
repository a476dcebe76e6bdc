import { reasonCode, writeClientRequest } from '@fraynet/transport';
import { CUT } from '@fraynet/transport/testing';
import { expect, test } from 'vitest';
import type { TestClient } from '../testing/test-client.ts';
import { TestCluster } from '../testing/test-cluster.ts';

const SPARES_PLEASE = writeClientRequest({ kind: 'spares' });

/** A token for this gateway, like a spare that a client has kept. */
function spareOf(cluster: TestCluster, session = 1, account = 'ann', timeoutSeconds = 5): Uint8Array {
  const resumes = { session: session.toString(16).padStart(16, '0'), generation: 1, region: 0, entity: 101 };
  return cluster.mint({ account, resumes, timeoutSeconds });
}

/** It connects, and then sends only keep-alives. */
function addSquatter(cluster: TestCluster, token: Uint8Array): TestClient {
  const client = cluster.addClient(token);
  client.inputHz = 0;
  return client;
}

function placesAt({ gateway }: TestCluster): number {
  const { connections, handshakes } = gateway.core.gauges();
  return connections + handshakes;
}

test('a client that asks for spares without end gets four sets, and then one in 30 s', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  const ask = (elapsedMs: number) => elapsedMs % 200 === 0 && client.connection.sendReliable(SPARES_PLEASE);
  cluster.run(10_000, ask, 10);
  expect(client.notices).toHaveLength(1 + 4);
  cluster.run(60_000, ask, 10);
  expect(client.notices).toHaveLength(1 + 4 + 2);
});

test('a request for spares that is over the rate is answered later, unasked', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  for (let asked = 0; asked < 5; asked++) {
    client.connection.sendReliable(SPARES_PLEASE);
    cluster.run(1500, undefined, 10);
  }
  expect(client.notices).toHaveLength(5);
  cluster.run(30_000, undefined, 10);
  expect(client.notices).toHaveLength(6);
});

test.each([
  { timeoutSeconds: 5, limitMs: 5000, reason: 'timed-out' },
  { timeoutSeconds: -1, limitMs: 35_000, reason: 'session-lost' },
])('a resume that sends only keep-alives ends after $limitMs ms', ({ timeoutSeconds, limitMs, reason }) => {
  const cluster = new TestCluster();
  const client = addSquatter(cluster, spareOf(cluster, 1, 'ann', timeoutSeconds));
  cluster.run(limitMs, undefined, 10);
  expect(client.connection.state).toBe('connected');
  cluster.run(300);
  expect([client.reasons, placesAt(cluster), cluster.zone.events]).toEqual([[reason], 0, []]);
});

test.each(['login', 'resume'])('a %s that its region never answers ends after 35 s', (kind) => {
  const cluster = new TestCluster();
  cluster.zone.acceptsPlayers = false;
  const client = cluster.addClient(kind === 'login' ? cluster.mint() : spareOf(cluster));
  cluster.run(35_000, undefined, 10);
  expect(client.reasons).toEqual([]);
  cluster.run(300);
  expect([client.reasons, placesAt(cluster)]).toEqual([['session-lost'], 0]);
  expect(cluster.zone.events.at(-1)?.close?.reason).toBe(reasonCode('session-lost'));
});

test('a resume outlasts 14 s without the bus, and then 15 s without an answer', () => {
  const cluster = new TestCluster();
  cluster.zone.acceptsPlayers = false;
  cluster.bus.faults = CUT;
  const client = cluster.addClient(spareOf(cluster));
  cluster.run(14_000, undefined, 10);
  cluster.bus.faults = { delayMs: 0 };
  cluster.run(15_000, undefined, 10);
  cluster.zone.send({ connection: 1, accept: { entity: 101 } });
  cluster.run(10_000, undefined, 10);
  expect([client.reasons, client.notices.length]).toEqual([[], 1]);
});

test.each([
  ['keep-alives', false],
  ['no response to the challenge', true],
])('the spares of 40 sessions of an account hold two places with %s, and others get in', (_name, isDeaf) => {
  const cluster = new TestCluster({ maxConnections: 4 });
  let most = 0;
  for (let session = 1; session <= 40; session++) {
    const squatter = addSquatter(cluster, spareOf(cluster, session));
    if (isDeaf) squatter.down.faults = CUT;
    cluster.run(100, undefined, 5);
    most = Math.max(most, placesAt(cluster));
  }
  const others = [cluster.connect(), cluster.connect(spareOf(cluster, 99, 'bob'))];
  expect([most, others.map(({ batches }) => batches.length > 0)]).toEqual([2, [true, true]]);
});

test('a resume gets in although its account has abandoned two handshakes and two connections', () => {
  const cluster = new TestCluster();
  for (const isDeaf of [false, false, true, true]) {
    const abandoned = addSquatter(cluster, spareOf(cluster));
    if (isDeaf) abandoned.down.faults = CUT;
    cluster.run(100);
  }
  expect(placesAt(cluster)).toBe(4);
  expect(cluster.connect(spareOf(cluster)).batches.length).toBeGreaterThan(0);
  expect(cluster.gateway.counters.dropped('resume-displaced')).toBe(1);
});

test('a session resumes ten times at once and then every 2 s, and the rest cost the store nothing', () => {
  const cluster = new TestCluster();
  const resumeOften = (elapsedMs: number) => elapsedMs % 250 === 0 && cluster.addClient(spareOf(cluster));
  cluster.run(11_000, resumeOften, 10);
  expect([cluster.claims.size, cluster.gateway.counters.dropped('resume-rate') > 0]).toEqual([10 + 5, true]);
  expect(cluster.connect(spareOf(cluster, 2, 'bob')).connects).toBe(1);
});

test('a resume that is over the rate waits, and then gets in with the same token', () => {
  const cluster = new TestCluster();
  for (let resumes = 0; resumes < 10; resumes++) cluster.addClient(spareOf(cluster));
  cluster.run(100);
  const late = cluster.connect(spareOf(cluster));
  expect(late.connection.state).toBe('connecting');
  cluster.run(2000);
  expect(late.connection.state).toBe('connected');
});

test('retries while the store is away use up nothing', () => {
  const cluster = new TestCluster();
  cluster.store = 'down';
  const client = cluster.addClient(spareOf(cluster));
  cluster.run(4500);
  cluster.store = 'up';
  cluster.run(200);
  expect([client.connects, cluster.gateway.counters.dropped('resume-rate')]).toEqual([1, 0]);
});
