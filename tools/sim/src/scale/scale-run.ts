import { VirtualBots, type Measured } from '@fraynet/bots';
import { layoutOf, type Game } from '@fraynet/schema';
import type { BotScenario, ServerDefinition } from '@fraynet/world';
import type { VirtualProcess } from '../virtual-bus.ts';
import { VirtualCluster } from '../virtual-cluster.ts';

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
  readonly budgetKbit: number;
}

/** Each is for one tick of the measured time. */
export interface ProcessWork {
  readonly name: string;
  readonly cpuMs: number;
  readonly busMessagesIn: number;
  readonly busBytesIn: number;
}

export interface ScaleFigures {
  readonly bots: Measured & { readonly connected: number; readonly dropped: number };
  readonly processes: readonly ProcessWork[];
}

/** A load test of the real cores in virtual time. All but its CPU times are the same in every run. */
export class ScaleRun {
  readonly #cluster: VirtualCluster<Game>;
  readonly #tickHz: number;
  readonly #seconds: number;
  readonly #work = new Map<VirtualProcess, { cpuUs: number; messages: number; bytes: number }>();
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
    this.#cluster = cluster;
    this.#bots = bots;
    this.#tickHz = tickHz;
    this.#seconds = workload.seconds;
    cluster.onGatewaySend = (batch, gateway) => this.#bots?.carry(batch, gateway);
  }

  /** Lets the bots join and warm up. */
  warmUp(): void {
    while (this.#bots?.phase === 'joining' || this.#bots?.phase === 'warming') this.#wake();
    const { gateways, zones, aois } = this.#cluster;
    for (const service of [...gateways, ...zones, ...aois]) {
      const work = { cpuUs: 0, messages: -service.heard.messages, bytes: -service.heard.bytes };
      this.#work.set(service, work);
      service.aroundWork = (run) => {
        const before = process.cpuUsage();
        run();
        const { user, system } = process.cpuUsage(before);
        work.cpuUs += user + system;
      };
    }
  }

  /** Plays some of the measured time, so that runs can take turns. Returns false once there is none left. */
  play(forMs: number): boolean {
    const endMs = this.#cluster.nowMs + forMs;
    while (this.#bots?.phase === 'measuring' && this.#cluster.nowMs < endMs) this.#wake();
    return this.#bots?.phase === 'measuring';
  }

  /** Lets go of the bots, after which it holds only the servers' memory. */
  finish(): ScaleFigures {
    const bots = this.#bots?.figures();
    if (!bots) throw new Error('the run has finished before');
    this.#bots = undefined;
    const ticks = this.#seconds * this.#tickHz;
    const processes = [...this.#work].map(([{ id, heard }, { cpuUs, messages, bytes }]) => ({
      name: id,
      cpuMs: cpuUs / 1000 / ticks,
      busMessagesIn: (heard.messages + messages) / ticks,
      busBytesIn: (heard.bytes + bytes) / ticks,
    }));
    return { bots, processes };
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
