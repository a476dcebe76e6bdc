import { BusCodec, ChannelServer, PRESENCE_SUBJECT, processSubject, type GatewayLink } from '@fraynet/bus';
import { readChannelMessage, writeChannelMessage } from '@fraynet/transport';
import { expect, test } from 'vitest';
import { fail } from '../testing/fake-zone.ts';
import type { TestClient } from '../testing/test-client.ts';
import { TestCluster } from '../testing/test-cluster.ts';

type Session = { link: GatewayLink<Session>; connection: number };

/** A service that offers a channel, and answers each reliable message with its own id and that message. */
function echoService(cluster: TestCluster, id: string, channel: number) {
  const bus = new BusCodec(id, { publish: cluster.publish, drop: fail });
  const [sessions, unreliable, ends]: [Session[], string[], unknown[]] = [[], [], []];
  const server = new ChannelServer<Session>(bus, {
    onJoin(link, connection) {
      sessions.push({ link, connection });
      link.sessions.set(connection, sessions.at(-1)!);
    },
    onData({ link, connection }, bytes) {
      link.stream.push({ connection, data: { bytes: Buffer.from(`${id} ${Buffer.from(bytes)}`), unordered: false } });
    },
    onUnreliable: (_session, bytes) => unreliable.push(String(Buffer.from(bytes))),
    onEnd: (_session, reason) => ends.push(reason),
  });
  const service = {
    ...{ id, server, sessions, unreliable, ends, isOpen: true },
    receive(bytes: Uint8Array, nowMs: number): void {
      bus.receive(bytes, ({ sender, channelTraffic }) => server.receive(sender, channelTraffic!, nowMs));
    },
    update(nowMs: number): void {
      if (nowMs % 100 === 0) bus.publish(PRESENCE_SUBJECT, { channelOffer: { channel, isOpen: service.isOpen } });
      if (nowMs % 30 === 0) server.publish(nowMs);
    },
  };
  cluster.services.push(service);
  return service;
}

function say(cluster: TestCluster, client: TestClient, channel: number, text: string): void {
  client.connection.sendReliable(writeChannelMessage({ channel, bytes: Buffer.from(text) }));
  cluster.run(300);
}

/** All that has come on channels since the last call. */
function heard({ messages }: TestClient): string[] {
  const read = messages.splice(0).flatMap((bytes) => readChannelMessage(bytes) ?? []);
  return read.map(({ channel, bytes }) => `${channel}: ${Buffer.from(bytes)}`);
}

test('each channel leads to the service that offers it, and each service is told when the client leaves', () => {
  const cluster = new TestCluster();
  const [chat, shop] = [echoService(cluster, 'chat', 0), echoService(cluster, 'shop', 200)];
  const client = cluster.connect();
  for (const channel of [200, 0, 201]) say(cluster, client, channel, 'hello');
  client.connection.sendOnChannel({ channel: 200, bytes: Buffer.from('browse') }, cluster.nowMs);
  cluster.run(200);
  expect(heard(client)).toEqual(['200: shop hello', '0: chat hello']);
  expect([chat.unreliable, shop.unreliable, cluster.gateway.counters.dropped('no-lobby')]).toEqual([[], ['browse'], 1]);

  cluster.gateway.core.shutdown(cluster.nowMs);
  cluster.run(100);
  expect([chat.ends, shop.ends]).toEqual([['server-shutdown'], ['server-shutdown']]);
});

test.each<[string, (cluster: TestCluster, service: ReturnType<typeof echoService>) => unknown]>([
  ['closes', (_cluster, service) => (service.isOpen = false)],
  ['falls silent', (cluster, service) => cluster.stalled.add(service)],
  ['has lost its stream', (_cluster, service) => service.server.forgetAll()],
])('when a service %s, its client is told on that channel alone, and can start again', (_name, disturb) => {
  const cluster = new TestCluster();
  const first = echoService(cluster, 'shop-1', 200);
  echoService(cluster, 'chat', 0);
  const client = cluster.connect();
  for (const channel of [0, 200]) say(cluster, client, channel, 'hello');
  heard(client);
  echoService(cluster, 'shop-2', 200);
  disturb(cluster, first);
  cluster.run(1300);
  say(cluster, client, 200, 'again');
  expect(heard(client)).toEqual(['200: ', expect.stringMatching(/^200: shop-\d again$/)]);
});

test('a gateway that stalls as it opens a stream, until the service gives it up, reaches that service again', () => {
  const cluster = new TestCluster();
  const service = echoService(cluster, 'shop', 200);
  const client = cluster.connect(cluster.mint({ timeoutSeconds: -1 }));
  client.connection.sendReliable(writeChannelMessage({ channel: 200, bytes: Buffer.from('hello') }));
  while (service.sessions.length === 0) cluster.run(1);
  cluster.stalled.add(cluster.gateway);
  cluster.run(5100);
  // Its timer fires before it reads the answers that have waited.
  cluster.gateway.core.update(cluster.nowMs);
  cluster.stalled.clear();
  cluster.run(300);
  say(cluster, client, 200, 'again');
  expect(heard(client)).toEqual(['200: shop hello', '200: ', '200: shop again']);
});

test("a group's host reaches a peer at another gateway with no service in the way, and nobody else may", () => {
  const cluster = new TestCluster();
  const gateways = [cluster.gateway, cluster.startGateway('192.0.2.2:7777')];
  const service = echoService(cluster, 'rooms', 0);
  cluster.run(200);
  const clients = gateways.map(({ address }) => cluster.connect(cluster.mint({ addresses: [address] })));
  for (const client of clients) say(cluster, client, 0, 'hello');
  service.sessions.forEach(({ link, connection }, slot) => {
    const other = service.sessions[1 - slot];
    const peers = [{ slot: 1 - slot, gateway: other.link.gateway, connection: other.connection }];
    link.stream.push({ connection, peerGroup: { id: 'duel', slot, isHost: slot === 0, peers, promoted: [] } });
  });
  cluster.run(200);
  cluster.stalled.add(service);
  const misnumbered = { group: 'duel', slot: 127, connections: [1], bytes: Buffer.from('x'), isReliable: true };
  const otherGateway = new BusCodec('gateway-9', { publish: cluster.publish, drop: fail });
  otherGateway.publish(processSubject(gateways[1].id), { peerTraffic: { messages: [misnumbered] } });
  clients.forEach(heard);
  say(cluster, clients[0], 2, 'state');
  say(cluster, clients[1], 1, 'state');
  expect([clients.map(heard), gateways[1].counters.dropped('peer-state-refused')]).toEqual([[[], ['1: state']], 1]);
});
