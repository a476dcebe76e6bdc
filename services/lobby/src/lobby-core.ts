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
import { AwakeClock, Timeline } from '@fraynet/cluster';
import type { ReplayPort } from '@fraynet/replay';
import { LOBBY_CHANNEL, partsOf, type LobbyServer } from '@fraynet/rooms';
import { Draft, type SubmitEdit } from './edits/draft.ts';
import { ban } from './edits/players.ts';
import { Housekeeper } from './housekeeper.ts';
import { Pools } from './matchmaking/pools.ts';
import type { Rules } from './matchmaking/rules.ts';
import type { Choice } from './matchmaking/search.ts';
import { Hooks, type HookPorts } from './sessions/hooks.ts';
import { Notifier } from './sessions/notifier.ts';
import { RoomRecorder } from './sessions/room-recorder.ts';
import type { Session } from './sessions/session.ts';
import { Sessions } from './sessions/sessions.ts';
import { UnreliableValues } from './sessions/unreliable-values.ts';
import { Tables } from './state/rows.ts';
import { SharedLog, type Change, type LogPorts } from './state/shared-log.ts';

/** A drain lasts long enough for the gateways to hear of it. While edits are unsaved, it goes on up to the maximum. */
const MIN_DRAIN_MS = 3 * BEACON_MS;
const MAX_DRAIN_MS = 5000;
/** The core is updated ten times a second, so a longer step means that the process was stalled. */
const CLOCK_LIMITS = { maxStepMs: 250, echoMs: 500 };

interface LobbyPorts extends LogPorts, HookPorts {
  readonly publish: (subject: string, bytes: Uint8Array) => void;
  readonly unixMs: () => number;
  readonly random: (length: number) => Uint8Array;
  /** Where rollback rooms are recorded, if they are. */
  readonly replays?: ReplayPort;
}

/**
 * Presence, parties, rooms, chat and shared values, with no I/O.
 *
 * Any number of lobbies serve at once, and none leads. Each holds the whole state in its `Tables`, and changes it only
 * by appending to a log that they share. A client's request comes through a gateway to `Sessions`, which submits an
 * edit. The `SharedLog` runs the waiting edits on a `Draft`, and writes their changes as its next entry. Every lobby
 * applies that entry, and its `Notifier` tells its own clients. So no client hears of a change before it is stored.
 *
 * The order of calls:
 * 1. Hand each message on the `subjects` to `receiveBus`, and call `update` by `nextUpdateMs` and after each answer
 *    from the store. The lobby reads the log, learns the cluster's time from a gateway, and then `isOpen`.
 * 2. `ban`, `explain` and the setters may be used between those calls.
 * 3. To stop, call `drain`, go on until `isDrained`, and then call `closeRecordings`.
 */
export class LobbyCore {
  readonly subjects: readonly string[];
  readonly tables = new Tables();
  readonly #id: string;
  readonly #ports: LobbyPorts;
  readonly #clock = new AwakeClock(CLOCK_LIMITS);
  /** The cluster's time, which all lobbies and clients share. */
  readonly #timeline = new Timeline({ memoryMs: 1000 });
  readonly #bus: BusCodec;
  readonly #draft: Draft;
  readonly #log: SharedLog;
  readonly #hooks: Hooks;
  readonly #recorder: RoomRecorder | undefined;
  readonly #notifier: Notifier;
  readonly #unreliable: UnreliableValues;
  readonly #sessions: Sessions;
  readonly #links: ChannelServer<Session>;
  readonly #housekeeper: Housekeeper;
  readonly #submit: SubmitEdit = (run, done) => this.#log.submit({ run: (index) => run(this.#draft.at(index)), done });
  #beaconMs = -Infinity;
  #sliceMs = -Infinity;
  #drainingSinceMs = Infinity;

  constructor({ id, server }: { readonly id: string; readonly server: LobbyServer }, ports: LobbyPorts) {
    const { tables } = this;
    const clock = this.#clock;
    const { counters, log, replays } = ports;
    const { layout, criteria = {} } = partsOf(server);
    this.subjects = [PRESENCE_SUBJECT, LOBBIES_SUBJECT, processSubject(id)];
    this.#id = id;
    this.#ports = ports;
    this.#bus = new BusCodec(id, { publish: ports.publish, drop: (reason) => counters.drop(reason) });

    const hooks = (this.#hooks = new Hooks(partsOf(server), ports, clock));
    const pools = new Pools(criteria, (name, error) => hooks.reportFailure(`criteria.${name}`, error), hooks.guard);
    const draft = (this.#draft = new Draft(tables, layout, pools, {
      clockMs: () => (this.#timeline.isSet ? clock.nowMs + this.#timeline.offsetMs : 0),
      unixMs: ports.unixMs,
      seed: () => viewOf(ports.random(4)).getUint32(0),
    }));
    this.#log = new SharedLog(tables.all, ports, {
      onEntry: (changes, isOwn) => this.#takeEntry(changes, isOwn),
      onDiscard: (rows) => draft.restart(rows),
      onReload: () => {
        pools.clear();
        tables.clearIndexes();
        this.#links.forgetAll();
      },
    });
    this.#housekeeper = new Housekeeper(id, draft, this.#submit);

    const recorder = (this.#recorder = replays && new RoomRecorder(replays, counters, log));
    const notifier = (this.#notifier = new Notifier(tables, Boolean(recorder), (lost) =>
      this.#sessions.sendAway(lost),
    ));
    const unreliable = (this.#unreliable = new UnreliableValues(draft, notifier));
    const helpers = { submit: this.#submit, hooks, notifier, unreliable, recorder };
    this.#sessions = new Sessions({ lobbyId: id, tables, layout, clock, counters, log, ...helpers });
    this.#links = new ChannelServer(this.#bus, this.#sessions);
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
    return this.#clock.nowMs - this.#drainingSinceMs >= (this.#log.waiting > 0 ? MAX_DRAIN_MS : MIN_DRAIN_MS);
  }

  /** How many edits the log in the store does not have yet. */
  get unsavedEdits(): number {
    return this.#log.waiting;
  }

  get nextUpdateMs(): number {
    return Math.min(this.#beaconMs, this.#links.count > 0 ? this.#sliceMs : Infinity, this.#log.nextUpdateMs);
  }

  /** The hooks that have twice run for too long, and so are not called any more. */
  get setAside(): string[] {
    return this.#hooks.guard.strikes.names;
  }

  /** How long one call of a hook may run. */
  set handlerLimitMs(limitMs: number) {
    this.#hooks.limitMs = limitMs;
  }

  set rules(rules: Rules) {
    this.#draft.rules = rules;
  }

  gauges(): Record<string, number> {
    return {
      guests: this.#notifier.open.size,
      players_online: this.tables.players.committed.size,
      parties_and_rooms: this.tables.groups.committed.size,
      waiting_rooms: this.tables.waitingRooms.size,
      waiting_edits: this.#log.waiting,
      handlers_set_aside: this.setAside.length,
    };
  }

  /** Undefined unless this lobby serves the player. */
  playerFacts(account: string): Record<string, string | number> | undefined {
    const player = this.#notifier.open.get(account)?.told.player;
    if (!player) return undefined;
    return {
      party: player.party ?? 'none',
      room: player.room ?? 'none',
      roomBanSeconds: this.#draft.banSeconds(account),
    };
  }

  /** Why matchmaking chose the last room of a player who is online. */
  explain(account: string): Choice | undefined {
    return this.tables.players.committed.get(account)?.choice ?? undefined;
  }

  /** Keeps an account out of rooms, or with 0 lets it in again. `done` is called once the log has it. */
  ban(account: string, seconds: number, done: () => void): void {
    const untilUnixMs = seconds > 0 ? this.#ports.unixMs() + 1000 * seconds : 0;
    this.#submit((draft) => ban(draft, account, untilUnixMs), done);
  }

  /** Closes the lobby. The gateways then move its players to another, or hold them until there is one. */
  drain(nowMs: number): void {
    this.#drainingSinceMs = Math.min(this.#drainingSinceMs, nowMs);
    this.#beaconMs = -Infinity;
  }

  closeRecordings(): void {
    this.#recorder?.closeAll();
  }

  receiveBus(bytes: Uint8Array, nowMs: number): void {
    const clock = this.#clock;
    clock.advance(nowMs);
    this.#bus.receive(bytes, ({ sender, channelTraffic, lobbyBeacon, unreliableValues, gatewayBeacon }) => {
      if (sender === this.#id) clock.hearEcho(nowMs, nowMs);
      else if (channelTraffic && this.isLoaded) this.#links.receive(sender, channelTraffic, clock.ms);
      else if (gatewayBeacon) this.#followTimeline(gatewayBeacon, nowMs);
      else if (unreliableValues) {
        if (!this.#unreliable.receive(unreliableValues.writes)) this.#ports.counters.drop('bus-malformed');
      } else if (lobbyBeacon) {
        this.#housekeeper.hearLobby(sender, lobbyBeacon.isOpen, clock.ms);
        this.#log.hear(lobbyBeacon.entries);
      }
    });
  }

  update(nowMs: number): void {
    this.#clock.advance(nowMs);
    this.#log.update(nowMs);
    if (nowMs >= this.#sliceMs) {
      this.#sliceMs = nowMs + CHANNEL_SLICE_MS;
      this.#hooks.update();
      this.#sessions.update();
      this.#unreliable.send(this.#bus);
      this.#unreliable.store(this.#submit, nowMs);
      this.#links.publish(this.#clock.ms);
    }
    if (nowMs < this.#beaconMs) return;
    this.#beaconMs = nowMs + BEACON_MS;
    this.#sendBeacon(PRESENCE_SUBJECT);
    if (this.isOpen) this.#housekeeper.update(this.#notifier.open, this.#clock.ms);
  }

  #followTimeline({ tickTime, tickHz }: GatewayBeacon, nowMs: number): void {
    if (tickHz > 0 && Math.abs(tickTime) <= 2 ** 40) this.#timeline.observe((1000 * tickTime) / tickHz, nowMs);
  }

  #sendBeacon(subject: string): void {
    const { isOpen } = this;
    const channelOffer = { channel: LOBBY_CHANNEL, isOpen };
    this.#bus.publish(subject, { lobbyBeacon: { entries: this.#log.index, isOpen }, channelOffer });
  }

  #takeEntry(changes: readonly Change[], isOwn: boolean): void {
    if (isOwn) this.#sendBeacon(LOBBIES_SUBJECT);
    for (const change of changes) {
      this.tables.index(change, this.#clock.ms);
      if (change.table !== this.tables.groups) continue;
      if (!isOwn) this.#draft.repool(change.key);
      if (!this.#draft.room(change.key)) this.#recorder?.close(change.key);
    }
    this.#notifier.publish(changes);
  }
}
