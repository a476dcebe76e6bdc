// What a world with no entities and no players costs, on real processes and a real nats-server.
import { setTimeout as sleep } from 'node:timers/promises';
import { BenchCluster } from '../harness/bench-cluster.ts';
import { meter } from '../harness/live-process.ts';

const SERVICES = ['gateway', 'zone-1', 'zone-2', 'aoi', 'lobby'];
const POLL_MS = 50;
/** A zone that starts well before the other takes every region, and keeps them. Such a world is started again. */
const MAX_SHARE = 0.6;
const MAX_STARTS = 4;

export interface EmptyWorld {
  /** It has this many columns of regions, and as many rows. */
  readonly side: number;
  /** Whether the game has a system, which does nothing. Without one, it runs no code at all. */
  readonly hasSystem: boolean;
  /** From when every region runs until the measurement. */
  readonly warmUpSeconds: number;
  /** The longest wait for every region to run. */
  readonly limitSeconds: number;
  /** The root of another build than this one. */
  readonly build?: string;
}

export interface Takeover {
  /** How many the killed zone had. */
  readonly regions: number;
  /** If not, the other figures are of the time until the wait was given up. */
  readonly hasRecovered: boolean;
  /** From the kill until the survivor runs every region. */
  readonly seconds: number;
  readonly survivorCpuSeconds: number;
  readonly natsCpuSeconds: number;
}

/** Kills the one of two zones that has more regions. */
export function measureTakeover(world: EmptyWorld): Promise<Takeover> {
  return withWorld(world, async (cluster) => {
    const [survivor, victim] = cluster.withRole('zone').sort((a, b) => a.metric('regions') - b.metric('regions'));
    const meters = [meter(survivor), meter(...cluster.natsNodes)];
    await victim.kill();
    const hasRecovered = await untilAllRun(cluster, world, survivor.name);
    const [{ seconds, cpuSeconds: survivorCpuSeconds }, nats] = meters.map((read) => read());
    const regions = victim.metric('regions');
    return { regions, hasRecovered, seconds, survivorCpuSeconds, natsCpuSeconds: nats.cpuSeconds };
  });
}

/** Resolves to the cores that the zones use, that nats-server does, and that all the processes do. */
export function measureIdle(world: EmptyWorld, seconds: number): Promise<Record<'zones' | 'nats' | 'total', number>> {
  return withWorld(world, async (cluster) => {
    const { services, natsNodes } = cluster;
    const meters = [meter(...cluster.withRole('zone')), meter(...natsNodes), meter(...services, ...natsNodes)];
    await sleep(1000 * seconds);
    const [zones, nats, total] = meters.map((read) => read().cores);
    // A world that has stopped running would be cheap too.
    await expectAllToRun(cluster, world);
    return { zones, nats, total };
  });
}

/** Starts a cluster, and calls `use` once every region runs and the warm-up is over. */
async function withWorld<Result>(world: EmptyWorld, use: (cluster: BenchCluster) => Promise<Result>): Promise<Result> {
  for (let starts = 1; ; starts++) {
    const result = await BenchCluster.run({ build: world.build, pollMs: POLL_MS }, async (cluster) => {
      // The game lies outside the checkout, whose tsconfig would give every build the present source of `fraynet`.
      await cluster.startServices(SERVICES, ['--game', cluster.write('game.mjs', sourceOf(world))]);
      await expectAllToRun(cluster, world);
      const isUneven = cluster.withRole('zone').some((zone) => zone.metric('regions') > MAX_SHARE * world.side ** 2);
      if (isUneven && starts < MAX_STARTS) return undefined;
      await sleep(1000 * world.warmUpSeconds);
      await expectAllToRun(cluster, world);
      return use(cluster);
    });
    if (result) return result;
  }
}

function sourceOf({ side, hasSystem }: EmptyWorld): string {
  return `
    import { component, defineGame, q } from 'fraynet';
    import { defineServer } from 'fraynet/server';
    const body = component({ position: q.vec3({ step: 0.01, max: 20000 }) }, { upTo: 'far' });
    const regions = { columns: ${side}, rows: ${side}, sizeM: 504 };
    const game = defineGame({ regions, entities: { player: { body } }, input: {}, step() {} });
    export default defineServer(game, { systems: [${hasSystem ? '() => {}' : ''}] });
  `;
}

/** Resolves to whether the zones whose names start so run every region before the limit. */
async function untilAllRun(cluster: BenchCluster, { side, limitSeconds }: EmptyWorld, zones: string): Promise<boolean> {
  const endMs = performance.now() + 1000 * limitSeconds;
  let allRun = false;
  const isOver = async (): Promise<boolean> => {
    allRun = (await cluster.scrape(zones))('regions') === side * side;
    return allRun || performance.now() > endMs;
  };
  await cluster.until('every region to run', isOver, 1000 * limitSeconds);
  return allRun;
}

async function expectAllToRun(cluster: BenchCluster, world: EmptyWorld): Promise<void> {
  if (await untilAllRun(cluster, world, 'zone')) return;
  const counts = cluster.withRole('zone').map((zone) => zone.metric('regions'));
  throw new Error(`after ${world.limitSeconds} s the zones run ${counts.join(' and ')} of ${world.side ** 2} regions`);
}
