import { parseAddress, requestOf } from '@fraynet/transport';
import { expect, test } from 'vitest';
import { TestCluster } from '../testing/test-cluster.ts';
import { MAX_SOURCES, SourceLimiter } from './request-screen.ts';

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

const RATE = { perMs: 0.02, burst: 20 };

function passed(limiter: SourceLimiter, source: number, nowMs: number): number {
  return Array.from({ length: 100 }).filter(() => limiter.take(source, nowMs)).length;
}

test('a source gets its burst, then its rate, and saves up no more than the burst', () => {
  const limiter = new SourceLimiter(RATE);
  expect([0, 49, 500, 60_000].map((nowMs) => passed(limiter, 0, nowMs))).toEqual([20, 0, 10, 20]);
});

test('a source is not limited for what another has sent, even one with the same place', () => {
  const limiter = new SourceLimiter(RATE);
  expect([7, 8, 7 + MAX_SOURCES].map((source) => passed(limiter, source, 0))).toEqual([20, 20, 20]);
});
