import { parseAddress, requestOf } from '@fraynet/transport';
import { expect, test } from 'vitest';
import { TestCluster } from '../testing/test-cluster.ts';

test('of forged requests from ever new addresses, 10,000 a second are opened, and a client that is shed asks again', () => {
  const cluster = new TestCluster();
  const { ip, family } = parseAddress('198.51.100.2:1');
  const bytes = requestOf(cluster.mint({ privateKey: new Uint8Array(32) }));
  let port = 0;
  const flood = (count: number): void =>
    cluster.inject(Array.from({ length: count }, () => ({ from: { ip, family, port: ++port }, bytes })));
  const { counters, core } = cluster.gateway;

  flood(1500);
  expect([counters.dropped('token-forged'), counters.dropped('request-overload')]).toEqual([1000, 500]);
  cluster.run(20, () => flood(50));
  expect([counters.dropped('token-forged'), counters.dropped('request-overload')]).toEqual([1200, 1300]);

  // Here each flood comes just ahead of the client's request, which on a network would be chance.
  const client = cluster.addClient();
  cluster.run(2, () => flood(50));
  expect([client.sent.length, core.gauges().handshakes, core.gauges().connections]).toEqual([1, 0, 0]);
  cluster.run(300);
  expect(core.gauges().connections).toBe(1);
});
