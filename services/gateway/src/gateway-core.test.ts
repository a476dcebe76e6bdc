import { BusCodec, PRESENCE_SUBJECT, type GatewayBeacon } from '@fraynet/bus';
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
