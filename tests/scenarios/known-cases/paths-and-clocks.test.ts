import { MAX_DATAGRAM_BYTES, PacketBatch } from '@fraynet/transport';
import { expect, it, vi } from 'vitest';
import { EAST, FeatureCluster, watchGaps } from '../support/feature-cluster.ts';

/** IPv6 and UDP. */
const HEADER_BYTES = 48;

/** Puts `pass` in the way of each datagram to the gateway. It may hand on any datagrams, from any addresses. */
function tapUplink({ gateways: [gateway] }, pass) {
  const receive = gateway.core.receiveDatagrams.bind(gateway.core);
  const handOn = (bytes, from) => {
    const batch = new PacketBatch(1);
    batch.setDatagram(batch.add(0), bytes);
    batch.setAddress(0, from);
    receive(batch, gateway.nowMs, 0);
  };
  gateway.core.receiveDatagrams = (batch) => pass(batch.datagram(0).slice(), batch.address(0), handOn);
}

it('datagrams that are replayed from another address do not move the session, even if they come first', async () => {
  const cluster = new FeatureCluster();
  // It has no token, and is there to count what is sent to its address.
  const stranger = cluster.connect({ token: new Uint8Array() });
  const captured = [];
  let isRacing = false;
  tapUplink(cluster, (bytes, from, handOn) => {
    if (isRacing) for (const copy of [bytes, ...captured.splice(0, 2)]) handOn(copy, stranger.address);
    else captured.push(bytes);
    handOn(bytes, from);
  });
  const player = cluster.joinAt(0, 0, { account: 'ann', input: () => EAST });
  cluster.run(500);
  const gaps = watchGaps(cluster, player);
  isRacing = true;
  expect(await cluster.outcomeOf(player.client.commands.count({ number: 7 }))).toBe(7);
  cluster.run(2000);

  expect([captured, stranger.received]).toEqual([[], []]);
  expect(cluster.counters.dropped('token-used')).toBeGreaterThan(0);
  expect(cluster.counters.dropped('packet-unknown-source')).toBeGreaterThan(60);
  expect([cluster.counted.get('ann'), player.core.resumes, cluster.counters.total('connects')]).toEqual([[7], 0, 1]);
  expect(gaps.longestMs).toBeLessThan(50);
});

it.each([undefined, MAX_DATAGRAM_BYTES])(
  'on a path that drops IP packets over 1,280 bytes, 100 KB go there and back (--max-datagram-bytes %s)',
  async (maxDatagramBytes) => {
    const cluster = new FeatureCluster({ maxDatagramBytes, budgetKbit: 1024 });
    let tooLarge = 0;
    const fits = ({ length }) => length + HEADER_BYTES <= 1280 || !++tooLarge;
    tapUplink(cluster, (bytes, from, handOn) => fits(bytes) && handOn(bytes, from));
    const player = cluster.connect();
    const receive = player.receive.bind(player);
    vi.spyOn(player, 'receive').mockImplementation((bytes, from) => fits(bytes) && receive(bytes, from));
    player.input = () => EAST;
    cluster.runUntil(() => player.core.isInWorld);

    const bytes = new Uint8Array(100_000).map((_, i) => i * 7 + (i >> 9));
    expect(Buffer.compare(await cluster.outcomeOf(player.client.commands.echo({ bytes })), bytes)).toBe(0);
    expect(tooLarge).toBe(0);
  },
);

it.each([3_600_000, -3_600_000])('ticks keep their pace when the wall clock steps by %i ms', (stepMs) => {
  const cluster = new FeatureCluster();
  const player = cluster.joinAt(0, 0, { input: () => EAST });
  cluster.run(1000);
  const gaps = watchGaps(cluster, player);
  const [tick, { corrections }] = [cluster.region.time.tick, player.client.stats];
  for (const process of [...cluster.gateways, ...cluster.zones, ...cluster.aois]) process.skewMs += stepMs;
  cluster.run(2000);
  expect([cluster.region.time.tick - tick, player.client.stats.corrections]).toEqual([60, corrections]);
  expect(gaps.longestMs).toBeLessThan(50);

  // The spare tokens from before the step would be refused now.
  cluster.changeAddress(player);
  cluster.runUntil(() => player.core.resumes === 1, 1500);
});
