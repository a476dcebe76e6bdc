import { expect, test } from 'vitest';
import { TestCluster } from '../testing/test-cluster.ts';

function withPlayers(count: number) {
  const cluster = new TestCluster();
  const clients = Array.from({ length: count }, (_, i) => cluster.connect(cluster.mint({ account: `p${i}` })));
  const histogram = (wanted) => cluster.gateway.counters.histograms.find(({ name }) => name === wanted).value;
  return { cluster, clients, histogram, ...cluster.gateway };
}

test('the probe is off until it is switched on for one connection in N, and then measures the way up alone', () => {
  const { cluster, clients, core } = withPlayers(6);
  const losses = () => clients.flatMap((_, i) => core.playerFacts(`p${i}`).upLossPercent ?? []);
  for (const { up } of clients) up.faults = { delayMs: 20, loss: 0.2 };
  expect(losses()).toEqual([]);
  core.configure({ probeOneIn: 3 });
  cluster.run(20_000, undefined, 4);
  expect(losses().map((percent) => Math.abs(percent - 20) < 5)).toEqual([true, true]);
  core.configure({});
  cluster.run(300);
  expect(losses()).toEqual([]);
});

test('round trips and loss fill their histograms, and the log names the worst link once in 10 s', () => {
  const { cluster, clients, histogram, logLines } = withPlayers(3);
  clients[1].setFaults({ delayMs: 140 });
  clients[2].setFaults({ delayMs: 200, loss: 0.1 });
  cluster.run(20_000, undefined, 4);
  const worst = logLines.map((line) => JSON.parse(line)).filter(({ msg }) => msg.includes('bad links'));
  expect(worst).toMatchObject(Array(2).fill({ players: 2, account: 'p2' }));
  expect(Math.abs(worst[1].rttMs - 400)).toBeLessThan(20);
  const { counts, bounds, count } = histogram('rtt_seconds');
  expect(counts[bounds.indexOf(0.45)] / count).toBeCloseTo(2 / 3, 0.7);
  expect(histogram('loss_ratio').sum / count).toBeCloseTo(0.1 / 3, 1.5);
});

test('each channel counts the bytes of its messages', () => {
  const { cluster, clients, counters } = withPlayers(1);
  const bytes = (direction, channel) => counters.tally('channel_bytes', { direction, channel }).count;
  const before = bytes('up', 'unreliable');
  cluster.run(1000);
  expect(bytes('up', 'unreliable') - before).toBe(30 * 12);
  expect(bytes('down', 'unreliable')).toBeGreaterThan(0);
  expect(bytes('down', 'unreliable') + bytes('down', 'overflow') + bytes('down', 'reliable')).toBeLessThan(
    clients[0].sentTo.reduce((sum, { bytes }) => sum + bytes.length, 0),
  );
});
