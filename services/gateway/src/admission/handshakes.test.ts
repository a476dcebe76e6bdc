import {
  bodyEnd,
  bodyStart,
  finishPacket,
  PacketBatch,
  PacketType,
  parseAddress,
  portableAead,
  portableCipher,
  readToken,
  requestOf,
  writeHeader,
  writeToken,
  type MintOptions,
} from '@fraynet/transport';
import { batchOf, CUT, TERRIBLE } from '@fraynet/transport/testing';
import { describe, expect, test } from 'vitest';
import type { TestClient } from '../testing/test-client.ts';
import { TestCluster } from '../testing/test-cluster.ts';
import { MAX_HANDSHAKES } from './handshakes.ts';

const STRANGER = parseAddress('203.0.113.9:9');

function expectIgnored(cluster: TestCluster, token: Uint8Array, port?: number): void {
  const client = cluster.addClient(token, port);
  cluster.run(5100);
  expect([client.connects, client.sentTo, client.disconnects.length]).toEqual([0, [], 1]);
}

function sequencesTo(client: TestClient): bigint[] {
  return client.sentTo.map(({ bytes }) =>
    bytes.subarray(1, 1 + (bytes[0] >> 4)).reduceRight((sum, byte) => (sum << 8n) + BigInt(byte), 0n),
  );
}

test('a client connects, and the zone learns who it is', () => {
  const cluster = new TestCluster();
  const client = cluster.connect(cluster.mint({ account: 'åda', data: Uint8Array.of(1, 2) }));
  const [{ join }] = cluster.zone.events;
  expect([client.connection.state, client.connects]).toEqual(['connected', 1]);
  expect([join?.account, join?.generation, ...(join?.data ?? [])]).toEqual(['åda', 0, 1, 2]);
  expect(client.connection.rttMs).toBeCloseTo(20, -0.5);
});

test('each login starts a session of its own, whatever its token says', () => {
  const cluster = new TestCluster();
  const resumes = { session: '00000000000000ff', generation: 0, region: 0, entity: 5 };
  for (let i = 0; i < 2; i++) cluster.connect(cluster.mint({ account: 'ada', resumes }));
  const sessions = cluster.zone.events.map(({ join }) => join?.session);
  expect(sessions).toEqual(Array(2).fill(expect.stringMatching(/^[0-9a-f]{16}$/)));
  expect(new Set([...sessions, resumes.session]).size).toBe(3);
});

test("a client with another library's token that only sends keep-alives stays connected", () => {
  const cluster = new TestCluster();
  const fields = { ...readToken(cluster.mint()), clientId: 42n, userData: cluster.random.bytes(256) };
  const client = cluster.addClient(writeToken(fields, cluster.random.bytes(24), cluster.privateKey, portableAead));
  client.inputHz = 0;
  cluster.run(1000);
  // It has acked its spare tokens by now.
  client.sent.length = 0;
  cluster.run(19_000);
  expect(new Set(client.sent.map(({ bytes }) => bytes[0] & 0xf))).toEqual(new Set([PacketType.keepAlive]));
  expect(client.connection.state).toBe('connected');
  expect(cluster.zone.events.map(({ join }) => join?.account)).toEqual(['42']);
});

test('clients connect once each over a terrible link, with no nonce repeated and no reply above its request', () => {
  const cluster = new TestCluster();
  const clients = Array.from({ length: 20 }, () => cluster.addClient());
  for (const client of clients) client.setFaults(TERRIBLE);
  cluster.run(4000);
  expect(cluster.zone.events).toHaveLength(20);
  for (const client of clients) {
    const challenges = client.sentTo.filter(({ bytes }) => (bytes[0] & 0xf) === PacketType.challenge);
    expect(client.connection.state).toBe('connected');
    expect(new Set(sequencesTo(client)).size).toBe(client.sentTo.length);
    expect(sequencesTo(client).filter((sequence) => sequence >= 2n ** 63n)).toHaveLength(challenges.length);
    expect(challenges[0].bytes.length).toBeLessThan(client.sent[0].bytes.length);
  }
});

describe('a token that has been used gets no connection', () => {
  test('while its connection lasts', () => {
    const cluster = new TestCluster();
    const token = cluster.mint();
    const first = cluster.connect(token);
    expectIgnored(cluster, token);
    expect(first.connection.state).toBe('connected');
  });

  test('after a disconnect, even from the same address', () => {
    const cluster = new TestCluster();
    const token = cluster.mint();
    const first = cluster.connect(token);
    first.connection.close();
    cluster.run(100);
    expectIgnored(cluster, token, first.address.port);
    expect(cluster.gateway.counters.dropped('token-used')).toBeGreaterThan(0);
  });

  test('by replaying the whole handshake', () => {
    const cluster = new TestCluster();
    const first = cluster.connect();
    first.connection.close();
    cluster.run(100);
    const replies = first.sentTo.length;
    cluster.run(first.sent.length * 10, (ms) => ms % 10 === 0 && cluster.inject([first.sent[ms / 10]]));
    expect([cluster.gateway.counters.total('connects'), first.sentTo.length]).toEqual([1, replies]);
  });

  test('after a restart', () => {
    const cluster = new TestCluster();
    const token = cluster.mint();
    const first = cluster.connect(token);
    const restarted = cluster.startGateway('192.0.2.1:7777');
    cluster.run(200);
    expectIgnored(cluster, token, first.address.port);
    expect(restarted.counters.dropped('token-used')).toBeGreaterThan(0);
  });

  test('at a second gateway, even in the same millisecond', () => {
    const cluster = new TestCluster();
    const second = cluster.startGateway('[2001:db8::2]:7777');
    cluster.run(200);
    const token = cluster.mint({ addresses: [second.address, cluster.gateway.address] });
    const client = cluster.addClient(token);
    cluster.run(10);
    second.core.receiveDatagrams(batchOf([{ from: STRANGER, bytes: requestOf(token) }]), cluster.nowMs + 1);
    cluster.run(1000);
    expect([second.counters.total('datagrams_sent'), client.sentTo.length]).toEqual([1, 0]);
    expect(cluster.gateway.counters.dropped('token-used')).toBeGreaterThan(0);
  });
});

test.each<[string, (cluster: TestCluster) => Partial<MintOptions>]>([
  ['token-expired', ({ unixSeconds }) => ({ nowUnixSeconds: unixSeconds - 60 })],
  ['token-too-long-lived', ({ unixSeconds }) => ({ nowUnixSeconds: unixSeconds + 3600 })],
  ['token-forged', ({ random }) => ({ privateKey: random.bytes(32) })],
  ['token-wrong-protocol', () => ({ protocolId: 1n })],
])('a request that is dropped as %s gets no answer and no claim', (reason, options) => {
  const cluster = new TestCluster();
  expectIgnored(cluster, cluster.mint(options(cluster)));
  expect([[...cluster.gateway.counters.drops.keys()], cluster.claims.size]).toEqual([[reason], 0]);
});

test('a token for another address is counted each time, and logged once with both addresses', () => {
  const cluster = new TestCluster();
  const bytes = requestOf(cluster.mint({ addresses: [parseAddress('203.0.113.5:7777')] }));
  cluster.inject([1, 2, 3].map(() => ({ from: STRANGER, bytes })));
  expect(cluster.gateway.counters.dropped('token-wrong-address')).toBe(3);
  expect(cluster.gateway.logLines.filter((line) => /203\.0\.113\.5:7777.*192\.0\.2\.1:7777/.test(line))).toHaveLength(
    1,
  );
});

test('a full gateway denies without claiming, so the token works at its next address', () => {
  const cluster = new TestCluster({ maxConnections: 1 });
  const second = cluster.startGateway('192.0.2.2:7777');
  cluster.connect();
  const addresses = [cluster.gateway.address, second.address];
  const [lucky, late] = [1, 2].map(() => cluster.connect(cluster.mint({ addresses })));
  expect([lucky.connection.state, second.counters.total('connects')]).toEqual(['connected', 1]);
  expect([late.reasons, cluster.claims.size]).toEqual([['denied'], 2]);
  expect(new Set(sequencesTo(late)).size).toBe(2);
});

test('a gateway that hears no zone denies', () => {
  const cluster = new TestCluster();
  cluster.stalled.add(cluster.zone);
  cluster.run(1100);
  expect([cluster.gateway.core.ready, cluster.connect().reasons, cluster.claims.size]).toEqual([false, ['denied'], 0]);
});

test('nobody is challenged while the store is away, and a retry succeeds once it is back', () => {
  const cluster = new TestCluster();
  cluster.store = 'down';
  const client = cluster.connect();
  expect(client.sentTo).toEqual([]);
  cluster.store = 'up';
  cluster.run(300);
  expect(client.connection.state).toBe('connected');
});

test('handshakes that never finish are bounded, and expire', () => {
  const cluster = new TestCluster({ maxConnections: 10_000 });
  cluster.store = 'hung';
  for (let port = 1; port <= MAX_HANDSHAKES + 5; port++) {
    cluster.inject([{ from: { ...STRANGER, port }, bytes: requestOf(cluster.mint()) }]);
    if (port % 1000 === 0) cluster.run(100);
  }
  expect(cluster.gateway.core.gauges().handshakes).toBe(MAX_HANDSHAKES);
  expect(cluster.gateway.counters.total('handshakes_denied')).toBe(5);
  cluster.run(10_100);
  expect(cluster.gateway.core.gauges().handshakes).toBe(0);
});

test('of two tokens from one address the later is admitted, though the store answers for the earlier last', () => {
  const cluster = new TestCluster();
  const client = cluster.addClient(cluster.mint());
  cluster.answers.faults = { delayMs: 40 };
  cluster.inject([{ from: client.address, bytes: requestOf(cluster.mint()) }]);
  cluster.answers.faults = { delayMs: 1 };
  client.down.faults = { delayMs: 50 };
  cluster.run(500);
  expect([client.connects, cluster.gateway.core.gauges().handshakes]).toEqual([1, 0]);
});

test('a challenge from one handshake does not complete another, so an address cannot be forged', () => {
  const cluster = new TestCluster();
  const [own, forged] = [cluster.mint(), cluster.mint()];
  const cipher = portableCipher(readToken(own).protocolId);
  const client = cluster.addClient(own);
  client.down.faults = CUT;
  cluster.inject([{ from: STRANGER, bytes: requestOf(forged) }]);
  cluster.run(50);

  const challenge = batchOf([client.sentTo[0]]);
  challenge.setKey(0, readToken(own).serverToClientKey);
  cipher.open(challenge);
  const body = challenge.bytes.subarray(bodyStart(challenge, 0), bodyEnd(challenge, 0));
  const response = new PacketBatch(1);
  const at = writeHeader(response, response.add(0), PacketType.response, 0, 0);
  response.bytes.set(body, at);
  finishPacket(response, 0, at + body.length, readToken(forged).clientToServerKey);
  cipher.seal(response);
  cluster.inject([{ from: STRANGER, bytes: response.datagram(0) }]);

  expect([cluster.gateway.counters.dropped('packet-forged'), cluster.gateway.core.gauges().connections]).toEqual([
    1, 0,
  ]);
});

test('1,000 clients join from one IP address while another of its ports sends forged requests', () => {
  const cluster = new TestCluster();
  const junk = {
    from: parseAddress('198.51.100.1:9'),
    bytes: requestOf(cluster.mint({ privateKey: new Uint8Array(32) })),
  };
  cluster.run(400, (ms) => {
    for (let i = 0; i < 5 && ms < 200; i++) cluster.addClient().inputHz = 0;
    cluster.inject(Array.from({ length: 20 }, () => junk));
  });
  expect(cluster.gateway.core.gauges().connections).toBe(1000);
  expect(cluster.gateway.counters.dropped('token-forged')).toBeLessThan(30);
  expect(cluster.gateway.counters.dropped('request-rate')).toBeGreaterThan(7900);
});

// Which tokens a gateway takes once the store's claims have begun anew.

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
