import { AoiCore } from '@fraynet/aoi';
import { GatewayCore } from '@fraynet/gateway';
import { Counters, loadUdpPath, type BusCore, type Log, type LogFields } from '@fraynet/platform';
import type { Game } from '@fraynet/schema';
import { DEFAULT_PROTOCOL_ID, KEY_BYTES, mintToken, PacketBatch, parseAddress, type Address } from '@fraynet/transport';
import { handlersOf, Random, type ServerDefinition } from '@fraynet/world';
import { ZoneCore, type RegionState } from '@fraynet/zone';
import { Scheduler } from './scheduler.ts';
import { VirtualBus, VirtualProcess } from './virtual-bus.ts';
import { VirtualPlayer, type PlayerOptions } from './virtual-player.ts';

const UNIX_START_MS = 1_800_000_000_000;
const FIRST_GATEWAY_PORT = 7777;
const FIRST_PLAYER_PORT = 10_000;
/** How long the store takes to answer. */
const STORE_MS = 2;

export interface ClusterOptions<G extends Game> {
  readonly server: ServerDefinition<G>;
  readonly seed?: number;
  readonly gateways?: number;
  readonly aois?: number;
  readonly budgetKbit?: number;
  readonly maxDatagramBytes?: number;
  readonly firstTick?: number;
  readonly firstSerial?: number;
}

export interface LogLine {
  readonly level: keyof Log;
  readonly message: string;
  readonly fields: LogFields;
}

/** The real cores of gateways, zones, aois and clients, in virtual time. A run depends on its seed alone. */
export class VirtualCluster<G extends Game> {
  readonly scheduler = new Scheduler();
  readonly bus: VirtualBus;
  readonly gateways: VirtualProcess<GatewayCore>[] = [];
  readonly zones: VirtualProcess<ZoneCore>[] = [];
  readonly aois: VirtualProcess<AoiCore>[] = [];
  readonly players: VirtualPlayer<G>[] = [];
  /** Of all the services together. */
  readonly counters = new Counters();
  readonly logLines: LogLine[] = [];
  readonly random: Random;
  /** The region's epoch in the store. */
  epoch = 0;
  readonly #options: ClusterOptions<G>;
  readonly #processes: VirtualProcess[] = [];
  readonly #cipher = loadUdpPath('auto').cipher(DEFAULT_PROTOCOL_ID);
  readonly #batch = new PacketBatch(1);
  readonly #privateKey: Uint8Array;
  readonly #claimedTokens = new Set<string>();

  /** Starts the services, and runs until they are ready. */
  constructor(options: ClusterOptions<G>) {
    this.#options = options;
    this.random = new Random(options.seed ?? 1);
    this.bus = new VirtualBus(this.scheduler, this.random);
    this.#privateKey = this.#randomBytes(KEY_BYTES);
    for (let i = 0; i < (options.gateways ?? 1); i++) this.startGateway();
    for (let i = 0; i < (options.aois ?? 1); i++) this.startAoi();
    this.startZone();
    this.runUntil(() => this.gateways.every(({ core }) => core.ready && core.gauges().live_aois === this.aois.length));
  }

  get nowMs(): number {
    return this.scheduler.nowMs;
  }

  /** The state of the zone that runs the region. */
  get region(): RegionState {
    const state = this.zones.findLast(({ core, status }) => core.state && status !== 'killed')?.core.state;
    if (!state) throw new Error('no zone runs the region');
    return state;
  }

  run(durationMs: number): void {
    for (const endMs = this.nowMs + durationMs; this.nowMs < endMs;) {
      this.scheduler.step();
      for (const process of this.#processes) process.step();
      for (const player of this.players) player.step();
    }
  }

  /** Returns how long it took, and throws if that would be over `limitMs`. */
  runUntil(isDone: () => boolean, limitMs = 10_000): number {
    const startMs = this.nowMs;
    while (!isDone()) {
      if (this.nowMs - startMs >= limitMs)
        throw new Error(`after ${limitMs} ms, this is still false: ${isDone.toString()}`);
      this.run(1);
    }
    return this.nowMs - startMs;
  }

  /** Starts a client, which has yet to join. */
  connect(options: PlayerOptions<G> = {}): VirtualPlayer<G> {
    const index = this.players.length;
    const token = mintToken({
      privateKey: this.#privateKey,
      protocolId: DEFAULT_PROTOCOL_ID,
      addresses: [addressOf(FIRST_GATEWAY_PORT + (options.gateway ?? index % this.gateways.length))],
      nowUnixSeconds: Math.floor((UNIX_START_MS + this.nowMs) / 1000),
      account: options.account ?? `player-${index}`,
      data: options.data,
      random: (length) => this.#randomBytes(length),
    });
    const player = new VirtualPlayer(options, {
      game: this.#options.server.game,
      token,
      address: addressOf(FIRST_PLAYER_PORT + index),
      cipher: this.#cipher,
      scheduler: this.scheduler,
      random: this.random,
      deliver: (datagram, from, to) => this.#toGateway(datagram, from, to),
    });
    this.players.push(player);
    return player;
  }

  /** Starts a client, and runs until it is in the world. */
  join(options: PlayerOptions<G> = {}): VirtualPlayer<G> {
    const player = this.connect(options);
    this.runUntil(() => player.core.isInWorld, 30_000);
    return player;
  }

  startGateway(): VirtualProcess<GatewayCore> {
    const address = addressOf(FIRST_GATEWAY_PORT + this.gateways.length);
    const options = {
      id: `gateway-${this.gateways.length}`,
      privateKey: this.#privateKey,
      protocolId: DEFAULT_PROTOCOL_ID,
      advertise: [address],
      budgetKbit: this.#options.budgetKbit ?? 256,
      maxDatagramBytes: this.#options.maxDatagramBytes,
      cipher: this.#cipher,
    };
    const core = new GatewayCore(options, {
      ...this.#ports,
      send: (batch) => {
        for (let row = 0; row < batch.count; row++) {
          this.players[batch.address(row).port - FIRST_PLAYER_PORT].receive(batch.datagram(row).slice(), address);
        }
      },
      claimToken: (key, done) => {
        const outcome = this.#claimedTokens.has(key) ? 'taken' : 'claimed';
        this.#claimedTokens.add(key);
        this.scheduler.after(STORE_MS, () => done(outcome));
      },
      random: (length) => this.#randomBytes(length),
      unixMs: () => UNIX_START_MS + this.nowMs,
    });
    return this.#start(core, this.gateways);
  }

  startZone(): VirtualProcess<ZoneCore> {
    const { server, firstTick, firstSerial } = this.#options;
    const options = {
      id: `zone-${this.zones.length}`,
      server,
      seed: this.random.next() * 2 ** 32,
      firstTick,
      firstSerial,
    };
    const core = new ZoneCore(options, {
      ...this.#ports,
      isBusConnected: () => this.bus.loss < 1,
      claimRegion: (_region, epoch, done) => {
        const isOurs = epoch === this.epoch;
        const claim = { epoch: isOurs ? ++this.epoch : this.epoch, isOurs };
        this.scheduler.after(STORE_MS, () => done(claim));
      },
      // A task runs in real time, so its test awaits it between two runs.
      runTask: (name, data, done) => {
        handlersOf(server)
          .tasks[name].run(data)
          .then(
            (value) => done({ ok: true, value }),
            (error: unknown) => done({ ok: false, error: String(error) }),
          );
      },
    });
    return this.#start(core, this.zones);
  }

  startAoi(game: Game = this.#options.server.game): VirtualProcess<AoiCore> {
    return this.#start(new AoiCore({ id: `aoi-${this.aois.length}`, game }, this.#ports), this.aois);
  }

  get #ports(): { publish(subject: string, bytes: Uint8Array): void; log: Log; counters: Counters } {
    const logAt = (level: keyof Log) => (fields: LogFields, message: string) =>
      this.logLines.push({ level, message, fields });
    return {
      publish: (subject, bytes) => this.bus.publish(subject, bytes),
      log: { debug: logAt('debug'), info: logAt('info'), warn: logAt('warn'), error: logAt('error') },
      counters: this.counters,
    };
  }

  #start<Core extends BusCore>(core: Core, siblings: VirtualProcess<Core>[]): VirtualProcess<Core> {
    const process = new VirtualProcess(core, this.scheduler, this.random.next() * 1e6);
    siblings.push(process);
    this.#processes.push(process);
    this.bus.attach(process);
    return process;
  }

  #toGateway(datagram: Uint8Array, from: Address, to: Address): void {
    const gateway = this.gateways[to.port - FIRST_GATEWAY_PORT];
    gateway.deliver(() => {
      const batch = this.#batch;
      batch.count = 0;
      batch.setDatagram(batch.add(0), datagram);
      batch.setAddress(0, from);
      gateway.core.receiveDatagrams(batch, gateway.nowMs);
    });
  }

  #randomBytes(length: number): Uint8Array {
    return new Uint8Array(length).map(() => this.random.next() * 256);
  }
}

function addressOf(port: number): Address {
  return parseAddress(`127.0.0.1:${port}`);
}
