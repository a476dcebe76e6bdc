import { BusCodec, PRESENCE_SUBJECT, type GatewayBeacon } from '@fraynet/bus';
import { formatAddress, readToken, reasonCode } from '@fraynet/transport';
import { describe, expect, test, vi } from 'vitest';
import { WHOLE_BUDGET } from './testing/fake-aoi.ts';
import { fail } from './testing/fake-zone.ts';
import { TestCluster } from './testing/test-cluster.ts';

test('a gateway announces its addresses and its load ten times a second, and at once when it drains', () => {
  const cluster = new TestCluster({ maxConnections: 5 });
  cluster.connect();
  const put = vi.spyOn(cluster.bus, 'put');
  cluster.run(1000);
  cluster.gateway.core.drain(cluster.nowMs);
  const beacons: GatewayBeacon[] = [];
  const bus = new BusCodec('listener', { publish: fail, drop: fail });
  for (const [{ subject, bytes }] of put.mock.calls)
    if (subject === PRESENCE_SUBJECT)
      bus.receive(bytes, ({ gatewayBeacon }) => gatewayBeacon && beacons.push(gatewayBeacon));
  expect(beacons.map(({ isOpen }) => isOpen)).toEqual([...Array(10).fill(true), false]);
  expect(beacons[0]).toMatchObject({ addresses: ['192.0.2.1:7777'], connections: 1, maxConnections: 5, tickHz: 30 });
});

describe('with a second key', () => {
  const secondKey = new Uint8Array(32).fill(7);

  test('tokens under either are accepted, and those under a third are not', () => {
    const cluster = new TestCluster({ secondKey });
    const keys = [cluster.privateKey, secondKey, new Uint8Array(32).fill(8)];
    const clients = keys.map((privateKey) => cluster.connect(cluster.mint({ privateKey })));
    expect(clients.map(({ connects }) => connects)).toEqual([1, 1, 0]);
    expect(cluster.gateway.counters.dropped('token-forged')).toBeGreaterThan(0);
  });

  test('spares are minted under the first, so they outlast the rotation', () => {
    const cluster = new TestCluster({ secondKey });
    const client = cluster.connect(cluster.mint({ privateKey: secondKey }));
    cluster.startGateway('192.0.2.1:7777', { secondKey: undefined });
    cluster.run(200);
    expect(cluster.connect(client.notices[0].spares[0]).connects).toBe(1);
  });

  test('one of the wrong length is refused', () => {
    expect(() => new TestCluster({ secondKey: new Uint8Array(31) })).toThrow('31 bytes; it needs 32');
  });
});

describe('a live setting', () => {
  test('changes the budget of those who are connected, which goes back when it is unset', () => {
    const cluster = new TestCluster();
    cluster.aoi.plan = WHOLE_BUDGET;
    const client = cluster.connect(cluster.mint({ account: 'ada' }));
    for (const [settings, budgetKbit] of [
      [{ budgetKbit: 64 }, 64],
      [{ budgetKbit: 1000 }, 1000],
      [{}, 256],
    ]) {
      cluster.gateway.core.configure(settings);
      cluster.run(1000);
      client.sentTo.length = 0;
      cluster.run(1000);
      const kbit = client.sentTo.reduce((sum, { bytes }) => sum + 28 + bytes.length, 0) / 125;
      expect(kbit / budgetKbit).toBeGreaterThan(0.9);
      expect(kbit / budgetKbit).toBeLessThanOrEqual(1);
      expect(cluster.gateway.core.playerFacts('ada')).toMatchObject({ budgetKbit, aoi: cluster.aoi.id });
    }
  });

  test('limits new connections, and ends none', () => {
    const cluster = new TestCluster({ maxConnections: 3 });
    const connectWith = (settings: object) => {
      cluster.gateway.core.configure(settings);
      return cluster.connect();
    };
    const clients = [{}, {}, { maxConnections: 1 }, {}, {}, { maxConnections: 4 }].map(connectWith);
    expect(clients.map(({ reasons }) => reasons.join())).toEqual(['', '', 'denied', '', 'denied', '']);
  });
});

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

test('a drain tells clients to move, denies logins and resumes, and is over once the zone has the last client elsewhere', () => {
  const { cluster, other, client } = twoGateways();
  const { core } = cluster.gateway;
  const [spareForHere] = client.notices[0].spares;
  core.drain(cluster.nowMs);
  const denied = [cluster.addClient(), cluster.addClient(spareForHere)];
  cluster.run(300);
  const { shouldMove, spares } = client.notices.at(-1)!;
  expect([shouldMove, spares.map((token) => formatAddress(readToken(token).addresses[0]))]).toEqual([true, [OTHER]]);
  expect(denied.map(({ reasons }) => reasons)).toEqual([['denied'], ['denied']]);

  const moved = cluster.connect(spares[0]);
  expect([moved.connects, other.core.gauges().connections, client.reasons, core.isDrained]).toEqual([1, 1, [], false]);
  cluster.zone.send({ connection: 1, close: { reason: reasonCode('superseded'), detail: '' } });
  cluster.run(100);
  expect([core.isDrained, cluster.zone.events.filter(({ close }) => close)]).toEqual([true, []]);
});

test('a drain tells a client that stays again and again, and ends its session after 20 s', () => {
  const { cluster, client } = twoGateways();
  const { core } = cluster.gateway;
  core.drain(cluster.nowMs);
  cluster.run(19_900, undefined, 10);
  expect(client.notices.filter(({ shouldMove }) => shouldMove).length).toBeGreaterThan(5);
  expect([client.reasons, core.isDrained]).toEqual([[], false]);
  cluster.run(300);
  expect([client.reasons, core.isDrained]).toEqual([['server-shutdown'], true]);
});

test('a lone gateway ends its sessions at once', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  cluster.gateway.core.drain(cluster.nowMs);
  cluster.run(200);
  expect([client.reasons, cluster.gateway.core.isDrained]).toEqual([['server-shutdown'], true]);
  expect(cluster.zone.events.at(-1)?.close?.reason).toBe(reasonCode('server-shutdown'));
});

test('a drain waits 2 s for a zone that does not confirm', () => {
  const cluster = new TestCluster();
  const { core } = cluster.gateway;
  cluster.connect();
  cluster.stalled.add(cluster.zone);
  core.drain(cluster.nowMs);
  cluster.run(1900);
  expect(core.isDrained).toBe(false);
  cluster.run(200);
  expect(core.isDrained).toBe(true);
});
