import { commandBody, MAX_PENDING_COMMANDS, withSequence, type ReplyStatus } from '@fraynet/replication';
import type { BitReader, CommandLayout } from '@fraynet/schema';
import { CommandError } from './errors.ts';

/** Half of what the link may hold, so that a burst of commands is refused here and does not end the session there. */
const MAX_PENDING_BYTES = 1024 * 1024;

export type CommandOutcome =
  { readonly ok: true; readonly value: unknown } | { readonly ok: false; readonly error: CommandError };
export type OnOutcome = (outcome: CommandOutcome) => void;

interface Pending {
  readonly command: CommandLayout;
  readonly message: Uint8Array;
  readonly onOutcome: OnOutcome;
}

/** Commands from when they are sent until the zone's reply, which is their only ack. Each gets exactly one outcome. */
export class PendingCommands {
  readonly #pending = new Map<number, Pending>();
  #nextSequence: number;
  #lastOrdered = -1;
  #bytes = 0;

  constructor(firstSequence = 0) {
    this.#nextSequence = firstSequence;
  }

  get nextSequence(): number {
    return this.#nextSequence;
  }

  get bytes(): number {
    return this.#bytes;
  }

  /** Calls `send` again for each from `sequence` on. */
  repeat(sequence: number, send: (message: Uint8Array, unordered: boolean) => void): void {
    for (const [own, { command, message }] of this.#pending) if (own >= sequence) send(message, !command.ordered);
  }

  /** Returns the message to send. Throws, using up no sequence, if the data does not fit or too much is pending. */
  add(command: CommandLayout, data: unknown, onOutcome: OnOutcome): Uint8Array {
    const followsBy =
      command.ordered && this.#pending.has(this.#lastOrdered) ? this.#nextSequence - this.#lastOrdered : 0;
    const message = withSequence(this.#nextSequence, commandBody(command, data, followsBy));
    const oldest = this.#pending.keys().next().value ?? this.#nextSequence;
    if (this.#nextSequence - oldest >= MAX_PENDING_COMMANDS || this.#bytes + message.length > MAX_PENDING_BYTES) {
      throw new CommandError(command.name, 'too-many-pending');
    }
    if (command.ordered) this.#lastOrdered = this.#nextSequence;
    this.#pending.set(this.#nextSequence++, { command, message, onOutcome });
    this.#bytes += message.length;
    return message;
  }

  /** Reads a reply's result, and returns the call that settles its command, or undefined if none is waiting for it. */
  takeReply(sequence: number, status: ReplyStatus, result: BitReader): (() => void) | undefined {
    const pending = this.#pending.get(sequence);
    if (!pending) return undefined;
    const { command, message, onOutcome } = pending;
    const outcome: CommandOutcome =
      status === 'ok'
        ? { ok: true, value: command.result.read(result) }
        : { ok: false, error: new CommandError(command.name, status) };
    this.#pending.delete(sequence);
    this.#bytes -= message.length;
    return () => onOutcome(outcome);
  }

  /** Returns the calls that settle all that are left, once no reply can come. */
  abandon(): (() => void)[] {
    const abandoned = [...this.#pending.values()];
    this.#pending.clear();
    this.#bytes = 0;
    return abandoned.map(
      ({ command, onOutcome }) =>
        () =>
          onOutcome({ ok: false, error: new CommandError(command.name, 'outcome-unknown') }),
    );
  }
}
