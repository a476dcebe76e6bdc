import type { Sync } from '@fraynet/replication';
import { layoutOf, MalformedError, type EventLayout, type Game, type GameLayout } from '@fraynet/schema';
import {
  checkLimits,
  ClientConnection,
  readChannelFrame,
  readChannelMessage,
  readNotice,
  skipsFor,
  writeClientRequest,
  type ChannelMessage,
  type ConnectionEvents,
  type ConnectionOptions,
  type DisconnectReason,
  type GatewayNotice,
  type Limits,
  type PacketBatch,
} from '@fraynet/transport';
import { CommandError, type Disconnect } from './api/errors.ts';
import { ClientTable, type ClientPlace } from './replica/client-table.ts';
import { Replica, type Welcome } from './replica/replica.ts';
import { Scratch } from './replica/scratch.ts';
import { Callbacks } from './session/callbacks.ts';
import { HealthMonitor } from './session/health-monitor.ts';
import { ReliableMessages, type OnOutcome } from './session/reliable-messages.ts';
import { Resumer, SILENCE_MS } from './session/resumer.ts';

/** With no input to carry them, acks go this often, or every other send if that is slower. */
const IDLE_SEND_MS = 100;
/** How long it may take from the end of the handshake until the player is in the world. */
const JOIN_TIMEOUT_MS = 20_000;
const REVIEW_MS = 250;
/** A client that is leaving waits this long for answers once its gateway has all that it sent, which outlasts a failover. */
const LEAVE_ANSWER_MS = 5000;
/** It waits no longer than this in all, in which it can upload the most commands that may be pending. */
const LEAVE_MS = 15_000;
const LEFT: Disconnect = { reason: 'left', detail: '' };

export interface ClientOptions extends Omit<ConnectionOptions, 'events' | 'family' | 'greeting'> {
  readonly game: Game;
  /** A light client reads only its own state and predicts nothing, so one process can run thousands. */
  readonly isLight?: boolean;
  /** Where it keeps its numbers, if it shares a table with other clients of the same game. */
  readonly place?: ClientPlace;
  readonly limits?: Limits;
  /** Called after each new own state, the first of which puts the player in the world. */
  readonly onOwnState?: (tick: number, nowMs: number) => void;
  readonly onDisconnect?: (disconnect: Disconnect) => void;
  /** Gets what the game's step and callbacks throw. */
  readonly onError: (error: unknown) => void;
}

/** What the core needs of the lobby's client, which uses the connection's numbered channels. */
export interface LobbySide {
  readonly hasHadRoom: boolean;
  readonly pendingRequests: number;
  /** Throws `MalformedError`. */
  receive(message: ChannelMessage, isReliable: boolean): void;
  /** Called after each datagram has been read. */
  observe(): void;
  poll(): void;
  /** Sends the reliable values that are waiting for an earlier write's answer. */
  flushWrites(): void;
  /** Called when the session has moved to another connection. */
  reconnect(): void;
  end(): void;
}

/**
 * The logic of a client, with no I/O. It holds one session, which may pass through several connections (`session/`),
 * and a replica of the world (`replica/`). In that, the player's own entity runs ahead of the server (`prediction/`),
 * and the others are drawn a little behind it (`interpolation/`).
 *
 * For each batch of datagrams, call `classify` on its rows, open the batch with the cipher, and call `handle` on them.
 * Call `update` on each frame and `poll` a few times a tick, and flush the outbox after any of these. The game's
 * callbacks run at the end of those calls. To stop, call `leave` and keep polling until `disconnect` is set.
 */
export class ClientCore implements ConnectionEvents {
  readonly layout: GameLayout;
  /** Replaced when the session is resumed. */
  connection: ClientConnection;
  readonly callbacks: Callbacks;
  /** Undefined until the zone's first sync. */
  replica: Replica | undefined;
  disconnect: Disconnect | undefined;
  /** Undefined unless the game has joined the lobby. */
  lobby: LobbySide | undefined;
  resumes = 0;
  handoffs = 0;
  /** Counts of second replies to one command, malformed batches, and unreliable events that nobody was reading. */
  readonly drops = { duplicateReplies: 0, malformedBatches: 0, events: 0 };
  readonly health: HealthMonitor;
  readonly #options: ClientOptions;
  readonly #messages: ReliableMessages;
  readonly #resumer: Resumer;
  /** Whether the resumer or the reliable messages have anything to do in `poll`, so that most polls can skip both. */
  #isRecovering = false;
  /** A copy of `#messages.received`, so that sending inputs need not touch that object. */
  #received = 0;
  /** From the last sync. It changes when the player's entity has a new owner. */
  #owner: number | undefined;
  readonly #scratch: Scratch;
  /** These start as numbers, not undefined, so that V8 can update them without allocating. */
  #nowMs = -Infinity;
  #sentMs = -Infinity;
  #joinDeadlineMs = Infinity;
  #reviewMs = -Infinity;
  #polledMs = -Infinity;
  #updates = 0;
  #limits: Limits | undefined;
  /** Set by `leave`: when that was, and when the gateway last lacked some of this client's reliable data. */
  #leaving: { readonly sinceMs: number; uploadingMs: number } | undefined;

  constructor(options: ClientOptions) {
    const { token, outbox, socketFor, nowMs } = options;
    this.layout = layoutOf(options.game);
    this.#options = options;
    this.#scratch = Scratch.of(this.layout);
    this.#nowMs = nowMs;
    this.#limits = options.limits && checkLimits(options.limits);
    this.health = new HealthMonitor(nowMs);
    this.callbacks = new Callbacks(options.onError);
    const greeting = writeClientRequest({ kind: 'greeting', schema: this.layout });
    const shared = { outbox, socketFor, greeting, events: this };
    this.connection = new ClientConnection({ ...shared, token, nowMs });
    this.#resumer = new Resumer(shared);
    this.#messages = new ReliableMessages(this.layout, {
      connection: () => this.connection,
      onSync: (sync, atMs) => this.#sync(sync, atMs),
      onMismatch: (detail) => this.#fail('schema-mismatch', detail),
      onEvent: (event, data, tick) => this.#announce(event, data, tick),
      onSettled: (settle) => this.callbacks.later(settle),
      onDuplicate: () => this.drops.duplicateReplies++,
    });
  }

  get nowMs(): number {
    return this.#nowMs;
  }

  get onError(): ClientOptions['onError'] {
    return this.#options.onError;
  }

  get isInWorld(): boolean {
    return this.disconnect === undefined && this.replica?.hasOwnState === true;
  }

  /** The time between the sends that it has asked for, which is the game's unless it has set a limit. */
  get sendIntervalMs(): number {
    const { sendHz } = this.layout;
    return (1000 * (1 + (this.#limits ? skipsFor(this.#limits, sendHz) : 0))) / sendHz;
  }

  /** How long the gateway had been silent at the last poll. Datagrams may have waited behind a long frame since. */
  get silentMs(): number {
    return this.connection.state === 'connected' ? this.#polledMs - this.connection.heardMs : Infinity;
  }

  /** Moves its time on and returns it. It never goes back, though a frame's time may be older than a datagram's. */
  advanceTime(nowMs: number): number {
    return (this.#nowMs = Math.max(this.#nowMs, nowMs));
  }

  /** Replaces the limits that it had. Throws `RangeError`. */
  limit(limits: Limits): void {
    this.#limits = checkLimits(limits);
    this.#sendLimits();
  }

  classify(batch: PacketBatch, row: number): void {
    (this.#isRecovering ? this.#resumer.route(batch, row, this.connection) : this.connection).classify(batch, row);
  }

  /** The datagram may have lain unread for up to `blindMs`, a whole number, which the ping leaves out. */
  handle(batch: PacketBatch, row: number, nowMs: number, blindMs = 0): void {
    const connection = (this.#isRecovering ? this.#resumer.takeRoute(row) : undefined) ?? this.connection;
    connection.handle(batch, row, this.advanceTime(nowMs), blindMs);
    this.lobby?.observe();
    this.callbacks.run();
  }

  /** Throws `FieldError` if `input` does not fit the game's. */
  update(nowMs: number, input: unknown): void {
    this.callbacks.releaseEvents();
    this.#updates++;
    if (!this.disconnect && !this.#leaving && this.replica?.update(nowMs, input)) this.#send(this.replica, true, nowMs);
    this.#keepUp(nowMs);
  }

  /** Keeps the session going, whether or not the game is calling `update`. */
  poll(nowMs: number): void {
    this.#polledMs = nowMs;
    this.#keepUp(nowMs);
  }

  /** Calls `onOutcome` exactly once, unless it throws: for data that does not fit, or with a `CommandError`. */
  command(name: string, data: unknown, onOutcome: OnOutcome): void {
    const command = this.layout.commands.named(name);
    if (this.disconnect || this.#leaving || !this.replica) throw new CommandError(name, 'not-connected');
    this.#messages.command(command, data, onOutcome);
  }

  /**
   * Closes once its commands and lobby requests have been answered, which is at once if there are none. Only an answer
   * shows that a command has arrived, since a handoff or a failover can lose what a gateway has acked. Meanwhile the
   * session is kept going by `poll`, and the game is shown nothing more of the world.
   */
  leave(): void {
    if (this.disconnect || this.#leaving) return;
    this.#leaving = { sinceMs: this.#nowMs, uploadingMs: this.#nowMs };
    this.lobby?.flushWrites();
    // What is queued goes now, in case the program exits without waiting.
    if (this.replica && this.connection.backlogBytes > 0) this.#send(this.replica, false, this.#nowMs);
    this.#closeIfDone();
  }

  /** Closes at once. The gateway is told that it has left, whatever the game is told. */
  close({ reason, detail }: Disconnect = LEFT): void {
    this.#end(reason, detail);
    this.connection.close();
    this.callbacks.run();
  }

  onConnect(nowMs: number, connection: ClientConnection): void {
    if (connection === this.connection) {
      this.#joinDeadlineMs = nowMs + JOIN_TIMEOUT_MS;
      this.#sendLimits();
    } else {
      this.#switchTo(connection, nowMs);
    }
  }

  onDisconnect(reason: DisconnectReason, detail: string, connection: ClientConnection): void {
    if (this.#resumer.forget(connection)) return;
    // The session may have been taken by one of this client's own abandoned connections, so it tries its spare tokens.
    if (reason === 'superseded') this.#isRecovering = true;
    else this.#end(reason, detail);
  }

  onBatch(bytes: Uint8Array, start: number, end: number, overflow: boolean, nowMs: number): void {
    if (this.#leaving) return;
    try {
      this.replica?.readBatch(bytes, start, end, overflow, nowMs);
    } catch (error) {
      if (!(error instanceof MalformedError)) throw error;
      this.drops.malformedBatches++;
    }
  }

  onMessage(bytes: Uint8Array, _unordered: boolean, nowMs: number): void {
    const onChannel = readChannelMessage(bytes);
    const notice = readNotice(bytes);
    try {
      if (onChannel) this.lobby?.receive(onChannel, true);
      else if (notice) this.#takeNotice(notice);
      else this.#messages.receive(this.#scratch.reader.reset(bytes), this.replica?.roughTick(nowMs), nowMs);
      this.#received = this.#messages.received;
    } catch (error) {
      if (!(error instanceof MalformedError)) throw error;
      // To go on would be to lose a reliable message in silence.
      this.#fail('protocol-error', `a message from the server is malformed: ${error.message}`);
    }
  }

  onChannelFrame(frame: Uint8Array): void {
    try {
      for (const message of readChannelFrame(frame) ?? []) this.lobby?.receive(message, false);
    } catch (error) {
      if (!(error instanceof MalformedError)) throw error;
      this.drops.malformedBatches++;
    }
  }

  #keepUp(nowMs: number): void {
    if (this.replica && nowMs - this.#sentMs >= Math.max(IDLE_SEND_MS, 2000 / this.layout.sendHz))
      this.#send(this.replica, false, nowMs);
    if (!this.isInWorld && nowMs >= this.#joinDeadlineMs) {
      this.#fail('no-response', `the gateway answered, but no zone and aoi did within ${JOIN_TIMEOUT_MS / 1000} s`);
    }
    this.connection.update(this.advanceTime(nowMs));
    if (this.#isRecovering || nowMs - this.connection.heardMs >= SILENCE_MS) this.#recover(this.advanceTime(nowMs));
    if (nowMs >= this.#reviewMs) this.#review(nowMs);
    this.lobby?.poll();
    this.callbacks.run();
    this.#closeIfDone();
  }

  #closeIfDone(): void {
    const leaving = this.#leaving;
    if (!leaving || this.disconnect) return;
    const nowMs = this.#nowMs;
    const isUploading = this.connection.backlogBytes > 0;
    if (isUploading) leaving.uploadingMs = nowMs;
    const isWaiting = isUploading || this.#messages.hasPending || (this.lobby?.pendingRequests ?? 0) > 0;
    if (!isWaiting || nowMs >= Math.min(leaving.uploadingMs + LEAVE_ANSWER_MS, leaving.sinceMs + LEAVE_MS))
      this.close();
  }

  #send(replica: Replica, withInputs: boolean, nowMs: number): void {
    const out = this.#scratch.writer.reset();
    replica.writeInputs(out, this.#received, withInputs);
    const length = out.finish();
    this.connection.send(out.bytes, length, this.advanceTime(nowMs));
    this.#sentMs = nowMs;
  }

  #sendLimits(): void {
    if (this.#limits && this.connection.state === 'connected')
      this.connection.sendReliable(writeClientRequest({ kind: 'limits', limits: this.#limits }));
  }

  #takeNotice(notice: GatewayNotice): void {
    if (notice.kind === 'spares') {
      this.#resumer.take(notice);
      this.#isRecovering ||= notice.shouldMove;
    } else if (notice.kind === 'policy') {
      this.health.policy = notice.policy;
      if (this.replica) this.replica.policy = notice.policy;
      this.connection.setSilenceSeconds(notice.policy.silenceSeconds);
    } else if (notice.kind === 'host') {
      this.health.takeHost(notice.serial, notice.level);
    } else if (notice.kind === 'mismatch') {
      this.#fail('schema-mismatch', notice.detail);
    }
  }

  #review(nowMs: number): void {
    this.#reviewMs = nowMs + REVIEW_MS;
    this.health.review(this, this.#updates, nowMs);
    this.#updates = 0;
  }

  #recover(nowMs: number): void {
    const isLost = !this.#resumer.update(this.connection, nowMs);
    if (isLost) this.#end('session-lost', 'another connection has taken the session');
    this.#isRecovering = this.#messages.flush() || this.#resumer.isActive;
  }

  #switchTo(connection: ClientConnection, nowMs: number): void {
    if (this.disconnect) throw new Error('a session that has ended was resumed');
    this.#resumer.adopt(connection);
    this.connection.abandon();
    this.connection = connection;
    this.resumes++;
    this.health.expectNewGateway();
    connection.setSilenceSeconds(this.health.policy.silenceSeconds);
    this.#sendLimits();
    this.replica?.expectNewView(nowMs);
    this.lobby?.reconnect();
    // The gateway passes a connection on to the zone only once the client has used it.
    if (this.replica) this.#send(this.replica, false, nowMs);
  }

  #sync({ entity, tick, owner }: Sync, nowMs: number): void {
    if (this.replica?.isAheadOf(tick)) {
      this.#fail('session-lost', 'every server has restarted, and the world has gone on from an earlier tick');
      return;
    }
    this.replica ??= this.#newReplica({ entity, tick, nowMs });
    this.replica.entity = entity;
    this.replica.policy = this.health.policy;
    if (owner !== (this.#owner ?? owner)) this.handoffs++;
    this.#owner = owner;
    this.#isRecovering = true;
  }

  #newReplica(welcome: Welcome): Replica {
    const { isLight = false, onOwnState, onError } = this.#options;
    const place = this.#options.place ?? { table: new ClientTable(this.layout, 1), slot: 0 };
    return new Replica(place, welcome, isLight, {
      onSpawn: ({ kind, entity }) => this.callbacks.announce(`spawn ${kind.name}`, entity),
      onDespawn: ({ kind, entity }) => this.callbacks.announce(`despawn ${kind.name}`, entity),
      onEvent: (event, data, tick) => this.#announce(event, data, tick),
      onCancel: ({ name }, data, tick) => this.callbacks.announceEvent(`cancel ${name}`, data, tick, false),
      onOwnState,
      onError,
      rttMs: () => this.connection.rttMs,
    });
  }

  #announce(event: EventLayout, data: unknown, tick: number): void {
    if (this.#leaving || this.callbacks.announceEvent(`event ${event.name}`, data, tick, event.reliable)) return;
    if (event.reliable) this.#fail('backlog', 'too many events were waiting for the first update()');
    else this.drops.events++;
  }

  #fail(reason: DisconnectReason, detail: string): void {
    this.#end(reason, detail);
    this.connection.close(reason);
  }

  #end(reason: DisconnectReason, detail: string): void {
    if (this.disconnect) return;
    const disconnect = (this.disconnect = this.#leaving ? { ...LEFT } : { reason, detail });
    this.#resumer.stop();
    this.#messages.abandon();
    this.lobby?.end();
    this.callbacks.later(() => this.#options.onDisconnect?.(disconnect));
  }
}
