import { BusCodec, PRESENCE_SUBJECT } from '@fraynet/bus';
import {
  formatAddress,
  openRequest,
  PacketType,
  parseAddress,
  portableAead,
  readToken,
  readUserData,
  reasonCode,
  requestOf,
} from '@fraynet/transport';
import { CUT } from '@fraynet/transport/testing';
import { expect, test } from 'vitest';
import { fail } from '../testing/fake-zone.ts';
import type { TestClient } from '../testing/test-client.ts';
import { TestCluster } from '../testing/test-cluster.ts';

const HERE = '192.0.2.1:7777';
const OTHERS = ['192.0.2.2:7777', '192.0.2.3:7777', '192.0.2.4:7777'];

const sparesOf = ({ notices }: TestClient) => notices.at(-1)!.spares;
const gatewaysOf = (client: TestClient) =>
  sparesOf(client).map((token) => readToken(token).addresses.map(formatAddress).join());

function identityIn(token: Uint8Array, { privateKey }: TestCluster) {
  return readUserData(openRequest(requestOf(token), privateKey, portableAead)!.userData, 0n);
}

test('a client gets spares once it is in the world: its session, one generation on, for nine minutes', () => {
  const cluster = new TestCluster();
  const data = Uint8Array.of(1, 2);
  cluster.zone.regions = [3];
  cluster.zone.acceptsPlayers = false;
  cluster.run(400);
  const client = cluster.connect(cluster.mint({ account: 'ada', data, timeoutSeconds: 9 }));
  expect(client.notices).toEqual([]);
  cluster.zone.send({ connection: 1, accept: { entity: 2 ** 40 } }, 3);
  cluster.run(300);

  expect([client.notices[0].shouldMove, gatewaysOf(client)]).toEqual([false, [HERE, HERE]]);
  const { session } = cluster.zone.events[0].join!;
  for (const spare of sparesOf(client)) {
    const { createdUnixSeconds, expiresUnixSeconds, timeoutSeconds } = readToken(spare);
    expect([expiresUnixSeconds - createdUnixSeconds, timeoutSeconds]).toEqual([540, 5]);
    expect(identityIn(spare, cluster)).toEqual({
      account: 'ada',
      data,
      session,
      generation: 1,
      region: 3,
      entity: 2 ** 40,
    });
  }
});

test('spares name this gateway and two others, and clients differ in which', () => {
  const cluster = new TestCluster();
  for (const at of OTHERS) cluster.startGateway(at);
  cluster.run(300);
  const clients = OTHERS.map(() => cluster.connect());
  for (const [first, ...rest] of clients.map(gatewaysOf)) {
    expect([first, OTHERS.filter((at) => rest.includes(at)).length]).toEqual([HERE, 2]);
  }
  expect(clients.map((client) => gatewaysOf(client)[1]).sort()).toEqual(OTHERS);
});

test('spares are replaced when there is a better gateway to name, and not merely because one has gone', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  const second = cluster.startGateway(OTHERS[0]);
  cluster.run(1500);
  expect(gatewaysOf(client)).toEqual([HERE, OTHERS[0]]);
  cluster.stalled.add(second);
  cluster.run(2500);
  expect(client.notices).toHaveLength(2);
  cluster.startGateway(OTHERS[1]);
  cluster.run(1500);
  expect(gatewaysOf(client)).toEqual([HERE, OTHERS[1]]);
});

test('spares are renewed every four minutes', () => {
  const cluster = new TestCluster({ tickHz: 5, sendHz: 5 });
  const client = cluster.connect();
  client.inputHz = 0;
  cluster.run(239_000, undefined, 200);
  expect(client.notices).toHaveLength(1);
  cluster.run(4000, undefined, 200);
  const [first, second] = client.notices.map(({ spares }) => readToken(spares[0]).expiresUnixSeconds);
  expect([client.notices.length, Math.round((second - first) / 10)]).toEqual([2, 24]);
});

test('a player who comes back as another entity gets new spares and a new view', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  for (const entity of [101, 777]) cluster.zone.send({ connection: 1, accept: { entity } });
  cluster.run(300);
  expect(client.notices.map(({ spares }) => identityIn(spares[0], cluster)?.entity)).toEqual([101, 777]);
  expect(cluster.aoi.viewer(1).report).toMatchObject({ entity: 777, view: 1 });
});

test('a resume reaches its region only once the client uses it, and gets spares of the next generation', () => {
  const cluster = new TestCluster();
  const first = cluster.connect();
  const [unused, used] = sparesOf(first).map((spare) => cluster.addClient(spare));
  unused.inputHz = used.inputHz = 0;
  cluster.run(300);
  expect([unused.connects, used.connects, cluster.zone.events.length]).toEqual([1, 1, 1]);
  unused.connection.close();
  used.inputHz = 30;
  cluster.run(300);
  const { session } = cluster.zone.events[0].join!;
  expect(cluster.zone.events.slice(1)).toMatchObject([{ join: { session, generation: 1, isResume: true } }]);
  expect(identityIn(sparesOf(used)[0], cluster)).toMatchObject({ session, generation: 2 });
});

test('a resume from the same address supersedes the old connection, which is sent no reason for its end', () => {
  const cluster = new TestCluster();
  const first = cluster.connect();
  first.setFaults(CUT);
  const second = cluster.connect(sparesOf(first)[0], first.address.port);
  const closes = cluster.zone.events.flatMap(({ connection, close }) => (close ? [connection, close.reason] : []));
  expect([closes, second.connection.state]).toEqual([[1, reasonCode('superseded')], 'connected']);
  expect(second.sentTo.filter(({ bytes }) => (bytes[0] & 0xf) === PacketType.disconnect)).toEqual([]);
});

test('while no zone is heard, a login is denied and a resume waits', () => {
  const cluster = new TestCluster();
  const [spare] = sparesOf(cluster.connect());
  cluster.stalled.add(cluster.zone);
  cluster.run(1100);
  const [login, resume] = [cluster.connect(), cluster.connect(spare)];
  cluster.stalled.delete(cluster.zone);
  cluster.run(500);
  expect([login.reasons, resume.reasons, resume.notices.length]).toEqual([['denied'], [], 1]);
});

test('a gateway that has yet to hear a zone neither denies nor claims a spare, and takes it once it has', () => {
  const cluster = new TestCluster();
  const [spare] = sparesOf(cluster.connect());
  cluster.stalled.add(cluster.zone);
  const { counters } = cluster.startGateway(HERE);
  const resume = cluster.connect(spare);
  cluster.run(300);
  expect([resume.connects, resume.reasons, counters.dropped('resume-early') > 0]).toEqual([0, [], true]);
  cluster.stalled.delete(cluster.zone);
  cluster.run(500);
  expect([resume.connects, resume.reasons]).toEqual([1, []]);
});

test('a gateway that announces an unreadable address is counted, and not named', () => {
  const cluster = new TestCluster();
  const bus = new BusCodec('other', { publish: cluster.publish, drop: fail });
  bus.publish(PRESENCE_SUBJECT, { gatewayBeacon: { addresses: ['nowhere'], isOpen: true } });
  expect([gatewaysOf(cluster.connect()), cluster.gateway.counters.dropped('bus-malformed')]).toEqual([[HERE, HERE], 1]);
});

test('of a gateway with more addresses than a token holds, spares name the first 32', () => {
  const cluster = new TestCluster();
  const advertise = Array.from({ length: 33 }, (_, i) => parseAddress(`192.0.2.2:${7777 + i}`));
  const { address } = cluster.startGateway(OTHERS[0], { advertise });
  cluster.run(200);
  const clients = [cluster.connect(), cluster.connect(cluster.mint({ addresses: [address] }))];
  cluster.run(200);
  const counts = clients.map((client) => sparesOf(client).map((token) => readToken(token).addresses.length));
  expect(counts).toEqual([
    [1, 32],
    [32, 1],
  ]);
});
