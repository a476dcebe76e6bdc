// What a world with no entities and no players costs, on real processes and a real nats-server.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { processStat } from '@fraynet/telemetry/adapters';
import { BenchCluster } from '../bench-cluster.ts';
import type { LiveProcess } from '../live-process.ts';

const ROLES = ['gateway', 'zone', 'zone', 'aoi', 'lobby'] as const;
/** Each scrape costs the zone some of the CPU that is being measured. */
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

export interface IdleCores {
  readonly zones: number;
  readonly nats: number;
  /** Of every service and nats-server. */
  readonly total: number;
}

/** Kills the one of two zones that has more regions. */
export function measureTakeover(world: EmptyWorld): Promise<Takeover> {
  return withWorld(world, async (cluster, zones) => {
    const [survivor, victim] = zones.toSorted((a, b) => a.metric('regions') - b.metric('regions'));
    const [survivorCpu, natsCpu] = [survivor, cluster.nats].map((one) => cpuSince([one]));
    const startMs = performance.now();
    await victim.kill();
    const hasRecovered = await untilAllRun(world, [survivor]);
    return {
      regions: victim.metric('regions'),
      hasRecovered,
      seconds: (performance.now() - startMs) / 1000,
      survivorCpuSeconds: survivorCpu(),
      natsCpuSeconds: natsCpu(),
    };
  });
}

export function measureIdle(world: EmptyWorld, seconds: number): Promise<IdleCores> {
  return withWorld(world, async ({ services, nats }, zones) => {
    const meters = [zones, [nats], [...services, nats]].map(cpuSince);
    const startMs = performance.now();
    await sleep(1000 * seconds);
    const [zoneCores, natsCores, total] = meters.map((read) => (1000 * read()) / (performance.now() - startMs));
    // A world that has stopped running would be cheap too.
    await expectAllToRun(world, zones);
    return { zones: zoneCores, nats: natsCores, total };
  });
}

/** Starts a cluster, and calls `use` once every region runs and the warm-up is over. */
async function withWorld<Result extends object>(
  world: EmptyWorld,
  use: (cluster: BenchCluster, zones: LiveProcess[]) => Promise<Result>,
): Promise<Result> {
  // The game lies outside the checkout, whose tsconfig would give every build the present source of `fraynet`.
  const dir = await mkdtemp(join(tmpdir(), 'fraynet-regions-'));
  try {
    const game = join(dir, 'game.mjs');
    await writeFile(game, sourceOf(world));
    for (let starts = 1; ; starts++) {
      const result = await BenchCluster.run({ roles: ROLES, game, build: world.build }, async (cluster) => {
        const zones = cluster.services.filter(({ name }) => name === 'zone');
        await expectAllToRun(world, zones);
        const isUneven = zones.some((zone) => zone.metric('regions') > MAX_SHARE * world.side ** 2);
        if (isUneven && starts < MAX_STARTS) return undefined;
        await sleep(1000 * world.warmUpSeconds);
        await expectAllToRun(world, zones);
        return use(cluster, zones);
      });
      if (result) return result;
    }
  } finally {
    await rm(dir, { recursive: true, force: true });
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

/** Resolves to whether these zones run every region before the limit. Throws if one of them ends. */
async function untilAllRun({ side, limitSeconds }: EmptyWorld, zones: readonly LiveProcess[]): Promise<boolean> {
  for (const endMs = performance.now() + 1000 * limitSeconds; performance.now() < endMs; await sleep(POLL_MS)) {
    await Promise.all(zones.map((zone) => zone.scrape()));
    const dead = zones.find(({ ending }) => ending !== undefined);
    if (dead) throw new Error(dead.epitaph);
    if (zones.reduce((sum, zone) => sum + zone.metric('regions'), 0) === side * side) return true;
  }
  return false;
}

async function expectAllToRun(world: EmptyWorld, zones: readonly LiveProcess[]): Promise<void> {
  if (await untilAllRun(world, zones)) return;
  const counts = zones.map((zone) => zone.metric('regions')).join(' and ');
  throw new Error(`after ${world.limitSeconds} s the zones run ${counts} of ${world.side ** 2} regions`);
}

/** Returns the way to read the CPU time, in seconds, that these processes use from now on. */
function cpuSince(processes: readonly { readonly name: string; readonly pid: number }[]): () => number {
  const total = (): number =>
    processes.reduce((sum, { name, pid }) => {
      const stat = processStat(pid);
      if (stat === undefined) throw new Error(`the process ${name} has ended, or this system has no /proc`);
      return sum + stat.cpuSeconds;
    }, 0);
  const before = total();
  return () => total() - before;
}
