import server, { bots } from '@fraynet/battle';
import { contextOf, faultsOf, seekEach, Tapes, verdictsOf, VirtualCluster } from '@fraynet/testing';
import { expect, it } from 'vitest';
import { BusCrowd } from '../support/bus-crowd.ts';

const BOTS = 200;
/** A zone cannot tell the others from a client, which goes through a gateway and an aoi at ten times the cost. */
const CLIENTS = 1;
const LOSS = 0.05;
const MINUTE_TICKS = 60 * server.game.tickHz;

function addClient(cluster) {
  let next;
  cluster.connect({
    data: bots.border.tokenData,
    isLight: true,
    frameMs: 33,
    link: { delayMs: 20 + 40 * cluster.random.next(), jitterMs: 20, loss: LOSS, duplicates: 0.01 },
    onJoin(client) {
      const command = (name, data) => client.commands[name](data).catch(() => undefined);
      next = bots.border.start({ self: client.self, random: () => cluster.random.next(), command });
    },
    input: () => next(),
  });
}

// Its own timeout, since on a slow and busy host it comes near the default.
it('a recorded minute of 200 bots, with loss and handoffs, replays to the same checksums', () => {
  const tapes = new Tapes();
  const cluster = new VirtualCluster({ server, seed: 5, zones: 2, replays: tapes });
  for (const { core } of cluster.zones) core.configure({ rebalance: 0 });
  for (let i = 0; i < CLIENTS; i++) addClient(cluster);
  new BusCrowd(cluster, server.game, bots.border, BOTS - CLIENTS, LOSS);
  const players = () => cluster.regions.reduce((sum, { sessions }) => sum + sessions.byEntity.size, 0);
  cluster.runUntil(() => players() === BOTS);
  cluster.run(500);
  const { counters } = cluster;
  const handoffsOfJoining = counters.total('handoffs');
  cluster.run(60_300);
  expect(cluster.players.flatMap(({ core }) => core.disconnect ?? [])).toEqual([]);
  expect(counters.total('handoffs') - handoffsOfJoining).toBeGreaterThan(500);
  expect(counters.total('missed_inputs')).toBeGreaterThan(1000);
  expect(counters.total('replay_gaps')).toBe(0);

  const { files } = tapes;
  const context = contextOf(server);
  const verdicts = verdictsOf(files, context);
  expect(faultsOf(verdicts)).toEqual([]);
  for (const { region } of cluster.regions) {
    const own = verdicts.filter(({ file }) => file.head.region === region);
    expect(own.reduce((sum, { ticks }) => sum + ticks, 0)).toBeGreaterThan(MINUTE_TICKS);
  }
  // The replay has met the loss and fought the fight, as the zones did.
  expect(context.counters.total('player_ticks')).toBeGreaterThan(0.99 * BOTS * MINUTE_TICKS);
  for (const name of ['missed_inputs', 'shots_rewound', 'commands'])
    expect(context.counters.total(name) / counters.total(name), name).toBeCloseTo(1, 1);

  const seeks = seekEach(files, contextOf(server), 20);
  expect(seeks.length).toBeGreaterThan(24);
  expect(seeks.filter(Boolean)).toEqual([]);
}, 600_000);
