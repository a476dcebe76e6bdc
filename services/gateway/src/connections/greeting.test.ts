import { readNotice, reasonCode, writeClientRequest } from '@fraynet/transport';
import { CLEAN, CUT } from '@fraynet/transport/testing';
import { expect, test, vi } from 'vitest';
import type { TestClient } from '../testing/test-client.ts';
import { TestCluster } from '../testing/test-cluster.ts';
import { MAX_STREAM_BYTES } from '../zone/zones.ts';

const schema = { hash: '0123456789abcdef', mapCode: 77 };
const GREETING = writeClientRequest({ kind: 'greeting', schema });
const NAMED = '0123456789abcdef 77';
const UNNAMED = ' 0';
const MISMATCH = { reason: reasonCode('schema-mismatch'), detail: 'another game' };

function clusterWith(greeting: Uint8Array | undefined, seed = 1): TestCluster {
  return Object.assign(new TestCluster({ seed }), { greeting });
}

function joinsAt({ zone }: Pick<TestCluster, 'zone'>): string[] {
  return zone.events.flatMap(({ join }) => (join ? `${join.schemaHash} ${join.mapCode}` : []));
}

/** Adds a client whose handshake the gateway completes, and of which it then hears nothing. */
function addMuted(cluster: TestCluster, token?: Uint8Array): TestClient {
  const client = cluster.addClient(token);
  const before = cluster.gateway.counters.total('connects');
  while (cluster.gateway.counters.total('connects') === before) cluster.run(1);
  client.up.faults = CUT;
  return client;
}

test.each([1, 2, 3])('with seed %i, every join names the schema, whichever packets are lost or overtaken', (seed) => {
  const cluster = clusterWith(GREETING, seed);
  for (let i = 0; i < 20; i++) {
    const client = cluster.addClient();
    client.inputHz = 30 * (i % 2);
    client.setFaults({ delayMs: 20, jitterMs: 300, loss: 0.5, duplicates: 0.3 });
  }
  cluster.run(5000, undefined, 5);
  expect([joinsAt(cluster), cluster.gateway.counters.dropped('request-malformed')]).toEqual([Array(20).fill(NAMED), 0]);
});

test('the join that goes to the next owner of a region names it too', () => {
  const cluster = clusterWith(GREETING);
  cluster.connect();
  cluster.stalled.add(cluster.zone);
  const zone = cluster.startZone(2);
  cluster.run(500);
  expect(joinsAt({ zone })).toEqual([NAMED]);
});

test.each([
  [GREETING, NAMED],
  [undefined, UNNAMED],
])('a login reaches its zone within a round trip and a tick of its handshake (%#)', (greeting, join) => {
  const cluster = clusterWith(greeting);
  const client = addMuted(cluster);
  client.inputHz = 0;
  client.up.faults = CLEAN;
  cluster.run(2 * CLEAN.delayMs - 1);
  expect(joinsAt(cluster)).toEqual([]);
  cluster.run(36);
  expect(joinsAt(cluster)).toEqual([join]);
});

test('a lost greeting is repeated after 100 ms', () => {
  const cluster = clusterWith(GREETING);
  const client = addMuted(cluster);
  client.inputHz = 0;
  cluster.run(50);
  client.up.faults = CLEAN;
  cluster.run(110);
  expect(joinsAt(cluster)).toEqual([NAMED]);
});

test.each([
  [5, 5100, 'timed_out'],
  [-1, 35_100, 'session_lost'],
])('a login that says nothing, with a timeout of %i s, ends within %i ms', (timeoutSeconds, withinMs, reason) => {
  const cluster = clusterWith(GREETING);
  addMuted(cluster, cluster.mint({ timeoutSeconds }));
  cluster.run(withinMs, undefined, 10);
  const { core, counters } = cluster.gateway;
  expect([core.gauges().connections, counters.total(`disconnects_${reason}`), cluster.zone.events]).toEqual([0, 1, []]);
});

test('a greeting is read while all other reliable data waits for the zones', () => {
  const cluster = clusterWith(GREETING);
  const uploaders = Array.from({ length: 8 }, () => cluster.connect());
  const client = addMuted(cluster, cluster.mint({ timeoutSeconds: -1 }));
  cluster.stalled.add(cluster.zone);
  for (const { connection } of uploaders)
    for (let i = 0; i < 6; i++) connection.sendReliable(new Uint8Array(200_000).fill(2));
  while (cluster.gateway.core.gauges().zone_backlog_bytes < MAX_STREAM_BYTES && cluster.nowMs < 14_000)
    cluster.run(100, undefined, 20);
  expect(cluster.gateway.core.gauges().zone_backlog_bytes).toBeGreaterThanOrEqual(MAX_STREAM_BYTES);
  client.up.faults = CLEAN;
  cluster.run(200);
  cluster.stalled.clear();
  cluster.run(3000, undefined, 10);
  expect(joinsAt(cluster)).toEqual(Array(9).fill(NAMED));
});

test('a greeting that is cut short is counted, and its client joins as one that names nothing', () => {
  const cluster = clusterWith(GREETING.subarray(0, -1));
  cluster.connect();
  expect([joinsAt(cluster), cluster.gateway.counters.dropped('request-malformed')]).toEqual([[UNNAMED], 1]);
});

test('a second greeting is counted, and changes nothing', () => {
  const cluster = clusterWith(GREETING);
  cluster
    .connect()
    .connection.sendReliable(writeClientRequest({ kind: 'greeting', schema: { ...schema, mapCode: 1 } }));
  cluster.run(200);
  cluster.stalled.add(cluster.zone);
  const zone = cluster.startZone(2);
  cluster.run(500);
  expect([joinsAt({ zone }), cluster.gateway.counters.dropped('request-malformed')]).toEqual([[NAMED], 1]);
});

test('a client is told of a mismatch although all that is sent to it for a second is lost', () => {
  const cluster = clusterWith(GREETING);
  cluster.zone.acceptsPlayers = false;
  const client = cluster.connect();
  const onMessage = vi.spyOn(client, 'onMessage');
  client.down.faults = CUT;
  cluster.zone.send({ connection: 1, close: MISMATCH });
  cluster.run(1000);
  client.down.faults = CLEAN;
  cluster.run(1000);
  expect(onMessage.mock.calls.map(([bytes]) => readNotice(bytes))).toEqual([
    { kind: 'mismatch', detail: 'another game' },
  ]);
  expect([client.reasons, cluster.gateway.core.gauges().connections]).toEqual([['schema-mismatch'], 0]);
});

test('a client that is refused does not replace the connection that has its client id', () => {
  const cluster = clusterWith(GREETING);
  const connect = () => cluster.connect(cluster.mint({ clientId: 7n }));
  const playing = connect();
  cluster.zone.acceptsPlayers = false;
  const refused = connect();
  cluster.zone.send({ connection: 2, close: MISMATCH });
  cluster.run(300);
  expect([playing.reasons, refused.reasons]).toEqual([[], ['schema-mismatch']]);
  cluster.zone.acceptsPlayers = true;
  connect();
  expect(playing.reasons).toEqual(['replaced']);
});
