import {
  commandBody,
  MAX_MESSAGES_AHEAD,
  MAX_PENDING_COMMANDS,
  readSequence,
  readSync,
  readZoneMessage,
  restartMessage,
  SequenceFilter,
  withSequence,
  type ReplyStatus,
  type Restart,
  type Sync,
} from '@fraynet/replication';
import { MalformedError, BitReader, type CommandLayout, type EventLayout, type GameLayout } from '@fraynet/schema';
import { MAX_BACKLOG_BYTES, type ClientConnection } from '@fraynet/transport';
import { CommandError } from '../api/errors.ts';

/** Commands are sent again only while that leaves the link room for all the new ones that may be pending. */
const REPEAT_BELOW_BYTES = MAX_BACKLOG_BYTES / 4;
/** Half of what the link may hold, so that a burst of commands is refused here and does not end the session there. */
const MAX_PENDING_BYTES = 1024 * 1024;

export type CommandOutcome =
  { readonly ok: true; readonly value: unknown } | { readonly ok: false; readonly error: CommandError };
export type OnOutcome = (outcome: CommandOutcome) => void;

interface MessagePorts {
  connection(): ClientConnection;
  onSync(sync: Sync, nowMs: number): void;
  onMismatch(detail: string): void;
  onEvent(event: EventLayout, data: unknown, tick: number): void;
  /** Gets the call that tells the game a command's outcome. */
  onSettled(settle: () => void): void;
  onDuplicate(): void;
}

/**
 * A client's side of a session's reliable messages, across all its connections; session-messages.ts has their format.
 * A command is kept until the zone's reply, which is its only ack, and it gets exactly one outcome.
 */
export class ReliableMessages {
  readonly #layout: GameLayout;
  readonly #ports: MessagePorts;
  readonly #received = new SequenceFilter();
  /** The unanswered commands, by sequence. */
  readonly #pending = new Map<number, { command: CommandLayout; message: Uint8Array; onOutcome: OnOutcome }>();
  #pendingBytes = 0;
  #nextSequence: number;
  #lastOrdered = -1;
  #restart: Restart = { era: 0, firstCommand: 0, firstMessage: 0 };
  /** The commands from here on are to be sent again. */
  #repeatFrom = Infinity;

  constructor(layout: GameLayout, ports: MessagePorts, firstSequence = 0) {
    this.#layout = layout;
    this.#ports = ports;
    this.#nextSequence = firstSequence;
  }

  /** Every message below this has come. */
  get received(): number {
    return this.#received.contiguous;
  }

  get hasPending(): boolean {
    return this.#pending.size > 0;
  }

  /** Throws, and uses up no sequence, if the data does not fit or too much is pending. */
  command(command: CommandLayout, data: unknown, onOutcome: OnOutcome): void {
    const sequence = this.#nextSequence;
    const followsBy = command.ordered && this.#pending.has(this.#lastOrdered) ? sequence - this.#lastOrdered : 0;
    const message = withSequence(sequence, commandBody(command, data, followsBy));
    const oldest = this.#pending.keys().next().value ?? sequence;
    if (sequence - oldest >= MAX_PENDING_COMMANDS || this.#pendingBytes + message.length > MAX_PENDING_BYTES)
      throw new CommandError(command.name, 'too-many-pending');
    if (command.ordered) this.#lastOrdered = sequence;
    this.#pending.set(this.#nextSequence++, { command, message, onOutcome });
    this.#pendingBytes += message.length;
    this.#send(message, !command.ordered);
  }

  /** `nearTick` is undefined before the first sync. Throws `MalformedError`. */
  receive(reader: BitReader, nearTick: number | undefined, nowMs: number): void {
    const ports = this.#ports;
    const sequence = readSequence(reader);
    if (sequence === undefined) {
      const sync = readSync(reader, this.#layout);
      if (typeof sync === 'string') ports.onMismatch(sync);
      else this.#sync(sync, nowMs);
      return;
    }
    if (nearTick === undefined || sequence > this.received + MAX_MESSAGES_AHEAD)
      throw new MalformedError(`message ${sequence} is too far ahead`);
    if (!this.#received.admit(sequence)) return;
    const message = readZoneMessage(reader, this.#layout, nearTick);
    if (message.type === 'event') ports.onEvent(message.event, message.data, message.tick);
    else this.#settle(message.command, message.status, reader);
  }

  /** Sends again the commands that a sync has asked for. Returns true if that has to wait for room. */
  flush(): boolean {
    if (this.#repeatFrom === Infinity) return false;
    const { backlogBytes } = this.#ports.connection();
    if (backlogBytes > 0 && backlogBytes + this.#pendingBytes > REPEAT_BELOW_BYTES) return true;
    for (const [sequence, { command, message }] of this.#pending)
      if (sequence >= this.#repeatFrom) this.#send(message, !command.ordered);
    this.#repeatFrom = Infinity;
    return false;
  }

  /** Gives up on the commands that are pending, once no reply can come. */
  abandon(): void {
    for (const sequence of this.#pending.keys()) this.#settle(sequence, 'outcome-unknown');
  }

  /** If the status is `ok`, the result is next in `reader`. */
  #settle(sequence: number, status: ReplyStatus, reader = new BitReader()): void {
    const pending = this.#pending.get(sequence);
    if (!pending) {
      this.#ports.onDuplicate();
      return;
    }
    const { command, message, onOutcome } = pending;
    const outcome: CommandOutcome =
      status === 'ok'
        ? { ok: true, value: command.result.read(reader) }
        : { ok: false, error: new CommandError(command.name, status) };
    this.#pending.delete(sequence);
    this.#pendingBytes -= message.length;
    if (this.hasPending !== this.#pendingBytes > 0) throw new Error('the count of pending bytes is wrong');
    this.#ports.onSettled(() => onOutcome(outcome));
  }

  #sync(sync: Sync, nowMs: number): void {
    const { era, awaitsRestart, commands } = sync;
    if (era !== this.#restart.era) {
      this.abandon();
      // Nothing that was sent in the era before can have a sequence this high.
      this.#received.restartAt(this.received + MAX_MESSAGES_AHEAD);
      this.#restart = { era, firstCommand: this.#nextSequence, firstMessage: this.received };
    }
    this.#ports.onSync(sync, nowMs);
    if (awaitsRestart) this.#send(restartMessage(this.#restart), false);
    else this.#repeatFrom = commands;
    this.flush();
  }

  #send(message: Uint8Array, unordered: boolean): void {
    this.#ports.connection().sendReliable(message, { unordered });
  }
}
