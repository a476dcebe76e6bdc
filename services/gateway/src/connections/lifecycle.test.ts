import { MAX_MESSAGE_BYTES, reasonCode, type DisconnectReason } from '@fraynet/transport';
import { CUT, TERRIBLE } from '@fraynet/transport/testing';
import { describe, expect, test } from 'vitest';
import type { TestClient } from '../testing/test-client.ts';
import { TestCluster } from '../testing/test-cluster.ts';

const LOSSY = { delayMs: 40, jitterMs: 20, loss: 0.25 };

function sendDown(cluster: TestCluster, lengths: readonly number[], unordered = false): void {
  for (const length of lengths)
    cluster.zone.send({ connection: 1, data: { bytes: new Uint8Array(length).fill(7), unordered } });
}

function closeAtZone(cluster: TestCluster, reason: DisconnectReason): void {
  cluster.zone.send({ connection: 1, close: { reason: reasonCode(reason), detail: 'because' } });
}

const lengthsAt = ({ messages }: TestClient) => messages.map(({ length }) => length);
const connectionsAt = ({ gateway }: TestCluster) => gateway.core.gauges().connections;

describe.each([1, 2, 3])('with seed %i', (seed) => {
  test.each<DisconnectReason>(['kicked', 'banned', 'replaced', 'server-shutdown'])(
    'a client on a terrible link has what its zone sent before it hears %s',
    (reason) => {
      const cluster = new TestCluster({ seed });
      const client = cluster.connect();
      client.setFaults(TERRIBLE);
      sendDown(cluster, [10, 20_000, 30]);
      sendDown(cluster, [4000], true);
      closeAtZone(cluster, reason);
      cluster.run(15_000, undefined, 5);
      expect(lengthsAt(client).sort((a, b) => a - b)).toEqual([10, 30, 4000, 20_000]);
      expect([client.disconnects, connectionsAt(cluster)]).toEqual([[{ reason, detail: 'because' }], 0]);
    },
  );

  test('the largest message gets through before a kick, although a quarter of the packets are lost', () => {
    const cluster = new TestCluster({ seed });
    const client = cluster.connect();
    client.setFaults(LOSSY);
    sendDown(cluster, [MAX_MESSAGE_BYTES, 10]);
    closeAtZone(cluster, 'kicked');
    cluster.run(15_000, undefined, 5);
    expect([lengthsAt(client), client.reasons]).toEqual([[MAX_MESSAGE_BYTES, 10], ['kicked']]);
  });
});

test('a connection that has ended passes nothing more to its zone, and is shown nothing more of the world', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  sendDown(cluster, [100_000]);
  closeAtZone(cluster, 'banned');
  cluster.run(200);
  const counts = () => [cluster.zone.inputs, cluster.zone.events, client.batches].map(({ length }) => length);
  const before = counts();
  client.connection.sendReliable(Uint8Array.of(2));
  cluster.run(1000);
  expect([client.connection.state, counts()]).toEqual(['connected', before]);
});

test('a backlog that takes over 15 s is given up and counted, and the client still hears why', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  sendDown(cluster, Array(4).fill(MAX_MESSAGE_BYTES));
  closeAtZone(cluster, 'banned');
  cluster.run(14_900, undefined, 10);
  expect(client.reasons).toEqual([]);
  cluster.run(400);
  const { counters } = cluster.gateway;
  expect([client.reasons, connectionsAt(cluster), counters.dropped('close-timed-out')]).toEqual([['banned'], 0, 1]);
});

test('a client that falls silent or leaves meanwhile is not waited for, and has ended only once', () => {
  for (const [act, waitMs] of [
    [(client: TestClient) => client.setFaults(CUT), 5200],
    [(client: TestClient) => client.connection.close(), 100],
  ] as const) {
    const cluster = new TestCluster();
    const client = cluster.connect();
    sendDown(cluster, [100_000]);
    closeAtZone(cluster, 'kicked');
    cluster.run(200);
    act(client);
    cluster.run(waitMs);
    const { counters } = cluster.gateway;
    const ends = ['kicked', 'left', 'timed_out'].map((reason) => counters.total(`disconnects_${reason}`));
    expect([connectionsAt(cluster), ends]).toEqual([0, [1, 0, 0]]);
  }
});

test('a superseded connection is closed at once, since its session repeats what it lacked', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  sendDown(cluster, [100_000]);
  closeAtZone(cluster, 'superseded');
  cluster.run(200);
  expect([client.reasons, connectionsAt(cluster)]).toEqual([['superseded'], 0]);
});

test('a connection that is replaced by its client id delivers first, and leaves the id to the new one', () => {
  const cluster = new TestCluster();
  const connect = () => cluster.connect(cluster.mint({ clientId: 5n }));
  const first = connect();
  sendDown(cluster, [30_000]);
  const second = connect();
  cluster.run(2000);
  expect([lengthsAt(first), first.reasons, second.reasons]).toEqual([[30_000], ['replaced'], []]);
  connect();
  expect(second.reasons).toEqual(['replaced']);
});

test('a drain delivers its backlog, and what the zone sends before it confirms the end', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  const { core } = cluster.gateway;
  client.setFaults(LOSSY);
  sendDown(cluster, [100_000]);
  cluster.run(100);
  cluster.stalled.add(cluster.zone);
  core.drain(cluster.nowMs);
  cluster.run(500);
  sendDown(cluster, [20]);
  cluster.stalled.delete(cluster.zone);
  cluster.run(2000);
  expect([client.reasons, core.isDrained]).toEqual([[], false]);
  cluster.run(6000);
  expect([lengthsAt(client), client.reasons, core.isDrained]).toEqual([[100_000, 20], ['server-shutdown'], true]);
});

test('a drain with no backlog waits for a last reply that the zone sends late', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  cluster.stalled.add(cluster.zone);
  cluster.gateway.core.drain(cluster.nowMs);
  cluster.run(500);
  sendDown(cluster, [20]);
  cluster.stalled.delete(cluster.zone);
  cluster.run(500);
  expect([lengthsAt(client), client.reasons]).toEqual([[20], ['server-shutdown']]);
});

test('a gateway that must stop now tells a connection that is still delivering why it ended', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  sendDown(cluster, [100_000]);
  closeAtZone(cluster, 'kicked');
  cluster.run(200);
  cluster.gateway.core.shutdown(cluster.nowMs);
  cluster.run(50);
  expect([client.reasons, connectionsAt(cluster)]).toEqual([['kicked'], 0]);
});
