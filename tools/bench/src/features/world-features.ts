// What a game's systems do with entities and the map. The pasture grows with the flock, so each query finds as many.
import { contextOf, faultsOf, Tapes, verdictsOf } from '@fraynet/testing';
import { defineMap, type Vec3 } from 'fraynet';
import type { Player, SeenWorld, World } from 'fraynet/server';
import { dividedGame, map, WALK_SPEED, WALKER, type Farm } from './farm/game.ts';
import { placeIn, spawnSheep, walkSheep, type Sheep } from './farm/server.ts';
import { cpuUsOf, type Feature } from './feature.ts';
import { TimedCluster } from './timed-cluster.ts';

const FLOCK = [1000, 'entities'] as const;
const SQUARE_M_PER_SHEEP = 25;
const SHEEP_PER_FARMER = 100;
/** Each tick has a query for one sheep in this many, and those share whatever it costs to keep an index up to date. */
const SHEEP_PER_QUERY = 10;
const TICKS = 30;
const TICK_MS = 1000 / 30;

const pastureOf = (sheep: number): number => Math.sqrt(SQUARE_M_PER_SHEEP * sheep);

/** A flock, with a few farmers among it, so that the aoi and the gateway have their part in each cost. */
async function startFlock(sheep: number, options: { replays?: Tapes; sheep?: 0 } = {}): Promise<TimedCluster> {
  const farm = new TimedCluster({ sheep, pastureM: pastureOf(sheep), ...options });
  await farm.join(Math.ceil(sheep / SHEEP_PER_FARMER));
  return farm;
}

function weigh(world: World<Farm>): number {
  let grams = 0;
  for (const { fleece } of world.all('sheep')) grams += fleece.grams;
  return grams;
}

/** Where a sheep is and faces, as the plain values that a query takes. */
interface Aim {
  readonly sheep: Sheep;
  readonly origin: Vec3;
  readonly direction: Vec3;
}

function aimOf(sheep: Sheep): Aim {
  const { position, yaw } = sheep.body;
  const origin = { x: position.x, y: position.y + 1, z: position.z };
  return { sheep, origin, direction: { x: Math.sin(yaw), y: 0, z: Math.cos(yaw) } };
}

/** Times some work in a system, after the flock has moved. `prepare` is not timed, and gives the work and its units. */
function inSystem(unit: string, prepare: (world: World<Farm>) => [work: () => unknown, units: number]): Feature {
  return {
    size: FLOCK,
    unit,
    async measure(size, repeat) {
      const farm = await startFlock(size);
      farm.system = walkSheep;
      return repeat(() =>
        farm.inTick((world) => {
          const [work, units] = prepare(world);
          return cpuUsOf(work) / units;
        }),
      );
    },
  };
}

function call(ask: (world: World<Farm>, aim: Aim, farmer: Player<Farm>) => unknown): Feature {
  return inSystem('µs a call', (world) => {
    const farmers = [...world.players];
    const aims = [...world.all('sheep')].filter((_, i) => i % SHEEP_PER_QUERY === 0).map(aimOf);
    return [() => aims.map((aim, i) => ask(world, aim, farmers[i % farmers.length])), aims.length];
  });
}

/** A query of the present, and the same one of what a farmer saw. */
function query(
  name: string,
  ask: (world: Pick<SeenWorld<Farm>, 'within' | 'cone' | 'raycast'>, aim: Aim) => unknown,
): Record<string, Feature> {
  return {
    [name]: call(ask),
    [`seen-${name}`]: call((world, aim, farmer) => ask(world.seenBy(farmer), aim)),
  };
}

function mapMove(blockersOf: (origin: Vec3) => Vec3[] | undefined): Feature {
  return inSystem('µs a call', (world) => {
    const strideM = WALK_SPEED * world.dt;
    const moves = Array.from(world.all('sheep'), aimOf).map(({ sheep, origin, direction: { x, z } }) => ({
      position: sheep.body.position,
      by: { x: -x * strideM, y: -strideM, z: -z * strideM },
      blockers: blockersOf(origin),
    }));
    return [() => moves.map(({ position, by, blockers }) => map.move(position, by, WALKER, blockers)), moves.length];
  });
}

/** The services' work for a flock that is spawned in one tick, or for its end in one. */
function lifeOfFlock(timed: 'spawn' | 'despawn'): Feature {
  return {
    size: FLOCK,
    unit: 'µs an entity',
    async measure(size, repeat) {
      const farm = await startFlock(size, { sheep: 0 });
      const usOf = (change: (world: World<Farm>) => void): Promise<number> => farm.addedUsOf(() => farm.inTick(change));
      return repeat(async () => {
        const spawn = await usOf((world) => {
          for (let i = 0; i < size; i++) spawnSheep(world, placeIn(world, pastureOf(size)));
        });
        const despawn = await usOf((world) => [...world.all('sheep')].forEach((sheep) => world.despawn(sheep)));
        return { spawn, despawn }[timed] / size;
      });
    },
  };
}

function walking(isRecorded: boolean): Feature {
  return {
    size: FLOCK,
    unit: 'µs an entity and tick',
    async measure(size, repeat) {
      const farm = await startFlock(size, isRecorded ? { replays: new Tapes() } : {});
      const walk = async (): Promise<void> => {
        for (let tick = 0; tick < TICKS; tick++) await farm.inTick(walkSheep);
      };
      return repeat(async () => (await farm.addedUsOf(walk)) / TICKS / size);
    },
  };
}

const timers: Feature = {
  size: [1000, 'timers'],
  unit: 'µs a timer',
  async measure(size, repeat) {
    const farm = await startFlock(size);
    const setAndFire = async (): Promise<void> => {
      await farm.inTick((world) =>
        world.all('sheep').forEach((sheep) => world.after(world.random() / 2, 'grow', sheep)),
      );
      await farm.run(500);
    };
    return repeat(async () => {
      const before = await farm.inTick(weigh);
      const costUs = await farm.addedUsOf(setAndFire);
      if ((await farm.inTick(weigh)) !== before + size) throw new Error('not every timer has fired once');
      return costUs / size;
    });
  },
};

/** Each goes from 20 m on one side of the border to 20 m on the other, so it is a ghost before and after. */
function handoffs(kind: 'player' | 'sheep', size: Feature['size']): Feature {
  return {
    size,
    unit: 'µs a handoff',
    async measure(count, repeat) {
      const pastureM = kind === 'sheep' ? pastureOf(count) : 30 * Math.sqrt(count);
      const farm = new TimedCluster({ game: dividedGame, zones: 2, pastureM, sheep: kind === 'sheep' ? count : 0 });
      await farm.until(() => farm.cluster.zones.every(({ core }) => core.states.length === 1));
      await farm.join(kind === 'player' ? count : 1);
      let x = 20;
      const cross = async (): Promise<void> => {
        let arrived = 0;
        x = -x;
        farm.system = (world) => {
          if (x > world.bounds.minX && x < world.bounds.maxX) arrived = world.all(kind).size;
          for (const { body } of world.all(kind)) body.position.x = x;
        };
        await farm.until(() => arrived === count);
        farm.system = () => undefined;
      };
      return repeat(async () => (await farm.addedUsOf(cross)) / count);
    },
  };
}

/** From a zone's death until another runs its region. */
const restore: Feature = {
  size: [5000, 'entities'],
  unit: 'µs an entity',
  measure(size, repeat) {
    const farm = new TimedCluster({ sheep: size, pastureM: pastureOf(size) });
    const { cluster } = farm;
    return repeat(async () => {
      for (const zone of cluster.zones) zone.status = 'killed';
      cluster.startZone();
      return (await farm.servicesUsOf(() => farm.until(() => cluster.isWhole))) / size;
    });
  },
};

/** The longest step of the zone, on the clock, in the tenth of a second in which it takes a checkpoint. */
const checkpoint: Feature = {
  size: [5000, 'entities'],
  unit: 'µs of stall an entity',
  async measure(size, repeat) {
    const farm = new TimedCluster({ sheep: size, pastureM: pastureOf(size) });
    const { zones, store, counters } = farm.cluster;
    let [longestMs, storeMs] = [0, 0];
    const msOf = (work: () => void): number => {
      const startMs = performance.now();
      work();
      return performance.now() - startMs;
    };
    // A real zone compresses off its thread, where the virtual store does so within the call.
    const ask = store.ask.bind(store);
    store.ask = (...request) => void (storeMs += msOf(() => ask(...request)));
    zones[0].aroundWork = (run) => {
      storeMs = 0;
      longestMs = Math.max(longestMs, msOf(run) - storeMs);
    };
    const [{ client }] = await farm.join(1);
    return repeat(async () => {
      const taken = counters.total('checkpoints');
      // A checkpoint is due after a number of commits, and each command causes one.
      while (counters.total('checkpoints') === taken) {
        longestMs = 0;
        await farm.settle([client.commands.sell({ grams: 1 })]);
        await farm.run(100);
      }
      return (1000 * longestMs) / size;
    });
  },
};

const replayVerify: Feature = {
  size: FLOCK,
  unit: 'µs an entity and tick',
  async measure(size, repeat) {
    const replays = new Tapes();
    const farm = await startFlock(size, { replays });
    // The replay runs the same system, so it must depend on the tick alone.
    const firstTick = await farm.inTick(({ tick }) => tick + 1);
    farm.system = (world) => (world.tick >= firstTick ? walkSheep(world) : undefined);
    await farm.run(2 * TICKS * TICK_MS);
    const { files } = replays;
    const verify = (): void => {
      const faults = faultsOf(verdictsOf(files, contextOf(farm.cluster.server)));
      if (faults.length > 0) throw new Error(`the replay does not match: ${JSON.stringify(faults)}`);
    };
    return repeat(() => cpuUsOf(verify) / (2 * TICKS) / size);
  },
};

const mapLoad: Feature = {
  size: [400_000, 'heights'],
  unit: 'µs a height',
  measure(size, repeat) {
    const heights = new Float32Array(Math.round(Math.sqrt(size)) ** 2).map((_, i) => i % 7);
    return repeat(() => cpuUsOf(() => defineMap({ ground: { heights, sizeM: 2048 } })) / heights.length);
  },
};

const AROUND = [-1.5, -0.5, 0.5, 1.5].flatMap((x) => [-0.9, 0.9].map((z) => ({ x, z })));

export const WORLD_FEATURES: Record<string, Feature> = {
  spawn: lifeOfFlock('spawn'),
  despawn: lifeOfFlock('despawn'),
  walk: walking(false),
  get: inSystem('µs a call', (world) => {
    const ids = Array.from(world.all('sheep'), ({ id }) => id);
    const targets = ids.map(() => ids[Math.floor(world.random() * ids.length)]);
    return [() => targets.map((id) => world.get(id)), targets.length];
  }),
  all: inSystem('µs an entity', (world) => [() => weigh(world), world.all('sheep').size]),
  'near-players': inSystem('µs an entity', (world) => [() => world.nearPlayers('sheep', 20), world.all('sheep').size]),
  ...query('within', (world, { origin }) => world.within(origin, 10, 'sheep')),
  ...query('cone', (world, { origin, direction }) => world.cone({ origin, direction, rangeM: 20, degrees: 90 })),
  ...query('raycast', (world, { origin, direction }) =>
    world.raycast({ origin, direction, rangeM: 40, radiusM: 0.4, heightM: 1.8 }),
  ),
  'map-move': mapMove(() => undefined),
  'map-move-blocked': mapMove((origin) =>
    AROUND.map(({ x, z }) => ({ x: origin.x + x, y: origin.y - 1, z: origin.z + z })),
  ),
  'map-raycast': call((_world, { origin, direction }) => map.raycast(origin, direction, 40)),
  'map-load': mapLoad,
  timers,
  'entity-handoffs': handoffs('sheep', [500, 'entities']),
  'player-handoffs': handoffs('player', [100, 'players']),
  checkpoint,
  restore,
  'replay-record': walking(true),
  'replay-verify': replayVerify,
};
