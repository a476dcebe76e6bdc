import type { Game } from '@fraynet/schema';
import { alive, MAX_REWIND_MS, type VirtualCluster, type VirtualProcess } from '@fraynet/testing';
import type { Faults } from '@fraynet/transport/testing';
import type { Actor } from './actor.ts';

/** How rough a run is. Each level has the faults of those before it. */
const LEVELS = ['deploys', 'crashes', 'storm'] as const;
export type Level = (typeof LEVELS)[number];

const ROLES = ['gateways', 'zones', 'aois', 'lobbies'] as const;
type Role = (typeof ROLES)[number];

const HOUR_MS = 3_600_000;
/** A disk that is about to fail takes this long to sync, so that the crash finds writes waiting. */
const FAILING_SYNC_MS = 300;
const BAD_LINK: Faults = { delayMs: 60, jitterMs: 80, loss: 0.1, duplicates: 0.1 };
const AWFUL_LINK: Faults = { delayMs: 120, jitterMs: 150, loss: 0.25, duplicates: 0.25 };

interface Fault {
  readonly name: string;
  readonly level: Level;
  /** Returns how long it lasts. */
  begin(): number;
}

/**
 * Injects faults into a cluster, as Jepsen's nemesis does. At the level `deploys` no state may be lost. `crashes` has
 * one fault at a time, which must drop nobody. In a `storm` the faults overlap.
 */
export class Nemesis<G extends Game> {
  /** What it has done, and when. */
  readonly story: string[] = [];
  /** When the last fault is over. */
  endMs = 0;
  readonly level: Level;
  readonly #cluster: VirtualCluster<G>;
  readonly #actors: readonly Actor<G>[];
  readonly #faults: readonly Fault[];
  /** How many of each the cluster began with. */
  readonly #wanted: Readonly<Record<Role, number>>;
  readonly #spoilt = new Set<object>();
  readonly #onPowerCut: ((sinceMs: number) => void) | undefined;
  readonly #usualSyncMs: number;
  #nextMs = 0;

  /** The seed gives the level. There are power cuts only with `onPowerCut`, which is told from when on the store's writes are lost. */
  constructor(
    cluster: VirtualCluster<G>,
    actors: readonly Actor<G>[],
    seed: number,
    onPowerCut?: (sinceMs: number) => void,
  ) {
    this.#onPowerCut = onPowerCut;
    this.#usualSyncMs = cluster.store.syncMs;
    this.#cluster = cluster;
    this.#actors = actors;
    const level = (this.level = LEVELS[seed % LEVELS.length]);
    const { gateways, zones, aois, lobbies } = cluster;
    this.#wanted = { gateways: gateways.length, zones: zones.length, aois: aois.length, lobbies: lobbies.length };
    this.#faults = this.#allFaults().filter((fault) => LEVELS.indexOf(fault.level) <= LEVELS.indexOf(level));
  }

  /** Call often. */
  update(): void {
    if (this.#cluster.nowMs >= this.#nextMs) this.#begin(this.#pick(this.#faults));
  }

  /** Begins the fault of that name now, whatever its level. */
  cause(name: string): void {
    const fault = this.#allFaults().find((one) => one.name === name);
    if (!fault) throw new Error(`this cluster has no fault named "${name}"`);
    this.#begin(fault);
  }

  #begin(fault: Fault | undefined): void {
    const { nowMs } = this.#cluster;
    const lastsMs = fault?.begin() ?? 0;
    this.story.push(`${(nowMs / 1000).toFixed(2)} s: ${fault?.name ?? ''}, for ${Math.round(lastsMs)} ms`);
    this.endMs = Math.max(this.endMs, nowMs + lastsMs);
    this.#nextMs = this.level === 'storm' ? nowMs + this.#between(10, 2000) : this.endMs + this.#between(2000, 3000);
  }

  #allFaults(): Fault[] {
    const { bus, store } = this.#cluster;
    const roles = ROLES.filter((role) => this.#cluster[role].length > 0);
    const fault = (level: Level, name: string, begin: () => number): Fault => ({ level, name, begin });
    const killZone = fault('crashes', 'kill a zone', () => this.#kill('zones', [this.#running('zones')]));
    const lobbyFaults = [
      fault('deploys', 'kill a lobby', () => this.#kill('lobbies', [this.#running('lobbies')])),
      fault('crashes', 'kill every lobby', () => this.#kill('lobbies', [...this.#cluster.lobbies])),
      fault('crashes', 'pause a lobby', () => this.#pause('lobbies', 12_000)),
      fault('crashes', 'cut a lobby off', () => this.#cutOff([this.#running('lobbies')], 6000)),
    ];
    return [
      ...(roles.includes('lobbies') ? [...lobbyFaults, ...lobbyFaults, lobbyFaults[0]] : []),
      ...roles.map((role) => fault('deploys', `restart one of the ${role}`, () => this.#restart(role))),
      fault('deploys', 'lose 10% of the bus', () => this.#hold(3000, (on) => (bus.loss = on ? 0.1 : 0))),
      fault('deploys', 'slow the bus', () => this.#hold(3000, (on) => (bus.delayMs = on ? 150 : 1))),
      fault('deploys', 'spoil every link', () => this.#spoil(this.#actors, BAD_LINK)),
      fault('deploys', 'ruin a link', () => this.#spoil([this.#pick(this.#actors)], AWFUL_LINK)),
      fault('deploys', "step a zone's clock by an hour", () => this.#stepClock('zones')),
      fault('deploys', 'stall the store', () => this.#stallStore()),
      fault('deploys', 'slow the store', () => this.#hold(3000, (on) => (store.delayMs = on ? 100 : 2))),
      fault('deploys', 'take the store away', () => this.#hold(7000, (on) => (store.failures = Number(on)))),
      fault('deploys', 'crash the store', () => this.#crashStore()),
      fault('deploys', 'take NATS away', () => this.#cutOff([...this.#cluster.processes], 5000)),
      fault('deploys', "change a client's address", () => this.#changeAddress()),
      fault('deploys', 'kill a gateway', () => this.#kill('gateways', [this.#running('gateways')])),
      fault('crashes', 'kill an aoi', () => this.#kill('aois', [this.#running('aois')])),
      ...[killZone, killZone, killZone],
      fault('crashes', 'kill every zone', () => this.#kill('zones', [...this.#cluster.zones])),
      fault('crashes', 'pause a zone', () => this.#pause('zones', 10_000)),
      fault('crashes', 'pause a gateway', () => this.#pause('gateways', 3000)),
      fault('crashes', 'pause an aoi', () => this.#pause('aois', 3000)),
      fault('crashes', 'cut a zone off', () => this.#cutOff([this.#running('zones')], 6000)),
      fault('crashes', 'have a player leave', () => (this.#pick(this.#actors)?.leave(this.#between(0, 5000)), 0)),
      fault('crashes', 'have a player log in twice', () => (this.#pick(this.#actors)?.login(), 0)),
      fault('crashes', 'crash a client', () => (this.#pick(this.#actors)?.crash(this.#between(0, 7000)), 0)),
      fault('crashes', 'pause a client', () => this.#pauseClient()),
      ...(this.#onPowerCut ? [fault('storm', 'cut the power', () => this.#cutPower())] : []),
      fault('storm', 'partition the bus', () => this.#partition(false)),
      fault('storm', 'partition the bus one way', () => this.#partition(true)),
      fault('storm', "step a gateway's clock by an hour", () => this.#stepClock('gateways')),
      fault('storm', 'lose 40% of the bus', () => this.#hold(3000, (on) => (bus.loss = on ? 0.4 : 0))),
      fault('storm', 'make the store time out', () => this.#hold(4000, (on) => (store.failures = on ? 0.3 : 0))),
    ];
  }

  /** The new process starts once the old one has gone. */
  #restart(role: Role): number {
    const process = this.#running(role);
    if (!process) return 0;
    const { scheduler } = this.#cluster;
    const awaitExit = (): void => {
      if (process.status === 'killed') scheduler.after(this.#between(100, 1000), () => this.#replenish(role));
      else scheduler.after(50, awaitExit);
    };
    process.drain();
    awaitExit();
    return 2000;
  }

  #kill(role: Role, processes: readonly (VirtualProcess | undefined)[]): number {
    const downMs = this.#between(100, 3000);
    for (const process of processes) if (process) process.status = 'killed';
    this.#cluster.scheduler.after(downMs, () => this.#replenish(role));
    return downMs + 1500;
  }

  #pause(role: Role, mostMs: number): number {
    const process = this.#running(role);
    return this.#hold(mostMs, (on) => {
      if (process && process.status !== 'killed') process.status = on ? 'paused' : 'running';
    });
  }

  #cutOff(processes: readonly (VirtualProcess | undefined)[], mostMs: number): number {
    const lastsMs = this.#hold(mostMs, (on) => {
      for (const process of processes) if (process) process.isCutOff = on;
    });
    // Calls to the store that were made meanwhile take a while to time out.
    return lastsMs + 1000;
  }

  /** Both sides still reach the store. */
  #partition(isOneWay: boolean): number {
    const { bus, processes, random } = this.#cluster;
    const side = new Set(processes.filter(() => random.next() < 0.5));
    const isParted = (from: VirtualProcess, to: VirtualProcess): boolean =>
      side.has(from) !== side.has(to) && (!isOneWay || side.has(from));
    return this.#hold(8000, (on) => (bus.isParted = on ? isParted : undefined));
  }

  #stallStore(): number {
    const { store, nowMs } = this.#cluster;
    const lastsMs = this.#between(500, 6000);
    store.stalledUntilMs = Math.max(store.stalledUntilMs, nowMs + lastsMs);
    return lastsMs;
  }

  #crashStore(): number {
    const { store, scheduler } = this.#cluster;
    const [failingMs, downMs] = [this.#between(50, 2 * FAILING_SYNC_MS), this.#between(100, 3000)];
    store.syncMs = FAILING_SYNC_MS;
    scheduler.after(failingMs, () => {
      store.crash(downMs);
      store.syncMs = this.#usualSyncMs;
    });
    // Calls to the store that were made meanwhile take a while to time out.
    return failingMs + downMs + 1000;
  }

  #cutPower(): number {
    const cluster = this.#cluster;
    const sinceMs = cluster.nowMs - this.#between(0, MAX_REWIND_MS);
    cluster.store.losePower(sinceMs);
    this.#onPowerCut?.(sinceMs);
    return Math.max(...ROLES.map((role) => this.#kill(role, [...cluster[role]])));
  }

  #stepClock(role: Role): number {
    const process = this.#running(role);
    const stepMs = this.#between(-1, 1) < 0 ? -HOUR_MS : HOUR_MS;
    return this.#hold(3000, (on) => process && (process.skewMs += on ? stepMs : -stepMs));
  }

  #spoil(actors: readonly (Actor<G> | undefined)[], link: Faults): number {
    const players = actors.flatMap((actor) => actor?.player ?? []).filter((player) => !this.#spoilt.has(player));
    const usual = players.map((player) => player.link);
    return this.#hold(5000, (on) => {
      players.forEach((player, index) => {
        // One that has crashed meanwhile stays cut off.
        if (player.link.loss !== 1) player.link = on ? link : usual[index];
        this.#spoilt[on ? 'add' : 'delete'](player);
      });
    });
  }

  #pauseClient(): number {
    const lastsMs = this.#between(300, 3000);
    this.#pick(this.#actors)?.player?.block(Math.round(lastsMs));
    return lastsMs;
  }

  #changeAddress(): number {
    const player = this.#pick(this.#actors)?.player;
    if (player) this.#cluster.changeAddress(player);
    return 1500;
  }

  #hold(mostMs: number, set: (on: boolean) => void): number {
    const lastsMs = this.#between(mostMs / 10, mostMs);
    set(true);
    this.#cluster.scheduler.after(lastsMs, () => set(false));
    return lastsMs;
  }

  #replenish(role: Role): void {
    const cluster = this.#cluster;
    const processes: readonly VirtualProcess[] = cluster[role];
    while (alive(processes).length < this.#wanted[role]) {
      if (role === 'zones') cluster.startZone();
      else if (role === 'aois') cluster.startAoi();
      else if (role === 'lobbies') cluster.startLobby();
      else cluster.startGateway();
    }
  }

  #running(role: Role): VirtualProcess | undefined {
    const processes: readonly VirtualProcess[] = this.#cluster[role];
    return this.#pick(processes.filter(({ status }) => status === 'running'));
  }

  #pick<Item>(items: readonly Item[]): Item | undefined {
    return items.at(Math.floor(this.#cluster.random.next() * items.length));
  }

  #between(least: number, most: number): number {
    return least + this.#cluster.random.next() * (most - least);
  }
}
