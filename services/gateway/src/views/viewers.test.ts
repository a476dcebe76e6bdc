import { BatchesWriter, BusCodec, processSubject, type BatchAddress } from '@fraynet/bus';
import { CUT, TERRIBLE } from '@fraynet/transport/testing';
import { expect, test } from 'vitest';
import { WHOLE_BUDGET } from '../testing/fake-aoi.ts';
import { fail } from '../testing/fake-zone.ts';
import { TestCluster } from '../testing/test-cluster.ts';

test('a connection becomes a viewer once the zone has accepted it and it has sent an input', () => {
  const cluster = new TestCluster();
  cluster.addClient().inputHz = 0;
  cluster.run(300);
  cluster.zone.acceptsPlayers = false;
  cluster.connect();
  expect(cluster.aoi.reportTimesMs).toEqual([]);
  cluster.clients[0].inputHz = 30;
  cluster.zone.send({ connection: 2, accept: { entity: 2 ** 40 } });
  cluster.run(100);
  expect([...cluster.aoi.viewers.values()].map(({ report }) => report.entity)).toEqual([101, 2 ** 40]);
});

test("viewers go to their region's aoi while it has room, and then to the least loaded", () => {
  const cluster = new TestCluster();
  const second = cluster.startAoi();
  second.othersViewers = 4;
  for (let i = 0; i < 10; i++) cluster.addClient();
  cluster.run(500);
  expect([cluster.aoi.viewers.size, second.viewers.size]).toEqual([9, 1]);
});

test('reports come just ahead of send ticks, and stop soon after the last viewer leaves', () => {
  const cluster = new TestCluster({ tickHz: 50, sendHz: 10 });
  const client = cluster.connect();
  cluster.run(1000);
  expect(new Set(cluster.aoi.reportTimesMs.map((ms) => ms % 100))).toEqual(new Set([96]));
  const before = cluster.aoi.reportTimesMs.length;
  client.connection.close();
  cluster.run(2000);
  expect([cluster.aoi.viewers.size, cluster.aoi.reportTimesMs.length - before]).toEqual([0, 3]);
});

test('over a terrible link and a lossy bus, each batch gets a verdict, and delivered means used', () => {
  const cluster = new TestCluster({ budgetKbit: 2000 });
  cluster.aoi.plan = WHOLE_BUDGET;
  const client = cluster.connect();
  client.setFaults(TERRIBLE);
  cluster.bus.faults = { delayMs: 0, loss: 0.1 };
  cluster.run(10_000);
  const { verdicts, nextBatch } = cluster.aoi.viewer(1);
  const used = new Set(client.batches.map(({ number }) => number).filter((number) => number < verdicts.length));
  const delivered = [...verdicts.keys()].filter((number) => verdicts[number]);
  expect(nextBatch - verdicts.length).toBeLessThan(8 * 30);
  expect(delivered.filter((number) => !used.has(number))).toEqual([]);
  expect(delivered.length).toBeGreaterThan(0.9 * used.size);
});

test('batches that are never acked time out as lost', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  client.up.faults = CUT;
  cluster.run(2000);
  const { verdicts, nextBatch } = cluster.aoi.viewer(1);
  expect(verdicts.slice(-50)).toEqual(new Array(50).fill(false));
  expect(nextBatch - verdicts.length).toBeLessThan(10);
});

test('when an aoi dies its viewer starts afresh on another, and the first is ignored if it comes back', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  const second = cluster.startAoi();
  cluster.stalled.add(cluster.aoi);
  cluster.run(1500);
  cluster.stalled.delete(cluster.aoi);
  client.batches.length = 0;
  cluster.run(1000);
  expect(second.viewer(1).report.view).toBe(1);
  expect(second.viewer(1).verdicts.slice(0, 30)).toEqual(new Array(30).fill(true));
  expect([client.batches.length, cluster.gateway.counters.dropped('batch-unwanted')]).toEqual([30, 30]);
});

test('a gateway that stalls skips to the present, and blames neither its aoi nor its clients', () => {
  const cluster = new TestCluster();
  const client = cluster.connect(cluster.mint({ timeoutSeconds: 4 }));
  cluster.stalled.add(cluster.gateway);
  cluster.run(3000);
  client.batches.length = 0;
  cluster.gateway.core.update(cluster.nowMs);
  expect(cluster.gateway.core.ready).toBe(true);
  cluster.stalled.delete(cluster.gateway);
  cluster.run(20);
  expect(client.batches.length).toBeLessThanOrEqual(4);
  expect(client.batches.at(-1)?.number).toBe(cluster.aoi.viewer(1).nextBatch - 1);
  cluster.run(1000);
  expect([client.reasons, cluster.aoi.viewer(1).report.view]).toEqual([[], 0]);
});

test('a batch that is malformed, oversized, repeated or of another view is counted, and never reaches the client', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  cluster.aoi.plan = () => [];
  cluster.run(50);
  const batch = cluster.aoi.viewer(1).nextBatch;
  const writer = new BatchesWriter();
  const add = (to: Partial<BatchAddress>, length: number, claimedLength = length): void => {
    const piece = Uint16Array.of(writer.addPiece(new DataView(new ArrayBuffer(length)), 0, length));
    writer.addBatch({ connection: 1, view: 0, batch, overflow: false, ...to }, piece, 1, claimedLength);
  };
  add({ view: 1 }, 10);
  add({}, 10, 11);
  add({}, 10);
  add({ batch: batch + 1 }, 1100);
  add({ batch: batch + 3 }, 77);
  client.batches.length = 0;
  const bus = new BusCodec(cluster.aoi.id, { publish: cluster.publish, drop: fail });
  bus.publish(processSubject(cluster.gateway.id), { batches: writer.take(Math.floor(cluster.nowMs * 0.03)) });
  cluster.run(300);
  const drops = { 'batch-unwanted': 2, 'batch-malformed': 1, 'batch-oversized': 1 };
  expect(Object.fromEntries(cluster.gateway.counters.drops)).toEqual(drops);
  expect(client.batches.map(({ length }) => length)).toEqual([77]);
  expect(cluster.aoi.viewer(1).verdicts.slice(batch)).toEqual([false, false, false, true]);
});

test('a batch of an earlier tick than its client has had is reported as lost, since the client would ignore it', () => {
  const cluster = new TestCluster();
  const client = cluster.connect();
  cluster.run(10);
  const first = cluster.aoi.viewer(1).nextBatch;
  client.batches.length = 0;
  cluster.aoi.sendBatches(Math.floor(cluster.nowMs * 0.03) - 1);
  cluster.run(300);
  expect(client.batches[0].number).toBe(first + 1);
  expect(cluster.aoi.viewer(1).verdicts.slice(first, first + 2)).toEqual([false, true]);
});

test('viewers leave a draining aoi, one a send, but only once there is another', () => {
  const cluster = new TestCluster();
  for (let i = 0; i < 20; i++) cluster.addClient();
  cluster.aoi.isDraining = true;
  cluster.run(500);
  expect([cluster.aoi.viewers.size, cluster.gateway.counters.total('views_moved')]).toEqual([20, 0]);
  const other = cluster.startAoi();
  const sizes = new Set<number>();
  cluster.run(1000, () => sizes.add(other.viewers.size));
  expect([...sizes, cluster.aoi.viewers.size]).toEqual([...Array(21).keys(), 0]);
  expect(other.viewer(1).report.view).toBe(1);
});

test('viewers move to a new aoi one a send, until the loads are close, and then stay', () => {
  const cluster = new TestCluster();
  for (let i = 0; i < 20; i++) cluster.addClient();
  cluster.run(300);
  const other = cluster.startAoi();
  const sizes = new Set<number>();
  cluster.run(1000, () => sizes.add(other.viewers.size));
  const moved = other.viewers.size;
  expect([...sizes]).toEqual([...Array(moved + 1).keys()]);
  expect(cluster.aoi.viewers.size).toBeLessThanOrEqual(1.25 * moved + 8);
  expect(moved).toBeLessThanOrEqual(10);
  expect(cluster.gateway.counters.total('views_moved')).toBe(moved);
});
