import { VirtualBots } from '@fraynet/bots';
import { layoutOf, type Game } from '@fraynet/schema';
import { VirtualCluster, type VirtualProcess } from '@fraynet/testing';
import type { BotScenario, ServerDefinition } from '@fraynet/world';

/** As often as real bots wake. */
const WAKE_MS = 3;
/** Long enough for the zones to share the regions. */
const BALANCE_MS = 20_000;

export interface ScaleWorkload {
  readonly server: ServerDefinition;
  readonly scenario: BotScenario;
  readonly players: number;
  /** How many gateways, zones and aoi processes. */
  readonly each: number;
  readonly seconds: number;
  readonly warmUpSeconds: number;
  readonly budgetKbit: number;
}

/** Each is for one tick. */
export interface ProcessWork {
  readonly name: string;
  readonly cpuMs: number;
  /** From the bus. */
  readonly messagesIn: number;
  readonly bytesIn: number;
}

/** A load test of the real cores in virtual time. All but its CPU times are the same in every run. */
export class ScaleRun {
  #servers: VirtualCluster<Game> | undefined;
  readonly #tickHz: number;
  readonly #cpuUs = new Map<VirtualProcess, number>();
  #takenMs = 0;
  /** How much it has been asked to play, and has. */
  #playedMs = 0;
  #wakesMs = 0;
  #bots: VirtualBots | undefined;

  constructor(workload: ScaleWorkload) {
    const { server, players, each, budgetKbit } = workload;
    const counts = { gateways: each, zones: each, aois: each };
    const cluster = new VirtualCluster({ server, ...counts, budgetKbit, maxConnections: 2 * players });
    const { tickHz, regions } = layoutOf(server.game);
    const mostEach = Math.ceil(regions.count / each);
    cluster.runUntil(
      () => cluster.isWhole && cluster.zones.every(({ core }) => core.states.length <= mostEach),
      BALANCE_MS,
    );
    const bots = new VirtualBots({
      ...workload,
      game: server.game,
      count: players,
      seed: 1,
      gateways: cluster.gatewayAddresses,
      cipher: cluster.cipher,
      log: cluster.logOf('bots'),
      mint: (account, gateways, data) => cluster.mint(account, gateways, data),
    });
    this.#servers = cluster;
    this.#bots = bots;
    this.#tickHz = tickHz;
    for (const service of [...cluster.gateways, ...cluster.zones, ...cluster.aois]) {
      this.#cpuUs.set(service, 0);
      service.aroundWork = (work) => {
        const before = process.cpuUsage();
        work();
        const { user, system } = process.cpuUsage(before);
        this.#cpuUs.set(service, (this.#cpuUs.get(service) ?? 0) + user + system);
      };
    }
    cluster.onGatewaySend = (batch, gateway) => this.#bots?.carry(batch, gateway);
  }

  /** Lets the bots join and warm up for a while. Returns false once they have. */
  warmUp(forMs: number): boolean {
    const isWarming = (): boolean => this.#bots?.phase === 'joining' || this.#bots?.phase === 'warming';
    for (const endMs = this.#cluster.nowMs + forMs; isWarming() && this.#cluster.nowMs < endMs;) this.#wake();
    if (!isWarming()) this.takeWork();
    return isWarming();
  }

  play(forMs: number): void {
    for (this.#playedMs += forMs; this.#wakesMs < this.#playedMs; this.#wakesMs += WAKE_MS) this.#wake();
  }

  /** Since the last call, or the warm-up. */
  takeWork(): ProcessWork[] {
    const ticks = ((this.#cluster.nowMs - this.#takenMs) * this.#tickHz) / 1000;
    this.#takenMs = this.#cluster.nowMs;
    return [...this.#cpuUs].map(([service, cpuUs]) => {
      const { id: name, heard } = service;
      const work = {
        name,
        cpuMs: cpuUs / 1000 / ticks,
        messagesIn: heard.messages / ticks,
        bytesIn: heard.bytes / ticks,
      };
      this.#cpuUs.set(service, (heard.messages = heard.bytes = 0));
      return work;
    });
  }

  /** Lets go of the bots, after which it holds only the servers' memory. */
  finish(): ReturnType<VirtualBots['figures']> {
    while (this.#bots?.phase === 'measuring') this.#wake();
    const figures = this.#bots?.figures();
    if (!figures) throw new Error('the run has finished before');
    this.#bots = undefined;
    return figures;
  }

  /** Lets go of the servers too. */
  close(): void {
    this.#servers = undefined;
    this.#cpuUs.clear();
  }

  get #cluster(): VirtualCluster<Game> {
    if (!this.#servers) throw new Error('the run is closed');
    return this.#servers;
  }

  #wake(): void {
    const cluster = this.#cluster;
    this.#bots?.step(cluster.nowMs);
    this.#bots?.uplinks.forEach((uplink, index) => {
      const gateway = cluster.gateways[index];
      if (!uplink.isEmpty)
        gateway.deliver(() => uplink.drain((batch) => gateway.core.receiveDatagrams(batch, gateway.nowMs)));
    });
    cluster.run(WAKE_MS);
  }
}
