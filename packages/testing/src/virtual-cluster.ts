import { setImmediate as nextTurn } from 'node:timers/promises';
import { AoiCore } from '@fraynet/aoi';
import { GatewayCore } from '@fraynet/gateway';
import { LobbyCore } from '@fraynet/lobby';
import type { ReplayPort } from '@fraynet/replay';
import type { LobbyServer } from '@fraynet/rooms';
import { layoutOf, Random, type Game } from '@fraynet/schema';
import { manifestCodec } from '@fraynet/store';
import { Counters, errorMessage, type Log, type LogFields, type Tracer } from '@fraynet/telemetry';
import {
  DEFAULT_PROTOCOL_ID,
  KEY_BYTES,
  mintToken,
  PacketBatch,
  parseAddress,
  type Address,
  type PacketCipher,
} from '@fraynet/transport';
import { loadUdpPath } from '@fraynet/udp';
import { handlersOf, type ServerDefinition, type TaskOutcome } from '@fraynet/world';
import { askStudio, parseRecord, ZoneCore, type PlayerRecord, type RegionState } from '@fraynet/zone';
import { alive, Scheduler, VirtualBus, VirtualProcess, type ServiceCore } from './virtual-bus.ts';
import { VirtualPlayer, type PlayerOptions } from './virtual-player.ts';
import { VirtualStore } from './virtual-store.ts';

const UNIX_START_MS = 1_800_000_000_000;
const FIRST_GATEWAY_PORT = 7777;
const FIRST_PLAYER_PORT = 10_000;
/** How far each host's wall clock may be off, either way. */
const SKEW_MS = 200;
/** How much virtual time `runAsync` lets pass between turns of the event loop. */
const TURN_MS = 10;

export interface ClusterOptions<G extends Game> {
  readonly server: ServerDefinition<G>;
  readonly lobby?: LobbyServer;
  /** Default: one if there is a `lobby`. */
  readonly lobbies?: number;
  readonly seed?: number;
  readonly gateways?: number;
  readonly zones?: number;
  readonly aois?: number;
  readonly budgetKbit?: number;
  readonly maxDatagramBytes?: number;
  readonly maxConnections?: number;
  /** Whether the services run the costly checks that they leave out in production. Default true. */
  readonly checksInvariants?: boolean;
  readonly firstTick?: number;
  readonly firstSerial?: number;
  /** The most that a host's clock runs fast or slow, as a share. */
  readonly drift?: number;
  /** How long the store takes to sync a write. Default 0. */
  readonly syncMs?: number;
  /** Stands in for each task's `run`, so that tasks can end in virtual time. */
  readonly runTask?: (name: string, data: unknown, done: (outcome: TaskOutcome<unknown>) => void) => void;
  /** Whether players are saved in the game's own `saves.store`, whose calls take real time. */
  readonly usesSaveStore?: boolean;
  readonly tracerFor?: (id: string) => Tracer;
  /** Where every zone and lobby records. */
  readonly replays?: ReplayPort;
}

export interface LogLine {
  readonly level: keyof Log;
  readonly message: string;
  readonly fields: LogFields;
  readonly process: string;
  readonly atMs: number;
}

interface Ports {
  publish(subject: string, bytes: Uint8Array): void;
  unixMs(): number;
  readonly log: Log;
  readonly counters: Counters;
  readonly tracer: Tracer | undefined;
}

/** The real cores of gateways, zones, aois and clients, in virtual time. A run depends on its seed alone. */
export class VirtualCluster<G extends Game> {
  readonly scheduler = new Scheduler();
  readonly bus: VirtualBus;
  readonly store: VirtualStore;
  /** These keep the processes that have ended. */
  readonly gateways: VirtualProcess<GatewayCore>[] = [];
  readonly zones: VirtualProcess<ZoneCore>[] = [];
  readonly aois: VirtualProcess<AoiCore>[] = [];
  readonly lobbies: VirtualProcess<LobbyCore>[] = [];
  readonly processes: VirtualProcess[] = [];
  readonly players: VirtualPlayer<G>[] = [];
  /** Of all the services together. */
  readonly counters = new Counters();
  readonly logLines: LogLine[] = [];
  readonly random: Random;
  /** The version of the game that is given to processes and players as they start. */
  server: ServerDefinition<G>;
  /** Sees each batch of datagrams before it is sealed, and again as it leaves. */
  onSeal: ((batch: PacketBatch, isFromGateway: boolean) => void) | undefined;
  onSealed: ((batch: PacketBatch) => void) | undefined;
  /** Takes the gateways' datagrams, in place of the players. */
  onGatewaySend: ((batch: PacketBatch, gateway: number) => void) | undefined;
  readonly #udp = loadUdpPath('auto');
  readonly cipher = this.#udp.cipher(DEFAULT_PROTOCOL_ID);
  readonly #options: ClusterOptions<G>;
  /** By the number in their ports. */
  readonly #listeners: VirtualProcess<GatewayCore>[] = [];
  readonly #playersByPort = new Map<number, VirtualPlayer<G>>();
  readonly #batch = new PacketBatch(1);
  readonly privateKey: Uint8Array;
  #nextPlayerPort = FIRST_PLAYER_PORT;

  /** Starts the services, and runs until they are ready. */
  constructor(options: ClusterOptions<G>) {
    this.#options = options;
    this.server = options.server;
    this.random = new Random(options.seed ?? 1);
    this.bus = new VirtualBus(this.scheduler, this.random, this.processes);
    this.store = new VirtualStore(this.scheduler, this.random);
    this.store.syncMs = options.syncMs ?? 0;
    this.privateKey = this.#randomBytes(KEY_BYTES);
    for (let i = 0; i < (options.gateways ?? 1); i++) this.startGateway();
    for (let i = 0; i < (options.aois ?? 1); i++) this.startAoi();
    for (let i = 0; i < (options.zones ?? 1); i++) this.startZone();
    this.runUntil(() => this.gateways.every(({ core }) => core.ready && core.gauges().live_aois === this.aois.length));
    for (let i = 0; i < (options.lobbies ?? Number(options.lobby !== undefined)); i++) this.startLobby();
    this.runUntil(() => this.isWhole && this.lobbies.every(({ core }) => core.isOpen));
  }

  get nowMs(): number {
    return this.scheduler.nowMs;
  }

  /** The regions that are running under the epoch that the store has for them. */
  get regions(): RegionState[] {
    const states = alive(this.zones).flatMap(({ core }) => core.states);
    const isCurrent = ({ region, epoch }: RegionState): boolean => {
      const stored = this.store.entries.get(`regions/${region}`);
      return stored !== undefined && manifestCodec.decode(stored.value).epoch === epoch;
    };
    return states.filter(isCurrent).sort((a, b) => a.region - b.region);
  }

  get gatewayAddresses(): Address[] {
    return this.#listeners.map((_, index) => addressOf(FIRST_GATEWAY_PORT + index));
  }

  get isWhole(): boolean {
    const { count } = layoutOf(this.server.game).regions;
    return this.regions.filter(({ region }) => region < count).length === count;
  }

  /** For a world of one region. */
  get region(): RegionState {
    const state = this.regions.at(0);
    if (!state) throw new Error('no zone runs the region');
    return state;
  }

  savedPlayer(account: string): PlayerRecord | undefined {
    const stored = this.store.entries.get(`players/${account}`);
    return stored && parseRecord(new TextDecoder().decode(stored.value));
  }

  run(durationMs: number): void {
    for (const process of this.processes) process.wake();
    for (const endMs = this.nowMs + durationMs; this.nowMs < endMs;) {
      this.scheduler.step();
      for (const process of this.processes) process.step();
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

  /** Runs, and lets promises settle as it goes. */
  async runAsync(durationMs: number): Promise<void> {
    for (let leftMs = durationMs; leftMs > 0; leftMs -= TURN_MS) {
      this.run(Math.min(TURN_MS, leftMs));
      await nextTurn();
    }
  }

  /** Runs until a promise settles, and gives its value or its error's `reason`. After `limitMs`, it gives `'hangs'`. */
  async outcomeOf(promise: Promise<unknown>, limitMs = 10_000): Promise<unknown> {
    const outcomes: unknown[] = [];
    promise.then(
      (value) => outcomes.push(value),
      (error: unknown) => outcomes.push((error as { reason?: string }).reason ?? error),
    );
    for (let ms = 0; outcomes.length === 0 && ms < limitMs; ms += TURN_MS) await this.runAsync(TURN_MS);
    return outcomes.length > 0 ? outcomes[0] : 'hangs';
  }

  /** It writes to `logLines`. */
  logOf(process: string): Log {
    const at = (level: keyof Log) => (fields: LogFields, message: string) =>
      this.logLines.push({ level, message, fields, process, atMs: this.nowMs });
    return { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
  }

  mint(account: string, addresses: readonly Address[], data: Uint8Array | undefined): Uint8Array {
    return mintToken({
      privateKey: this.privateKey,
      protocolId: DEFAULT_PROTOCOL_ID,
      addresses,
      nowUnixSeconds: Math.floor((UNIX_START_MS + this.nowMs) / 1000),
      account,
      data,
      random: (length) => this.#randomBytes(length),
    });
  }

  tokenFor(account: string, { gateway, data }: Pick<PlayerOptions<G>, 'gateway' | 'data'> = {}): Uint8Array {
    const index = gateway ?? this.players.length % this.#listeners.length;
    return this.mint(account, [addressOf(FIRST_GATEWAY_PORT + index)], data);
  }

  /** Starts a client, which has yet to join. */
  connect(options: PlayerOptions<G> = {}): VirtualPlayer<G> {
    const account = options.account ?? `player-${this.players.length}`;
    const token = this.tokenFor(account, options);
    const player = new VirtualPlayer(options, {
      game: this.server.game,
      account,
      token: options.token ?? token,
      address: addressOf(this.#nextPlayerPort++),
      cipher: this.#cipherAt(false),
      scheduler: this.scheduler,
      random: this.random,
      deliver: (datagram, from, to) => this.#toGateway(datagram, from, to),
    });
    this.players.push(player);
    this.#playersByPort.set(player.address.port, player);
    return player;
  }

  /** Starts a client, and runs until it is in the world. */
  join(options: PlayerOptions<G> = {}): VirtualPlayer<G> {
    const player = this.connect(options);
    this.runUntil(() => player.core.isInWorld, 30_000);
    return player;
  }

  /** As when a NAT forgets its mapping. */
  changeAddress(player: VirtualPlayer<G>): void {
    this.#playersByPort.delete(player.address.port);
    player.address = addressOf(this.#nextPlayerPort++);
    this.#playersByPort.set(player.address.port, player);
  }

  /** It takes the address of one that has ended, if there is such a one. */
  startGateway(): VirtualProcess<GatewayCore> {
    const free = this.#listeners.findIndex(({ status }) => status === 'killed');
    const index = free < 0 ? this.#listeners.length : free;
    const address = addressOf(FIRST_GATEWAY_PORT + index);
    const { budgetKbit = 256, maxDatagramBytes, maxConnections } = this.#options;
    const keys = { privateKey: this.privateKey, protocolId: DEFAULT_PROTOCOL_ID, cipher: this.#cipherAt(true) };
    return (this.#listeners[index] = this.#start('gateway', this.gateways, (process, ports) => {
      const limits = { budgetKbit, maxDatagramBytes, maxConnections };
      const options = { id: process.id, ...keys, advertise: [address], ...limits, joinPieces: this.#udp.joinPieces };
      return new GatewayCore(options, {
        ...ports,
        send: (batch) => {
          if (this.onGatewaySend) this.onGatewaySend(batch, index);
          else this.#toPlayers(batch, address);
        },
        store: (request, done) => this.store.ask(process, request, done),
        random: (length) => this.#randomBytes(length),
      });
    }));
  }

  /** `server` may be another version of the game. */
  startZone(server: ServerDefinition = this.server): VirtualProcess<ZoneCore> {
    const { firstTick, firstSerial, replays, runTask, usesSaveStore } = this.#options;
    const saves = usesSaveStore ? handlersOf(server).saves?.store : undefined;
    return this.#start('zone', this.zones, (process, ports) => {
      const options = { id: process.id, server, seed: this.random.next() * 2 ** 32, firstTick, firstSerial };
      return new ZoneCore(options, {
        ...ports,
        replays,
        store: (request, done) => {
          if (!saves || !('key' in request) || request.bucket !== 'players') {
            this.store.ask(process, request, done);
            return;
          }
          void askStudio(saves, request)
            .catch((error: unknown) => new Error(errorMessage(error)))
            .then((reply) => process.deliver(() => done(reply)));
        },
        runTask: ({ name, data }, done) => {
          if (runTask) {
            runTask(name, data, (outcome) => process.deliver(() => done(outcome)));
            return;
          }
          // This one runs in real time, so its test awaits it between two runs.
          handlersOf(server)
            .tasks[name].run(data)
            .then(
              (value) => done({ ok: true, value }),
              (error: unknown) => done({ ok: false, error: String(error) }),
            );
        },
      });
    });
  }

  startAoi(game: Game = this.server.game): VirtualProcess<AoiCore> {
    const { checksInvariants = true } = this.#options;
    return this.#start('aoi', this.aois, ({ id }, ports) => new AoiCore({ id, game, checksInvariants }, ports));
  }

  startLobby(server = this.#options.lobby): VirtualProcess<LobbyCore> {
    if (!server) throw new Error('the cluster was given no lobby');
    return this.#start('lobby', this.lobbies, (process, ports) => {
      const own = { replays: this.#options.replays, random: (length: number) => this.#randomBytes(length) };
      return new LobbyCore(
        { id: process.id, server },
        { ...ports, ...own, store: (request, done) => this.store.ask(process, request, done) },
      );
    });
  }

  /** Runs a test's own core on the bus. */
  startOwn(id: string, core: ServiceCore): VirtualProcess {
    const process = new VirtualProcess(id, this.scheduler, { offsetMs: 0, rate: 1, skewMs: 0 }, () => core);
    this.processes.push(process);
    return process;
  }

  #start<Core extends ServiceCore>(
    role: string,
    siblings: VirtualProcess<Core>[],
    makeCore: (process: VirtualProcess, ports: Ports) => Core,
  ): VirtualProcess<Core> {
    const id = `${role}-${siblings.length}`;
    const skewMs = (2 * this.random.next() - 1) * SKEW_MS;
    const { drift = 0, tracerFor } = this.#options;
    const offsetMs = this.random.next() * 1e6;
    const clock = { offsetMs, skewMs, rate: drift === 0 ? 1 : 1 + (2 * this.random.next() - 1) * drift };
    const started = new VirtualProcess(id, this.scheduler, clock, (process) =>
      makeCore(process, {
        publish: (subject, bytes) => this.bus.publish(process, subject, bytes),
        unixMs: () => UNIX_START_MS + this.nowMs + process.skewMs,
        log: this.logOf(id),
        counters: this.counters,
        tracer: tracerFor?.(id),
      }),
    );
    siblings.push(started);
    this.processes.push(started);
    return started;
  }

  #cipherAt(isGateway: boolean): PacketCipher {
    return {
      open: (batch) => this.cipher.open(batch),
      seal: (batch) => {
        this.onSeal?.(batch, isGateway);
        this.cipher.seal(batch);
        this.onSealed?.(batch);
      },
    };
  }

  #toPlayers(batch: PacketBatch, from: Address): void {
    for (let row = 0; row < batch.count; row++)
      this.#playersByPort.get(batch.address(row).port)?.receive(batch.datagram(row).slice(), from);
  }

  #toGateway(datagram: Uint8Array, from: Address, to: Address): void {
    const gateway = this.#listeners[to.port - FIRST_GATEWAY_PORT] as VirtualProcess<GatewayCore> | undefined;
    const arrivedMs = this.nowMs;
    gateway?.deliver(() => {
      const batch = this.#batch;
      batch.count = 0;
      batch.setDatagram(batch.add(0), datagram);
      batch.setAddress(0, from);
      gateway.core.receiveDatagrams(batch, gateway.nowMs, this.nowMs - arrivedMs);
    });
  }

  #randomBytes(length: number): Uint8Array {
    return new Uint8Array(length).map(() => this.random.next() * 256);
  }
}

function addressOf(port: number): Address {
  return parseAddress(`127.0.0.1:${port}`);
}
