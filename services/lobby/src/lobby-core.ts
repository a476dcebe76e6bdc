import {
  BEACON_MS,
  BusCodec,
  CHANNEL_SLICE_MS,
  ChannelServer,
  LOBBIES_SUBJECT,
  PRESENCE_SUBJECT,
  processSubject,
  viewOf,
  type GatewayBeacon,
} from '@fraynet/bus';
import { AwakeClock, HandlerGuard, NO_WATCHDOG, Timeline, type Watchdog } from '@fraynet/cluster';
import type { ReplayPort } from '@fraynet/replay';
import { LOBBY_CHANNEL, partsOf, type LobbyServer } from '@fraynet/rooms';
import { shown } from '@fraynet/schema';
import { DEFAULT_POLICY } from '@fraynet/transport';
import { Chores } from './chores.ts';
import { Draft } from './edits/draft.ts';
import { ban } from './edits/players.ts';
import type { LobbyParts } from './lobby-parts.ts';
import { Pools } from './matchmaking/pools.ts';
import type { Rules } from './matchmaking/rules.ts';
import type { Choice } from './matchmaking/search.ts';
import { Hooks } from './sessions/hooks.ts';
import { RoomRecorder } from './sessions/room-recorder.ts';
import type { Session } from './sessions/session.ts';
import { Sessions } from './sessions/sessions.ts';
import { Indexes, Tables } from './state/rows.ts';
import { SharedLog, type Change, type LogPorts } from './state/shared-log.ts';

/** A drain waits this long for the gateways to hear of it, and at most the second for the log. */
const MIN_DRAIN_MS = 3 * BEACON_MS;
const MAX_DRAIN_MS = 5000;
const HOOK_LOG_MS = 5000;
/** The core is updated ten times a second, so a longer step means that the process was stalled. */
const CLOCK_LIMITS = { maxStepMs: 250, echoMs: 500 };

export interface LobbyPorts extends LogPorts {
  readonly publish: (subject: string, bytes: Uint8Array) => void;
  readonly unixMs: () => number;
  readonly random: (length: number) => Uint8Array;
  /** Where rollback rooms are recorded, if they are. */
  readonly replays?: ReplayPort;
  /** Absent in virtual time. */
  readonly watchdog?: Watchdog;
}

/** Presence, parties, rooms, chat and shared values, with no I/O. Any number of these serve at once. */
export class LobbyCore {
  readonly subjects: readonly string[];
  readonly tables = new Tables();
  /** How long one call of a hook may run. */
  handlerLimitMs = DEFAULT_POLICY.handlerLimitMs;
  readonly #guard: HandlerGuard;
  readonly #ports: LobbyPorts;
  readonly #parts: LobbyParts;
  readonly #log: SharedLog;
  readonly #sessions: Sessions;
  readonly #links: ChannelServer<Session>;
  readonly #chores: Chores;
  /** By name: when a hook's failure was last logged. */
  readonly #hookLoggedMs = new Map<string, number>();
  /** The cluster's time, which all lobbies and clients share. */
  readonly #timeline = new Timeline({ memoryMs: 1000 });
  #beaconMs = -Infinity;
  #sliceMs = -Infinity;
  #drainingSinceMs = Infinity;

  constructor({ id, server: definition }: { readonly id: string; readonly server: LobbyServer }, ports: LobbyPorts) {
    const { tables } = this;
    const { counters, log, replays, watchdog = NO_WATCHDOG } = ports;
    const server = partsOf(definition);
    const clock = new AwakeClock(CLOCK_LIMITS);
    const indexes = new Indexes(tables);
    const reportHook = this.#reportHook.bind(this);
    const guard = new HandlerGuard({ watchdog, log, counters, limitMs: () => this.handlerLimitMs });
    const pools = new Pools(server.criteria ?? {}, (name, error) => reportHook(`criteria.${name}`, error), guard);
    const clocks = {
      clockMs: () => (this.#timeline.isSet ? clock.nowMs + this.#timeline.offsetMs : 0),
      unixMs: ports.unixMs,
      seed: () => viewOf(ports.random(4)).getUint32(0),
    };
    const draft = new Draft(tables, server.layout, pools, clocks);
    const bus = new BusCodec(id, { publish: ports.publish, drop: (reason) => counters.drop(reason) });
    const recorder = replays && new RoomRecorder(replays, counters, log);
    const edit: LobbyParts['edit'] = (run, done) => this.#log.submit({ run: (index) => run(draft.at(index)), done });
    this.subjects = [PRESENCE_SUBJECT, LOBBIES_SUBJECT, processSubject(id)];
    this.#guard = guard;
    this.#ports = ports;
    this.#parts = {
      id,
      server,
      tables,
      indexes,
      draft,
      clock,
      hooks: new Hooks(guard),
      bus,
      counters,
      log,
      recorder,
      edit,
      reportHook,
    };
    this.#sessions = new Sessions(this.#parts);
    this.#links = new ChannelServer(bus, this.#sessions);
    this.#chores = new Chores(this.#parts, this.#sessions.notifier.open);
    this.#log = new SharedLog(tables.all, ports, {
      onEntry: (changes, isOwn) => this.#takeEntry(changes, isOwn),
      onDiscard: (rows) => {
        draft.restart();
        for (const { table, key } of rows) if (table === tables.groups) draft.repool(key);
      },
      onReload: () => {
        pools.clear();
        indexes.clear();
        this.#links.forgetAll();
      },
    });
  }

  /** Whether it has the state, and so can answer for any player. */
  get isLoaded(): boolean {
    return this.#log.isLoaded;
  }

  /** Whether it has read the state, or found that it cannot. Tokens do not depend on it. */
  get hasRead(): boolean {
    return this.isLoaded || this.#log.damage !== undefined;
  }

  get isOpen(): boolean {
    return this.isLoaded && this.#timeline.isSet && !this.isDraining;
  }

  get isDraining(): boolean {
    return this.#drainingSinceMs < Infinity;
  }

  get isDrained(): boolean {
    return this.#parts.clock.nowMs - this.#drainingSinceMs >= (this.#log.waiting > 0 ? MAX_DRAIN_MS : MIN_DRAIN_MS);
  }

  /** How many edits the log in the store does not have yet. */
  get unsavedEdits(): number {
    return this.#log.waiting;
  }

  get nextUpdateMs(): number {
    return Math.min(this.#beaconMs, this.#links.count > 0 ? this.#sliceMs : Infinity, this.#log.nextUpdateMs);
  }

  /** The hooks that have run for too long twice, and are not called. */
  get setAside(): string[] {
    return this.#guard.strikes.names;
  }

  set rules(rules: Rules) {
    this.#parts.draft.rules = rules;
  }

  gauges(): Record<string, number> {
    return {
      guests: this.#sessions.notifier.open.size,
      players_online: this.tables.players.committed.size,
      parties_and_rooms: this.tables.groups.committed.size,
      waiting_rooms: this.#parts.indexes.waiting.size,
      waiting_edits: this.#log.waiting,
      handlers_set_aside: this.setAside.length,
    };
  }

  /** Undefined unless this lobby serves the player. */
  playerFacts(account: string): Record<string, string | number> | undefined {
    const player = this.#sessions.notifier.open.get(account)?.told.player;
    if (!player) return undefined;
    return {
      party: player.party ?? 'none',
      room: player.room ?? 'none',
      roomBanSeconds: this.#parts.draft.banSeconds(account),
    };
  }

  /** Why a player who is online was last placed where it was. */
  explain(account: string): Choice | undefined {
    return this.tables.players.committed.get(account)?.choice ?? undefined;
  }

  /** Keeps an account out of rooms, or with 0 lets it in again. `done` is called once the log has it. */
  ban(account: string, seconds: number, done: () => void): void {
    const untilUnixMs = seconds > 0 ? this.#ports.unixMs() + 1000 * seconds : 0;
    this.#parts.edit((draft) => ban(draft, account, untilUnixMs), done);
  }

  /** The gateways then move its players to another lobby, or hold them until there is one. */
  drain(nowMs: number): void {
    this.#drainingSinceMs = Math.min(this.#drainingSinceMs, nowMs);
    this.#beaconMs = -Infinity;
  }

  closeRecordings(): void {
    this.#parts.recorder?.closeAll();
  }

  receiveBus(bytes: Uint8Array, nowMs: number): void {
    const { id, bus, clock } = this.#parts;
    clock.advance(nowMs);
    bus.receive(bytes, ({ sender, channelTraffic, lobbyBeacon, unreliableValues, gatewayBeacon }) => {
      if (sender === id) clock.hearEcho(nowMs, nowMs);
      else if (channelTraffic && this.isLoaded) this.#links.receive(sender, channelTraffic, clock.ms);
      else if (unreliableValues) this.#sessions.loose.receive(unreliableValues.writes);
      else if (gatewayBeacon) this.#followTimeline(gatewayBeacon, nowMs);
      else if (lobbyBeacon) {
        this.#chores.hear(sender, lobbyBeacon.isOpen);
        this.#log.hear(lobbyBeacon.entries);
      }
    });
  }

  update(nowMs: number): void {
    const { clock, hooks } = this.#parts;
    clock.advance(nowMs);
    this.#log.update(nowMs);
    if (nowMs >= this.#sliceMs) {
      this.#sliceMs = nowMs + CHANNEL_SLICE_MS;
      hooks.update(nowMs);
      this.#sessions.update();
      this.#sessions.loose.flush(nowMs);
      this.#links.publish(clock.ms);
    }
    if (nowMs < this.#beaconMs) return;
    this.#beaconMs = nowMs + BEACON_MS;
    this.#sendBeacon(PRESENCE_SUBJECT);
    if (this.isOpen) this.#chores.update();
  }

  #followTimeline({ tickTime, tickHz }: GatewayBeacon, nowMs: number): void {
    if (tickHz > 0 && Math.abs(tickTime) <= 2 ** 40) this.#timeline.observe((1000 * tickTime) / tickHz, nowMs);
  }

  #sendBeacon(subject: string): void {
    const { isOpen } = this;
    const channelOffer = { channel: LOBBY_CHANNEL, isOpen };
    this.#parts.bus.publish(subject, { lobbyBeacon: { entries: this.#log.index, isOpen }, channelOffer });
  }

  #takeEntry(changes: readonly Change[], isOwn: boolean): void {
    const { indexes, draft, clock, recorder } = this.#parts;
    if (isOwn) this.#sendBeacon(LOBBIES_SUBJECT);
    for (const change of changes) {
      indexes.take(change, clock.ms);
      if (change.table !== this.tables.groups) continue;
      if (!isOwn) draft.repool(change.key);
      if (!draft.room(change.key)) recorder?.close(change.key);
    }
    this.#sessions.notifier.publish(changes);
  }

  #reportHook(hook: string, error: unknown): void {
    const { nowMs } = this.#parts.clock;
    this.#ports.counters.add('hook_errors');
    if (nowMs - (this.#hookLoggedMs.get(hook) ?? -Infinity) < HOOK_LOG_MS) return;
    this.#hookLoggedMs.set(hook, nowMs);
    const problem =
      error instanceof Error ? (error.stack ?? error.message) : typeof error === 'string' ? error : shown(error);
    this.#ports.log.error({ hook, problem }, "a hook of the game's lobby failed");
  }
}
