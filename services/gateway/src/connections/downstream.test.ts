import { MAX_MESSAGE_BYTES } from '@fraynet/transport';
import { describe, expect, test } from 'vitest';
import { WHOLE_BUDGET } from '../testing/fake-aoi.ts';
import type { TestClient } from '../testing/test-client.ts';
import { TestCluster, type ClusterOptions } from '../testing/test-cluster.ts';

/** A viewer in a crowd, with the record of its first moments wiped. */
function crowd(options?: ClusterOptions): { cluster: TestCluster; client: TestClient } {
  const cluster = new TestCluster(options);
  cluster.aoi.plan = WHOLE_BUDGET;
  const client = cluster.connect();
  cluster.run(700);
  client.sentTo.length = client.batches.length = 0;
  return { cluster, client };
}

/** The rate over the busiest five seconds. */
function peakKbit({ sentTo }: TestClient): number {
  let [peak, bytes, oldest] = [0, 0, 0];
  for (const datagram of sentTo) {
    bytes += 28 + datagram.bytes.length;
    while (datagram.sentMs - sentTo[oldest].sentMs > 5000) bytes -= 28 + sentTo[oldest++].bytes.length;
    peak = Math.max(peak, bytes);
  }
  return (peak * 8) / 5000;
}

function firstBatches(client: TestClient): number {
  return client.batches.filter(({ overflow }) => !overflow).length;
}

function reply(cluster: TestCluster, length: number): void {
  cluster.zone.send({ connection: 1, data: { bytes: new Uint8Array(length).fill(2), unordered: false } });
}

describe.each([
  { budgetKbit: 256, tickHz: 30, sendHz: 30 },
  { budgetKbit: 256, tickHz: 60, sendHz: 15 },
  { budgetKbit: 64, tickHz: 30, sendHz: 10 },
  { budgetKbit: 2000, tickHz: 30, sendHz: 30 },
  { budgetKbit: 512, tickHz: 120, sendHz: 120, maxDatagramBytes: 1218 },
])('at $budgetKbit kbit/s and $sendHz sends a second', (options) => {
  const { budgetKbit, sendHz, maxDatagramBytes = 1024 } = options;

  test('a crowd fills the budget, and no batch is dropped', () => {
    const { cluster, client } = crowd(options);
    cluster.run(10_000);
    expect(peakKbit(client)).toBeLessThanOrEqual(budgetKbit);
    expect(peakKbit(client)).toBeGreaterThan(0.92 * budgetKbit);
    expect([firstBatches(client), cluster.gateway.counters.drops.size]).toEqual([10 * sendHz, 0]);
  });

  test('a backlog under loss takes half, within the budget, and starves no first batch', () => {
    const { cluster, client } = crowd(options);
    const halfOfFiveSeconds = (budgetKbit * 5000) / 8 / 2;
    client.down.faults = { delayMs: 10, loss: 0.05 };
    for (let i = 0; i < 4; i++) reply(cluster, halfOfFiveSeconds / 4);
    cluster.run(4000);
    expect(client.messages.length).toBeLessThan(4);
    cluster.run(4000);
    expect(client.messages).toHaveLength(4);
    expect(peakKbit(client)).toBeLessThanOrEqual(budgetKbit);
    expect(Math.max(...client.sentTo.map(({ bytes }) => bytes.length))).toBeLessThanOrEqual(maxDatagramBytes);
    expect(cluster.gateway.counters.drops.size).toBe(0);
  });

  test('an aoi that ignores the budget cannot break it', () => {
    const { cluster, client } = crowd(options);
    cluster.aoi.plan = () => [200, ...new Array<number>(12).fill(900)];
    cluster.run(6000);
    expect(peakKbit(client)).toBeLessThanOrEqual(budgetKbit);
    expect(firstBatches(client)).toBe(6 * sendHz);
    expect(cluster.gateway.counters.dropped('batch-over-budget')).toBeGreaterThan(0);
  });
});

test('by default a crowd gets one datagram a tick, with an ack and a batch of about 993 bytes', () => {
  const { cluster, client } = crowd();
  cluster.run(5000);
  expect(client.sentTo).toHaveLength(150);
  expect(Math.max(...client.batches.map(({ length }) => length))).toBe(993);
  expect(Math.min(...client.batches.map(({ length }) => length))).toBeGreaterThanOrEqual(990);
});

test('while there are short replies, the batches leave room for them in that one datagram', () => {
  const { cluster, client } = crowd();
  reply(cluster, 16);
  cluster.run(100);
  client.sentTo.length = client.messages.length = client.batches.length = 0;
  cluster.run(5000, (ms) => ms % 100 === 0 && reply(cluster, 16));
  expect([client.sentTo.length, client.messages.length]).toEqual([150, 50]);
  expect(Math.max(...client.batches.map(({ length }) => length))).toBe(973);
  cluster.run(600);
  expect(client.batches.at(-1)?.length).toBeGreaterThanOrEqual(990);
});

test("with 60 ticks and 15 sends a second, four ticks' messages share a datagram", () => {
  const cluster = new TestCluster({ tickHz: 60, sendHz: 15 });
  const client = cluster.connect();
  client.inputHz = 60;
  client.sentTo.length = 0;
  cluster.run(4000, (ms) => ms % 16 === 0 && reply(cluster, 100));
  expect(client.sentTo).toHaveLength(60);
  expect(client.messages.length).toBeGreaterThan(245);
});

test('ticks that come late and bunched cost no batch, and keep to the budget', () => {
  const { cluster, client } = crowd();
  cluster.run(10_000, (ms) => {
    if (ms % 500 === 0) cluster.stalled.add(cluster.gateway);
    if (ms % 500 === 65) cluster.stalled.delete(cluster.gateway);
  });
  expect([firstBatches(client), cluster.gateway.counters.drops.size]).toEqual([300, 0]);
  expect(peakKbit(client)).toBeLessThanOrEqual(256);
});

test.each([
  ['are small', 30],
  ['do not flow', 0],
])('a backlog takes nearly the whole budget when batches %s', (_, inputHz) => {
  const cluster = new TestCluster();
  const client = cluster.addClient();
  client.inputHz = inputHz;
  cluster.run(300);
  reply(cluster, MAX_MESSAGE_BYTES);
  cluster.run(10_500);
  expect(client.messages.map(({ length }) => length)).toEqual([MAX_MESSAGE_BYTES]);
  expect(peakKbit(client)).toBeLessThanOrEqual(256);
});

test("a send's full datagrams have one length, so that the kernel can send them as one", () => {
  const { cluster, client } = crowd({ budgetKbit: 2000 });
  cluster.run(1000);
  const lengths = client.sentTo.filter(({ sentMs }) => sentMs === cluster.nowMs).map(({ bytes }) => bytes.length);
  expect(lengths).toHaveLength(8);
  expect(new Set(lengths.slice(0, -1)).size).toBe(1);
});

test('a viewer is sent at most 32 batches at a time', () => {
  const { cluster, client } = crowd({ budgetKbit: 20_000 });
  cluster.aoi.plan = () => new Array<number>(40).fill(10);
  cluster.run(1000);
  expect(client.sentTo).toHaveLength(30 * 32);
});

test.each([{ budgetKbit: 1 }, { maxDatagramBytes: 1219 }, { maxConnections: 0 }])('%o is refused', (options) => {
  expect(() => new TestCluster(options)).toThrow(/must be a whole number from/);
});
