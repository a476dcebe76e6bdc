import type { LobbyServer } from '@fraynet/rooms';
import { layoutOf, type Game } from '@fraynet/schema';
import type { ServerDefinition } from '@fraynet/world';
import { alive, type VirtualProcess } from '../virtual-bus.ts';
import type { VirtualCluster } from '../virtual-cluster.ts';

/** A version of a game, as it is deployed. */
export interface Build {
  readonly server: ServerDefinition;
  readonly lobby: LobbyServer | undefined;
}

/** Runs virtual time until something is so, and otherwise rejects with the problem. */
type Await = (isDone: () => boolean, problem: string) => Promise<void>;

/** Replaces a virtual cluster's processes, as an operator would. */
export class Deploys {
  readonly #cluster: VirtualCluster<Game>;
  readonly #await: Await;
  readonly #zoneCount: number;
  /** Of the processes that were started here. The others run the first. */
  readonly #builds = new WeakMap<VirtualProcess, Build>();
  readonly #first: Build;

  constructor(cluster: VirtualCluster<Game>, first: Build, wait: Await) {
    this.#cluster = cluster;
    this.#first = first;
    this.#await = wait;
    this.#zoneCount = cluster.zones.length;
  }

  /** Changes up to `zoneCount` zones to the build. */
  async deploy(build: Build, zoneCount = Infinity): Promise<void> {
    const cluster = this.#cluster;
    const zones = alive(cluster.zones);
    const { viewHash } = layoutOf(build.server.game);
    if (!zones.every(({ core }) => core.layout.viewHash === viewHash)) {
      if (zoneCount < this.#zoneCount)
        throw new RangeError('these versions differ in what clients are sent, so their zones cannot run side by side');
      return this.restart(build, false);
    }
    cluster.server = build.server;
    for (const zone of zones.filter((it) => this.#buildOf(it) !== build).slice(0, zoneCount)) {
      const { core } = this.#startZone(build);
      await this.#await(() => core.patches.isEnrolled, 'the new zone has not started');
      await this.#stop([zone], false);
      await this.#awaitReady();
    }
    const lobbies = alive(cluster.lobbies).filter((it) => this.#buildOf(it).lobby !== build.lobby);
    await this.#stop(lobbies, false);
    if (alive(cluster.lobbies).length === 0) this.#startLobby(build);
    await this.#awaitReady();
  }

  async restart(build: Build, isCrash: boolean): Promise<void> {
    const cluster = this.#cluster;
    const groups = [
      [...cluster.gateways, ...cluster.lobbies],
      [...cluster.zones, ...cluster.aois],
    ];
    // Gateways go first, while the zones can still save the players who leave with them.
    for (const group of isCrash ? [groups.flat()] : groups) await this.#stop(alive(group), isCrash);
    cluster.server = build.server;
    cluster.startGateway();
    cluster.startAoi();
    for (let i = 0; i < this.#zoneCount; i++) this.#startZone(build);
    this.#startLobby(build);
    await this.#awaitReady();
  }

  /** Kills a zone, and starts another of its build. */
  async crash(zone: VirtualProcess): Promise<void> {
    zone.status = 'killed';
    this.#startZone(this.#buildOf(zone));
    await this.#await(() => this.#cluster.isWhole, 'a region is still down');
  }

  #buildOf(process: VirtualProcess): Build {
    return this.#builds.get(process) ?? this.#first;
  }

  #startZone(build: Build): VirtualCluster<Game>['zones'][number] {
    const zone = this.#cluster.startZone(build.server);
    this.#builds.set(zone, build);
    return zone;
  }

  #startLobby(build: Build): void {
    if (build.lobby) this.#builds.set(this.#cluster.startLobby(build.lobby), build);
  }

  #stop(processes: readonly VirtualProcess[], isCrash: boolean): Promise<void> {
    for (const process of processes) {
      if (isCrash) process.status = 'killed';
      else process.drain();
    }
    return this.#await(() => alive(processes).length === 0, 'a service has not stopped');
  }

  /** The world's migrations have then run, and regions that are left over from a larger grid have been emptied. */
  #awaitReady(): Promise<void> {
    const cluster = this.#cluster;
    const isReady = (): boolean => {
      const zones = alive(cluster.zones).map(({ core }) => core);
      const hosts = zones.flatMap((core) => [...core.hosts.values()]);
      const isSettled = hosts.every(({ hasTicked, traffic, state }) => {
        const isEmptied = state.entities.store.size === 0 && traffic.neighbours.outbox.isEmpty;
        return hasTicked && (state.hasLand || isEmptied);
      });
      const hasAll = cluster.isWhole && zones.every(({ patches }) => patches.regionCount <= hosts.length);
      const isServing = alive(cluster.gateways).every(({ core }) => core.ready && core.gauges().live_aois > 0);
      return hasAll && isSettled && isServing && alive(cluster.lobbies).every(({ core }) => core.isOpen);
    };
    return this.#await(isReady, 'the cluster is not ready');
  }
}
