// The farm on a whole cluster in virtual time, with a meter on the CPU of its services.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { VirtualCluster, type ClusterOptions, type VirtualPlayer } from '@fraynet/testing';
import type { World } from 'fraynet/server';
import type { Farm } from './farm/game.ts';
import { farmServer, type FarmOptions } from './farm/server.ts';
import { cpuUsOf } from './feature.ts';

/** Long enough for what a tick did to be committed, and to reach the viewers. */
const SETTLE_MS = 200;
const STEP_MS = 10;
/** This only ends a wait that hangs. */
const LIMIT_MS = 60_000;
const STANDING = { move: { x: 0, y: 0 } };

type Options = Omit<FarmOptions, 'system'> & Pick<ClusterOptions<Farm>, 'lobby' | 'replays' | 'zones'>;

export class TimedCluster {
  readonly cluster: VirtualCluster<Farm>;
  /** Runs in each tick of each region, as the game's system. */
  system: (world: World<Farm>) => void = () => undefined;
  #servicesUs = 0;

  constructor({ lobby, replays, zones, ...farm }: Options) {
    const server = farmServer({ ...farm, system: (world) => this.system(world) });
    this.cluster = new VirtualCluster({
      server,
      lobby,
      replays,
      zones,
      maxConnections: 50_000,
      checksInvariants: false,
    });
    this.cluster.run(SETTLE_MS);
  }

  /** Joins farmers who stand still. Their clients are light, since only the services are timed. */
  async join(count: number): Promise<VirtualPlayer<Farm>[]> {
    const options = { input: () => STANDING, isLight: true, frameMs: 33, listsDatagrams: false };
    const players = Array.from({ length: count }, (_, i) => this.cluster.connect({ ...options, account: `ann-${i}` }));
    await this.until(() => players.every(({ core }) => core.isInWorld));
    return players;
  }

  /** Runs until something is so. What a service logs as an error ends the benchmark. */
  async until(isDone: () => boolean): Promise<void> {
    const { cluster } = this;
    for (const endMs = cluster.nowMs + LIMIT_MS; !isDone();) {
      cluster.run(STEP_MS);
      const error = cluster.logLines.splice(0).find(({ level }) => level === 'error');
      if (error) throw new Error(`the ${error.process} logged: ${error.message}`, { cause: error.fields });
      if (cluster.nowMs > endMs) throw new Error(`after ${LIMIT_MS} ms, this is still false: ${isDone.toString()}`);
      await nextTurn();
    }
  }

  run(durationMs: number): Promise<void> {
    const endMs = this.cluster.nowMs + durationMs;
    return this.until(() => this.cluster.nowMs >= endMs);
  }

  /** Runs until all have resolved, or one has rejected. */
  async settle<Value>(promises: readonly Promise<Value>[]): Promise<Value[]> {
    let isSettled = false;
    const all = Promise.all(promises).finally(() => (isSettled = true));
    return (await Promise.all([all, this.until(() => isSettled)]))[0];
  }

  /** Runs a call in the next tick, after the system. */
  async inTick<Value>(call: (world: World<Farm>) => Value): Promise<Value> {
    const { system } = this;
    const results: Value[] = [];
    this.system = (world) => {
      this.system = system;
      system(world);
      results.push(call(world));
    };
    await this.until(() => results.length > 0);
    return results[0];
  }

  /** The CPU of all the services while some work is done and settles. */
  async servicesUsOf(work: () => Promise<unknown>): Promise<number> {
    for (const service of this.cluster.processes) service.aroundWork = (run) => (this.#servicesUs += cpuUsOf(run));
    const beforeUs = this.#servicesUs;
    await work();
    await this.run(SETTLE_MS);
    return this.#servicesUs - beforeUs;
  }

  /** The same, less what they then spend in as long a time without that work. */
  async addedUsOf(work: () => Promise<unknown>): Promise<number> {
    const startMs = this.cluster.nowMs;
    const busyUs = await this.servicesUsOf(work);
    const workMs = this.cluster.nowMs - startMs - SETTLE_MS;
    return busyUs - (await this.servicesUsOf(() => this.run(workMs)));
  }
}
