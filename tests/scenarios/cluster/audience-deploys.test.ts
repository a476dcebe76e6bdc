import { VirtualCluster } from '@fraynet/testing';
import { component, defineGame, event, q } from 'fraynet';
import { defineServer } from 'fraynet/server';
import { describe, expect, it } from 'vitest';

const REFUSAL = /^this aoi does not serve the zone's regions/;
const OPEN = 1;
const SECRET = 2;

/** On each tick every player shows `mark` in a component and an event. The first version is open, and the next is not. */
function version(mark: number, { onlyFor, audience = { withinM: 50 }, reliable, privateInput } = {}) {
  const game = defineGame({
    regions: { columns: 2, rows: 1, sizeM: 2000 },
    entities: {
      player: {
        body: component({ position: q.vec3({ step: 0.01, max: 2000 }) }),
        intel: component({ team: q.uint({ max: 2 }), mark: q.uint({ max: 9 }) }, { onlyFor }),
      },
    },
    predict: ['player'],
    input: { mark: q.uint({ max: 9 }) },
    privateInput,
    events: { ping: event({ by: q.entity(), mark: q.uint({ max: 9 }) }, { audience, reliable }) },
    step() {},
  });
  return defineServer(game, {
    onJoin: (_world, { entity, data }) => void (entity.body.position.x = (data[0] ? 1000 : -1000) + 10 * data[1]),
    systems: [
      (world) => {
        for (const { entity } of world.players) {
          entity.intel.mark = mark;
          world.emit('ping', entity, { by: entity.id, mark });
        }
      },
    ],
  });
}

/** Two players 10 m apart in each region, whose clients are of the first version. */
function startWorld(options = {}) {
  const cluster = new VirtualCluster({ server: version(OPEN), ...options });
  const players = [0, 1, 2, 3].map((i) =>
    cluster.join({ data: Uint8Array.of(i >> 1, i & 1), input: () => ({ mark: 0 }) }),
  );
  /** The marks that have reached another player, by the way that they came. */
  const shown = { component: new Set(), event: new Set(), input: new Set() };
  for (const { client } of players)
    client.onEvent('ping', ({ by, mark }) => by !== client.self.id && shown.event.add(mark));
  const watch = () => {
    for (const other of players.flatMap(({ client }) => [...client.entities.values()])) {
      shown.component.add(other.intel.mark);
      shown.input.add(other.input.mark);
    }
    cluster.scheduler.after(10, watch);
  };
  watch();
  cluster.run(1000);
  const retire = (process) => {
    process.core.drain(process.nowMs);
    cluster.runUntil(() => process.core.isDrained, 30_000);
    process.status = 'killed';
  };
  const replaceZone = (zone, server) => {
    cluster.startZone(server);
    cluster.run(1000);
    retire(zone);
    cluster.run(1000);
  };
  const replaceAoi = (aoi, server) => {
    cluster.startAoi(server.game);
    cluster.run(1000);
    retire(aoi);
  };
  /** Whether each player is sent fresh states and has its neighbour in view. */
  const served = () => {
    const ticks = players.map(({ core }) => core.replica.serverTick);
    cluster.run(500);
    return players.map(({ core, client }, i) => core.replica.serverTick > ticks[i] + 10 && client.entities.size === 1);
  };
  const errors = () => cluster.logLines.filter(({ level }) => level === 'error');
  return { cluster, players, shown, retire, replaceZone, replaceAoi, served, errors };
}

describe.each([
  { change: { onlyFor: 'team' }, closes: 'component' },
  { change: { audience: 'owner' }, closes: 'event' },
  { change: { audience: { withinM: 5 } }, closes: 'event' },
  { change: { privateInput: ['mark'] }, closes: 'input' },
  { change: { reliable: true }, closes: undefined },
])('after the change $change', ({ change, closes }) => {
  it('a stale aoi says so once and serves nobody, until one that fits takes the viewers', () => {
    const { cluster, players, shown, replaceZone, served, errors } = startWorld();
    const next = version(SECRET, change);
    replaceZone(cluster.zones[0], next);
    for (const player of players) player.input = () => ({ mark: SECRET });
    expect(served()).toEqual([false, false, false, false]);
    expect(errors()).toMatchObject([{ process: 'aoi-0', message: expect.stringMatching(REFUSAL) }]);
    expect(cluster.aois[0].core.gauges()).toMatchObject({ viewers: 0, mirrored_entities: 0 });

    cluster.startAoi(next.game);
    cluster.run(1000);
    expect(served()).toEqual([true, true, true, true]);
    expect(Object.keys(shown).filter((way) => !shown[way].has(SECRET))).toEqual(closes ? [closes] : []);
    expect(errors()).toHaveLength(1);
  });
});

describe('a rolling deploy of such a change', () => {
  const next = version(SECRET, { onlyFor: 'team', audience: 'owner' });

  it.each(['zzaa', 'aazz', 'zaza', 'azaz', 'zaaz', 'azza'])('converges and leaks nothing in the order %s', (order) => {
    const { cluster, players, shown, replaceZone, replaceAoi, served } = startWorld({ zones: 2, aois: 2, gateways: 2 });
    const [zones, aois] = [[...cluster.zones], [...cluster.aois]];
    for (const role of order) {
      if (role === 'z') replaceZone(zones.pop(), next);
      else replaceAoi(aois.pop(), next);
    }
    cluster.run(1500);
    expect(served()).toEqual([true, true, true, true]);
    expect(players.map(({ client }) => client.self.intel.mark)).toEqual(Array(4).fill(SECRET));
    expect([shown.component.has(SECRET), shown.event.has(SECRET)]).toEqual([false, false]);
  });

  it('keeps every view going if an aoi of each version runs while the zones are replaced', () => {
    const { cluster, players, retire, replaceZone, replaceAoi } = startWorld({ zones: 2, aois: 2 });
    const [zones, aois] = [[...cluster.zones], [...cluster.aois]];
    let longestGapTicks = 0;
    const watch = () => {
      const tick = Math.max(...cluster.regions.map(({ time }) => time.tick));
      for (const { core } of players) longestGapTicks = Math.max(longestGapTicks, tick - core.replica.serverTick);
      cluster.scheduler.after(10, watch);
    };
    watch();
    replaceAoi(aois[0], next);
    for (const zone of zones) replaceZone(zone, next);
    retire(aois[1]);
    cluster.run(1000);
    expect(longestGapTicks).toBeLessThan(15);
  });

  it('does not shuffle viewers for balance while the idle aoi cannot take them', () => {
    const { cluster, served } = startWorld();
    for (let i = 0; i < 12; i++) cluster.join({ data: Uint8Array.of(0, 50), input: () => ({ mark: 0 }) });
    cluster.startAoi(next.game);
    cluster.run(2000);
    const moves = () => cluster.counters.total('views_moved') + cluster.counters.total('views_restarted');
    const before = moves();
    cluster.run(5000);
    expect([moves(), cluster.aois.map(({ core }) => core.gauges().viewers)]).toEqual([before, [16, 0]]);
    expect(served().slice(2)).toEqual([true, true]);
  });

  it('can be rolled back, and the aoi that refused then serves again', () => {
    const { cluster, replaceZone, served } = startWorld();
    replaceZone(cluster.zones[0], next);
    expect(served()).toEqual([false, false, false, false]);
    replaceZone(cluster.zones[1], cluster.server);
    expect(served()).toEqual([true, true, true, true]);
  });
});
