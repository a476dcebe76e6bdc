import { readZoneMessage, SequenceFilter } from '@fraynet/replication';
import { layoutOf, MalformedError, type EventLayout, type Game, type GameLayout } from '@fraynet/schema';
import {
  ClientConnection,
  type ConnectionEvents,
  type ConnectionOptions,
  type DisconnectReason,
  type PacketBatch,
} from '@fraynet/transport';
import { Callbacks } from './callbacks.ts';
import { ClientTable, type ClientPlace } from './client-table.ts';
import { CommandError, type Disconnect } from './errors.ts';
import type { Welcome } from './own-states.ts';
import { PendingCommands, type OnOutcome } from './pending-commands.ts';
import { Replica } from './replica.ts';
import { Scratch } from './scratch.ts';

/** With no input to carry them, acks go this often, or every other send if that is slower. */
const IDLE_SEND_MS = 100;
/** How far a message may be ahead of one that is missing; more than the server can have unacked. */
const MAX_MESSAGES_AHEAD = 1 << 16;
/** From the handshake's end until the player is in the world. */
const JOIN_TIMEOUT_MS = 20_000;

export interface ClientOptions extends Omit<ConnectionOptions, 'events'> {
  readonly game: Game;
  /** A light client reads only its own state and predicts nothing, as most bots of a load test do. */
  readonly isLight?: boolean;
  /** Where it keeps its numbers, if it shares a table with other clients of the same game. */
  readonly place?: ClientPlace;
  /** After each new own state, the first of which puts the player in the world. */
  readonly onOwnState?: (tick: number, nowMs: number) => void;
  readonly onDisconnect?: (disconnect: Disconnect) => void;
  /** Gets what the game's step and callbacks throw. */
  readonly onError: (error: unknown) => void;
}

/**
 * A client with no I/O. For each batch of datagrams, call `classify` on its rows, open the batch, then call `handle`
 * on them. Call `update` on each frame and `poll` a few times a tick, and flush the outbox after any of these.
 */
export class ClientCore implements ConnectionEvents {
  readonly layout: GameLayout;
  readonly connection: ClientConnection;
  readonly callbacks: Callbacks;
  /** Undefined until the zone's welcome. */
  replica: Replica | undefined;
  disconnect: Disconnect | undefined;
  /** Messages that came twice, batches that made no sense, and unreliable events that nobody was reading. */
  readonly drops = { duplicateMessages: 0, malformedBatches: 0, events: 0 };
  readonly #options: ClientOptions;
  readonly #commands = new PendingCommands();
  readonly #received = new SequenceFilter();
  readonly #scratch: Scratch;
  /** V8 stores a field in place only if it has always held a number. */
  #nowMs = -Infinity;
  #sentMs = -Infinity;
  #joinDeadlineMs = Infinity;

  constructor(options: ClientOptions) {
    const { token, outbox, socketFor, nowMs } = options;
    this.layout = layoutOf(options.game);
    this.#options = options;
    this.#scratch = Scratch.of(this.layout);
    this.#nowMs = nowMs;
    this.callbacks = new Callbacks(options.onError);
    this.connection = new ClientConnection({ token, outbox, socketFor, nowMs, events: this });
  }

  get isInWorld(): boolean {
    return this.disconnect === undefined && this.replica?.hasOwnState === true;
  }

  classify(batch: PacketBatch, row: number): void {
    this.connection.classify(batch, row);
  }

  handle(batch: PacketBatch, row: number, nowMs: number): void {
    this.connection.handle(batch, row, this.#advance(nowMs));
    this.callbacks.run();
  }

  /** Throws `FieldError` if `input` does not fit the game's. */
  update(nowMs: number, input: unknown): void {
    this.callbacks.releaseEvents();
    if (!this.disconnect && this.replica?.update(nowMs, input)) this.#send(this.replica, true, nowMs);
    this.poll(nowMs);
  }

  /** Keeps the session going, whether or not the game is calling `update`. */
  poll(nowMs: number): void {
    if (this.replica && nowMs - this.#sentMs >= Math.max(IDLE_SEND_MS, 2000 / this.layout.sendHz))
      this.#send(this.replica, false, nowMs);
    if (!this.isInWorld && nowMs >= this.#joinDeadlineMs) {
      this.#fail('no-response', `the gateway answered, but no zone and aoi did within ${JOIN_TIMEOUT_MS / 1000} s`);
    }
    this.connection.update(this.#advance(nowMs));
    this.callbacks.run();
  }

  /** Calls `onOutcome` exactly once, unless it throws: for data that does not fit, or with a `CommandError`. */
  command(name: string, data: unknown, onOutcome: OnOutcome): void {
    const command = this.layout.commands.named(name);
    if (this.disconnect || !this.replica) throw new CommandError(name, 'not-connected');
    this.connection.sendReliable(this.#commands.add(command, data, onOutcome), { unordered: !command.ordered });
  }

  close(): void {
    this.connection.close();
    this.callbacks.run();
  }

  onConnect(nowMs: number): void {
    this.#joinDeadlineMs = nowMs + JOIN_TIMEOUT_MS;
  }

  onDisconnect(reason: DisconnectReason, detail: string): void {
    this.#end(reason, detail);
  }

  onBatch(bytes: Uint8Array, start: number, end: number, overflow: boolean, nowMs: number): void {
    try {
      this.replica?.readBatch(bytes, start, end, overflow, nowMs);
    } catch (error) {
      if (!(error instanceof MalformedError)) throw error;
      this.drops.malformedBatches++;
    }
  }

  onMessage(bytes: Uint8Array, _unordered: boolean, nowMs: number): void {
    const reader = this.#scratch.reader.reset(bytes);
    try {
      const sequence = reader.varuint();
      if (sequence > this.#received.contiguous + MAX_MESSAGES_AHEAD)
        throw new MalformedError(`message ${sequence} is too far ahead`);
      if (!this.#received.admit(sequence)) {
        this.drops.duplicateMessages++;
        return;
      }
      const message = readZoneMessage(reader, this.layout, this.replica?.roughTick(nowMs) ?? 0);
      if (message.type === 'mismatch') {
        this.#fail('schema-mismatch', message.detail);
      } else if (message.type === 'welcome') {
        this.replica ??= this.#newReplica({ ...message, nowMs });
      } else if (message.type === 'event') {
        this.#announce(message.event, message.data, message.tick);
      } else {
        const settle = this.#commands.takeReply(message.command, message.status, reader);
        if (settle) this.callbacks.later(settle);
        else this.drops.duplicateMessages++;
      }
    } catch (error) {
      if (!(error instanceof MalformedError)) throw error;
      // To go on would be to lose a reliable message in silence.
      this.#fail('protocol-error', `a message from the server is malformed: ${error.message}`);
    }
  }

  /** A frame's timestamp may be a little older than the last datagram, and the connection's time must not go back. */
  #advance(nowMs: number): number {
    return (this.#nowMs = Math.max(this.#nowMs, nowMs));
  }

  #send(replica: Replica, withInputs: boolean, nowMs: number): void {
    const out = this.#scratch.writer.reset();
    replica.writeInputs(out, this.#received.contiguous, withInputs);
    const length = out.finish();
    this.connection.send(out.bytes, length, this.#advance(nowMs));
    this.#sentMs = nowMs;
  }

  #newReplica(welcome: Welcome): Replica {
    const { isLight = false, onOwnState, onError } = this.#options;
    const place = this.#options.place ?? { table: new ClientTable(this.layout, 1), slot: 0 };
    return new Replica(place, welcome, isLight, {
      onSpawn: ({ kind, entity }) => this.callbacks.announce(`spawn ${kind.name}`, entity),
      onDespawn: ({ kind, entity }) => this.callbacks.announce(`despawn ${kind.name}`, entity),
      onEvent: (event, data, tick) => this.#announce(event, data, tick),
      onOwnState,
      onError,
      rttMs: () => this.connection.rttMs,
    });
  }

  #announce(event: EventLayout, data: unknown, tick: number): void {
    if (this.callbacks.announceEvent(`event ${event.name}`, data, tick, event.reliable)) return;
    if (event.reliable) this.#fail('backlog', 'too many events were waiting for the first update()');
    else this.drops.events++;
  }

  #fail(reason: DisconnectReason, detail: string): void {
    this.#end(reason, detail);
    this.connection.close(reason);
  }

  #end(reason: DisconnectReason, detail: string): void {
    if (this.disconnect) return;
    const disconnect = (this.disconnect = { reason, detail });
    for (const settle of this.#commands.abandon()) this.callbacks.later(settle);
    this.callbacks.later(() => this.#options.onDisconnect?.(disconnect));
  }
}
