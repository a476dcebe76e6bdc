import {
  MAX_MESSAGE_BYTES,
  MAX_RELIABLE_BYTES,
  MAX_UNRELIABLE_BYTES,
  MessageTooLargeError,
  PacketType,
  parseAddress,
  readNotice,
  reasonCode,
  reasonOfCode,
  Slab,
  writeClientRequest,
  type DisconnectReason,
} from '@fraynet/transport';
import { CLEAN, CUT, TERRIBLE } from '@fraynet/transport/testing';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { TestClient } from '../testing/test-client.ts';
import { TestCluster } from '../testing/test-cluster.ts';
import { MAX_STREAM_BYTES } from '../zones/zones.ts';

const sum = (counts: Iterable<number>): number => [...counts].reduce((total, count) => total + count, 0);
const hex = (bytes: Uint8Array): string => Buffer.from(bytes).toString('hex');

function reasonsAtZone({ zone }: TestCluster): DisconnectReason[] {
  return zone.events.flatMap(({ close }) => (close ? [reasonOfCode(close.reason)] : []));
}

function messagesAtZone({ zone }: TestCluster, connection = 1): Uint8Array[] {
  return zone.events.flatMap((event) => (event.data && event.connection === connection ? [event.data.bytes] : []));
}

test.each([1, 2, 3])('over a terrible link and a lossy bus, messages arrive once and in order (seed %i)', (seed) => {
  const cluster = new TestCluster({ seed });
  const client = cluster.connect();
  const messages = Array.from({ length: 200 }, (_, i) =>
    cluster.random.bytes(i === 50 ? 100_000 : i % 70).fill(2, 0, 1),
  );
  client.setFaults(TERRIBLE);
  cluster.bus.faults = { delayMs: 0, loss: 0.1 };
  cluster.run(25_000, (ms) => {
    const bytes = ms % 20 === 0 ? messages.at(ms / 20) : undefined;
    if (!bytes) return;
    client.connection.sendReliable(bytes);
    cluster.zone.send({ connection: 1, data: { bytes, unordered: false } });
  });
  expect(client.messages.map(hex)).toEqual(messages.map(hex));
  expect(messagesAtZone(cluster).map(hex)).toEqual(messages.map(hex));
});

test('an oversized message gets an error, and the largest still arrives', () => {
  const cluster = new TestCluster();
  const { connection } = cluster.connect();
  const tooLarge = new Uint8Array(MAX_RELIABLE_BYTES + 1).fill(2);
  expect(() => connection.sendReliable(tooLarge)).toThrow(MessageTooLargeError);
  expect(() => connection.send(tooLarge, MAX_UNRELIABLE_BYTES + 1, cluster.nowMs)).toThrow(MessageTooLargeError);
  connection.sendReliable(tooLarge.subarray(1), { unordered: true });
  cluster.run(2500);
  expect(cluster.zone.events[1].data).toMatchObject({ bytes: { length: MAX_RELIABLE_BYTES }, unordered: true });
  expect(cluster.gateway.counters.drops.size).toBe(0);
});

test.each([60, 10, 4])('a client that sends %i inputs a second adds no datagram for acks or commands', (inputHz) => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  client.inputHz = inputHz;
  cluster.run(1000);
  const before = client.sent.length;
  cluster.run(5000, (ms) => ms % 70 === 0 && client.connection.sendReliable(new Uint8Array(20).fill(2)));
  expect(client.sent.length - before).toBe(5 * inputHz);
  expect(messagesAtZone(cluster).length).toBeGreaterThan(65);
});

describe('bad datagrams are dropped and counted, and disturb nobody', () => {
  test('at the gateway', () => {
    const cluster = new TestCluster();
    const client = cluster.connect();
    const { counters } = cluster.gateway;
    const { from, bytes } = client.sent[client.sent.length - 2];
    cluster.inject([
      { from, bytes },
      { from: parseAddress('203.0.113.9:9'), bytes },
      { from, bytes: bytes.subarray(0, 17) },
      { from, bytes: bytes.with(1, 200) },
      { from, bytes: bytes.with(1, 201).subarray(0, -1) },
      { from, bytes: client.sent[0].bytes.subarray(0, -1) },
      { from, bytes: client.sentTo[0].bytes },
    ]);
    expect(Object.fromEntries(counters.drops)).toEqual({
      'packet-replayed': 1,
      'packet-unknown-source': 1,
      'packet-malformed': 2,
      'packet-forged': 2,
      'packet-unexpected': 1,
    });
    for (let length = 0; length < 1500; length++) cluster.inject([{ from, bytes: cluster.random.bytes(length) }]);
    expect(sum(counters.drops.values())).toBe(7 + 1500);
    client.connection.sendReliable(Uint8Array.of(1));
    cluster.run(200);
    expect(messagesAtZone(cluster).map(hex)).toEqual(['01']);
  });

  test('at the client', () => {
    const cluster = new TestCluster();
    const client = cluster.connect();
    const { from, bytes } = client.sentTo[client.sentTo.length - 2];
    const batches = client.batches.length;
    client.receive([
      { from, bytes },
      { from: { ...from, port: 1 }, bytes },
      { from, bytes: bytes.subarray(0, 17) },
      { from, bytes: bytes.with(1, 200) },
      client.sentTo[0],
    ]);
    expect(client.connection.drops).toEqual({
      'packet-replayed': 1,
      'packet-unknown-source': 1,
      'packet-malformed': 1,
      'packet-forged': 1,
      'packet-unexpected': 1,
    });
    for (let length = 0; length < 1500; length++) client.receive([{ from, bytes: cluster.random.bytes(length) }]);
    expect([sum(Object.values(client.connection.drops)), client.batches.length]).toEqual([5 + 1500, batches]);
    cluster.run(100);
    expect(client.batches).toHaveLength(batches + 3);
  });

  test('when twins arrive in one batch', () => {
    const cluster = new TestCluster();
    const client = cluster.connect();
    client.setFaults({ delayMs: 10, duplicates: 1 });
    cluster.run(1000);
    expect(new Set(client.batches.map(({ number }) => number)).size).toBe(client.batches.length);
    expect(cluster.gateway.counters.dropped('packet-replayed')).toBeGreaterThanOrEqual(29);
  });
});

test('a client that floods reliable messages is held back, loses none, and delays nobody else', () => {
  const cluster = new TestCluster();
  const [flooder, other] = [cluster.connect(), cluster.connect()];
  for (let i = 0; i < 5000; i++) flooder.connection.sendReliable(new Uint8Array(8).fill(2));
  cluster.run(1000);
  other.connection.sendReliable(Uint8Array.of(1));
  cluster.run(100);
  expect(messagesAtZone(cluster, 2)).toHaveLength(1);
  expect(messagesAtZone(cluster, 1).length).toBeLessThan(2500);
  cluster.run(10_000);
  expect(messagesAtZone(cluster, 1)).toHaveLength(5000);
});

describe('each side learns why a connection ended, once', () => {
  test.each<[DisconnectReason, DisconnectReason]>([
    ['left', 'left'],
    ['schema-mismatch', 'schema-mismatch'],
    ['protocol-error', 'protocol-error'],
    ['kicked', 'left'],
  ])('the client closes with %s, and the zone hears %s', (given, heard) => {
    const cluster = new TestCluster();
    const client = cluster.connect();
    client.connection.close(given);
    client.connection.close();
    cluster.run(100);
    expect([client.reasons, reasonsAtZone(cluster)]).toEqual([[given], [heard]]);
    expect(cluster.gateway.core.gauges()).toMatchObject({ connections: 0, assigned_viewers: 0 });
  });

  test('the client closes between its response and the answer', () => {
    const cluster = new TestCluster();
    const client = cluster.addClient();
    cluster.run(40);
    expect(client.connection.state).toBe('connecting');
    client.connection.close();
    cluster.run(100);
    const left = cluster.gateway.counters.total('disconnects_left');
    expect([client.connects, client.reasons, left, cluster.zone.events]).toEqual([0, ['left'], 1, []]);
  });

  test.each<DisconnectReason>(['kicked', 'replaced', 'server-full', 'server-error', 'schema-mismatch'])(
    'the zone closes with %s, and the datagrams come in any order',
    (reason) => {
      const cluster = new TestCluster();
      const client = cluster.connect();
      client.down.faults = { delayMs: 10, jitterMs: 100 };
      cluster.zone.send({ connection: 1, close: { reason: reasonCode(reason), detail: 'because' } });
      cluster.run(1000);
      expect([client.disconnects, reasonsAtZone(cluster)]).toEqual([[{ reason, detail: 'because' }], []]);
    },
  );

  test('only a disconnect packet gets through', () => {
    const cluster = new TestCluster();
    const client = cluster.connect();
    client.down.faults = CUT;
    cluster.gateway.core.shutdown(cluster.nowMs);
    client.receive(client.sentTo.filter(({ bytes }) => (bytes[0] & 0xf) === PacketType.disconnect));
    cluster.run(300);
    expect(client.reasons).toEqual(['session-lost']);
  });

  test("silence for the policy's time, and no less", () => {
    const cluster = new TestCluster();
    const client = cluster.connect(cluster.mint({ timeoutSeconds: 2 }));
    client.setFaults(CUT);
    cluster.run(4900);
    client.setFaults(CLEAN);
    cluster.run(500);
    expect(client.reasons).toEqual([]);
    client.setFaults(CUT);
    cluster.run(5100);
    expect([client.reasons, reasonsAtZone(cluster)]).toEqual([['timed-out'], ['timed-out']]);
  });

  test('the same client id connects again', () => {
    const cluster = new TestCluster();
    const [first, second] = [1, 2].map(() => cluster.connect(cluster.mint({ clientId: 7n })));
    expect([first.reasons, second.reasons, reasonsAtZone(cluster)]).toEqual([['replaced'], [], ['replaced']]);
  });

  test("another client gets its address, which leaves the first one's session to be resumed", () => {
    const cluster = new TestCluster();
    const crashed = cluster.connect();
    crashed.setFaults(CUT);
    const restarted = cluster.connect(cluster.mint(), crashed.address.port);
    cluster.run(6000);
    expect([restarted.connection.state, reasonsAtZone(cluster)]).toEqual(['connected', ['superseded']]);
  });

  test('the gateway shuts down', () => {
    const cluster = new TestCluster();
    const client = cluster.connect();
    const joining = cluster.addClient();
    cluster.run(15);
    cluster.gateway.core.shutdown(cluster.nowMs);
    cluster.stalled.add(cluster.gateway);
    cluster.run(100);
    expect([client.reasons, reasonsAtZone(cluster)]).toEqual([['server-shutdown'], ['server-shutdown']]);
    expect([joining.reasons, cluster.aoi.viewers.size, cluster.gateway.core.ready]).toEqual([['denied'], 0, false]);
  });

  test("the zone sends more than the client's link can take", () => {
    const cluster = new TestCluster();
    const client = cluster.connect();
    const data = { bytes: new Uint8Array(MAX_MESSAGE_BYTES), unordered: false };
    for (let i = 0; i < 9; i++) cluster.zone.send({ connection: 1, data });
    cluster.run(500);
    expect([client.reasons, reasonsAtZone(cluster)]).toEqual([['backlog'], ['backlog']]);
  });

  test('the client queues more than its limit', () => {
    const cluster = new TestCluster();
    const client = cluster.connect();
    for (let i = 0; i < 9; i++) client.connection.sendReliable(new Uint8Array(MAX_MESSAGE_BYTES).fill(2));
    cluster.run(100);
    expect([client.reasons, reasonsAtZone(cluster)]).toEqual([['backlog'], ['backlog']]);
  });

  test('the zone sends a message over the limit', () => {
    const cluster = new TestCluster();
    const client = cluster.connect();
    cluster.zone.send({ connection: 1, data: { bytes: new Uint8Array(MAX_RELIABLE_BYTES + 1), unordered: false } });
    cluster.run(200);
    expect([client.reasons, reasonsAtZone(cluster)]).toEqual([['server-error'], ['server-error']]);
  });

  test('the client floods datagrams', () => {
    const cluster = new TestCluster();
    const [flooder, other] = [cluster.connect(), cluster.connect()];
    cluster.run(1000, () => {
      for (let i = 0; i < 5; i++) flooder.connection.send(new Uint8Array(1), 1, cluster.nowMs);
    });
    expect([flooder.reasons, other.reasons, reasonsAtZone(cluster)]).toEqual([['flooding'], [], ['flooding']]);
    expect(cluster.gateway.counters.dropped('packet-rate')).toBeGreaterThan(2000);
  });
});

test("a connection that takes over an ended one's slot starts afresh", () => {
  const take = vi.spyOn(Slab.prototype, 'take');
  onTestFinished(() => take.mockRestore());
  const cluster = new TestCluster();
  for (let i = 0; i < 4; i++) {
    const client = cluster.connect();
    expect([client.reasons, client.batches[0].number]).toEqual([[], 0]);
    client.connection.close();
    cluster.run(10);
  }
  expect(take.mock.contexts.map((slab) => slab instanceof Slab && slab.size)).toEqual(Array(8).fill(1));
  expect(cluster.gateway.counters.dropped('packet-replayed')).toBe(0);
});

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
