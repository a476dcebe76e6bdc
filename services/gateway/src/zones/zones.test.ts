import { BusCodec, Phase, PRESENCE_SUBJECT } from '@fraynet/bus';
import { MAX_MESSAGE_BYTES, reasonCode } from '@fraynet/transport';
import { CUT } from '@fraynet/transport/testing';
import { expect, test } from 'vitest';
import { fail, type FakeZone } from '../testing/fake-zone.ts';
import { TestCluster } from '../testing/test-cluster.ts';
import { MAX_STREAM_BYTES } from './zones.ts';

/** How far ahead of their ticks the next second's uplinks arrive, at 50 Hz. */
function leadsMs(cluster: TestCluster): number[] {
  const { zone } = cluster;
  zone.uplinkTimesMs.length = 0;
  cluster.run(1000);
  return zone.uplinkTimesMs.map((ms) => 20 - ((ms - zone.originMs) % 20));
}

/** Each join that a zone has had, as `connection` for a login and `connection again` for a session under way. */
function joinsAt({ events }: FakeZone): string[] {
  return events.flatMap(({ connection, join }) => (join ? `${connection}${join.isResume ? ' again' : ''}` : []));
}

test.each([7, -7, 407, -5007])('one uplink comes just ahead of each tick, also after a jump of %i ms', (jumpMs) => {
  const cluster = new TestCluster({ tickHz: 50, sendHz: 50 });
  cluster.connect();
  cluster.run(5700);
  expect(leadsMs(cluster)).toEqual(new Array(50).fill(4));
  cluster.zone.originMs += jumpMs;
  cluster.run(Math.abs(jumpMs) > 100 ? 400 : 2000);
  expect(leadsMs(cluster)).toEqual(new Array(50).fill(4));
});

test('zones that have lost the timeline do not move the uplink', () => {
  const cluster = new TestCluster({ tickHz: 50, sendHz: 50 });
  cluster.connect();
  cluster.run(3000);
  cluster.zone.originMs += 5007;
  cluster.run(3000);
  expect(new Set(cluster.zone.uplinkTimesMs.map((ms) => ms % 20))).toEqual(new Set([16]));
});

test('beacons that are held up do not move the uplink', () => {
  const cluster = new TestCluster({ tickHz: 50, sendHz: 50 });
  cluster.connect();
  cluster.run(3000, (ms) => {
    if (ms % 400 < 300 && ms % 100 === 0) cluster.stalled.add(cluster.gateway);
    if (ms % 100 === 9) cluster.stalled.delete(cluster.gateway);
  });
  expect(new Set(cluster.zone.uplinkTimesMs.map((ms) => ms % 20))).toEqual(new Set([16]));
});

test("an uplink holds each connection's newest input, once, and how long it waited", () => {
  const cluster = new TestCluster({ tickHz: 50, sendHz: 50 });
  const client = cluster.addClient();
  client.inputHz = 0;
  cluster.run(200);
  for (const byte of [1, 2]) client.connection.send(Uint8Array.of(byte, 9, 9), 2, cluster.nowMs);
  cluster.run(100);
  expect(cluster.zone.inputs).toEqual([{ connection: 1, region: 0, waitedMs: 5, bytes: [2, 9] }]);
});

test("a longer input that replaces a shorter one leaves another connection's input whole", () => {
  const cluster = new TestCluster();
  const clients = [cluster.connect(), cluster.connect()];
  for (const client of clients) client.inputHz = 0;
  cluster.run(200);
  cluster.zone.inputs.length = 0;
  clients[0].connection.send(Uint8Array.of(1), 1, cluster.nowMs);
  clients[1].connection.send(Uint8Array.of(2, 2), 2, cluster.nowMs);
  cluster.run(1);
  clients[0].connection.send(Uint8Array.of(3, 3, 3), 3, cluster.nowMs);
  cluster.run(100);
  expect(cluster.zone.inputs.map(({ bytes }) => bytes)).toEqual([
    [3, 3, 3],
    [2, 2],
  ]);
});

test('a zone that has forgotten the gateway is asked for its sessions again, and new ones work', () => {
  const cluster = new TestCluster();
  const before = cluster.connect();
  cluster.zone.forgetGateways();
  cluster.run(200);
  const after = cluster.connect();
  expect([before.reasons, after.reasons]).toEqual([[], []]);
  expect(joinsAt(cluster.zone)).toEqual(['1', '1 again', '2']);
  expect(cluster.zone.events[1].join?.session).toBe(cluster.zone.events[0].join?.session);
  expect(after.batches.length).toBeGreaterThan(0);
});

test('a higher epoch takes over the sessions, and the old zone is ignored from then on', () => {
  const cluster = new TestCluster();
  const before = cluster.connect();
  const old = cluster.zone;
  cluster.zone = cluster.startZone(2);
  const after = cluster.connect();
  old.send({ connection: 2, close: { reason: 3, detail: '' } });
  cluster.run(2000);
  expect([before.reasons, after.reasons]).toEqual([[], []]);
  expect([old, cluster.zone].map(joinsAt)).toEqual([['1'], ['1 again', '2']]);
});

test('another process with the same epoch is followed only once the first is silent', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  const twin = cluster.startZone(1);
  cluster.run(2000);
  expect([client.reasons, twin.uplinkTimesMs]).toEqual([[], []]);
  cluster.stalled.add(cluster.zone);
  cluster.run(1300);
  expect([client.reasons, joinsAt(twin), cluster.gateway.core.ready]).toEqual([[], ['1 again'], true]);
});

test("a client that joins while a stream's first uplinks are lost keeps its session", () => {
  const cluster = new TestCluster();
  cluster.zone = cluster.startZone(2);
  cluster.run(1);
  cluster.bus.faults = CUT;
  const client = cluster.connect();
  cluster.bus.faults = { delayMs: 0 };
  cluster.run(500);
  expect([client.reasons, cluster.zone.events.length]).toEqual([[], 1]);
});

test('while the bus is away clients stay connected and their messages wait, in bounded memory', () => {
  const cluster = new TestCluster();
  const clients = Array.from({ length: 8 }, () => cluster.addClient());
  cluster.run(300);
  cluster.bus.faults = CUT;
  for (const { connection } of clients) {
    for (let i = 0; i < 6; i++) connection.sendReliable(new Uint8Array(MAX_MESSAGE_BYTES).fill(2));
  }
  cluster.run(14_000);
  expect(cluster.gateway.core.gauges().zone_backlog_bytes).toBeLessThan(MAX_STREAM_BYTES + 2 * MAX_MESSAGE_BYTES);
  cluster.bus.faults = { delayMs: 0 };
  cluster.run(8000);
  expect(clients.flatMap(({ reasons }) => reasons)).toEqual([]);
  expect(cluster.zone.events.filter(({ data }) => data)).toHaveLength(48);
  expect(clients[0].batches.at(-1)?.atMs).toBeGreaterThan(cluster.nowMs - 50);
});

test('garbage and impossible beacons on the bus are counted, and change nothing', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  const bus = new BusCodec('rogue', { publish: cluster.publish, drop: fail });
  const beacon = {
    regions: [{ region: 0, epoch: 9, phase: Phase.running }],
    regionCount: 1,
    tickTime: 1,
    tickHz: 30,
    sendHz: 30,
  };
  for (const fault of [{ tickHz: 0 }, { sendHz: 0 }, { sendHz: 31 }, { tickTime: NaN }]) {
    bus.publish(PRESENCE_SUBJECT, { zoneBeacon: { ...beacon, ...fault } });
  }
  for (let length = 0; length < 100; length++) cluster.publish(PRESENCE_SUBJECT, cluster.random.bytes(length));
  cluster.run(200);
  expect([cluster.gateway.counters.dropped('bus-malformed'), client.reasons]).toEqual([104, []]);
});

test('logins spread over the regions, and each zone gets one message a tick for all of its own', () => {
  const cluster = new TestCluster();
  cluster.zone.regions = [0, 1, 2];
  const zones = [cluster.zone, cluster.startZone(1, [3])];
  for (let i = 0; i < 4; i++) cluster.addClient();
  cluster.run(400);
  for (const zone of zones) zone.uplinkTimesMs.length = zone.inputs.length = 0;
  cluster.run(1000);
  expect(zones.map(({ events }) => events.map(({ region }) => region).sort())).toEqual([[0, 1, 2], [3]]);
  expect(zones.map(({ uplinkTimesMs }) => uplinkTimesMs.length)).toEqual([30, 30]);
  expect(zones.map(({ inputs }) => inputs.length)).toEqual([90, 30]);
});

test('a player who is moved is asked for at the new region, which gets all that follows; the old stream ends', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  const [old, next] = [cluster.zone, cluster.startZone(1, [2])];
  old.send({ connection: 1, moved: { region: 2, have: 17 } });
  old.send({ connection: 1, close: { reason: reasonCode('kicked'), detail: 'it is no longer mine' } });
  cluster.run(200);
  old.inputs.length = 0;
  client.connection.sendReliable(Uint8Array.of(5));
  cluster.run(2000);
  const { session } = old.events[0].join!;
  expect(next.events).toMatchObject([{ region: 2, join: { session, isResume: true, have: 17 } }, { data: {} }]);
  expect([old.events.length, old.inputs, next.inputs.at(-1)?.region]).toEqual([1, [], 2]);
  expect([client.reasons, client.notices.length, cluster.aoi.viewer(1).report.view]).toEqual([[], 1, 0]);
  old.uplinkTimesMs.length = 0;
  cluster.run(200);
  expect(old.uplinkTimesMs).toEqual([]);
});

test('a client that leaves just as it is moved is closed at the new region', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  const next = cluster.startZone(1, [1]);
  cluster.zone.send({ connection: 1, moved: { region: 1, have: 0 } });
  client.connection.close();
  cluster.run(200);
  expect(next.events).toMatchObject([{ join: { isResume: true } }, { close: { reason: reasonCode('left') } }]);
});

test('the players of a region whose checkpoint is broken are asked for elsewhere', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  const other = cluster.startZone(1, [1]);
  cluster.zone.phase = Phase.broken;
  cluster.run(300);
  expect([client.reasons, joinsAt(other)]).toEqual([[], ['1 again']]);
});

test('sessions end once their region has been silent for 15 s, and no sooner', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  cluster.stalled.add(cluster.zone);
  cluster.run(14_900);
  expect([client.reasons, cluster.gateway.core.ready]).toEqual([[], false]);
  cluster.run(200);
  expect(client.reasons).toEqual(['session-lost']);
});
