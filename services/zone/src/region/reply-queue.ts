import { refusalBody, type MessageBody } from '@fraynet/replication';
import type { HeldMessage } from '@fraynet/store';
import { MAX_BACKLOG_BYTES } from './outbox.ts';

/** A reply that has waited this long for the store becomes `outcome-unknown`. */
export const HOLD_SECONDS = 30;
/** Events keep their place behind a reply for this long. After that the store is away, and the fight must go on. */
const BLOCKING_SECONDS = 0.5;
/** All that waits enters the outbox at once, so past this much the player's commands are refused. */
const FULL_BYTES = MAX_BACKLOG_BYTES / 2;

/** When a message may leave: whatever waits, after what was made before it, or once its command's tick is stored. */
export type Turnout = 'at-once' | 'in-turn' | { readonly awaitsCommitOf: number };

/** A session's replies that wait for the commit of the tick that made them, and the messages that are behind them. */
export class ReplyQueue {
  #held: HeldMessage[] = [];
  #bytes = 0;

  get isEmpty(): boolean {
    return this.#held.length === 0;
  }

  get isFull(): boolean {
    return this.#bytes > FULL_BYTES;
  }

  /** Returns false if the message need not wait. */
  hold(body: MessageBody, unordered: boolean, turnout: Turnout, tick: number): boolean {
    if (turnout === 'at-once' || (turnout === 'in-turn' && (unordered || this.isEmpty))) return false;
    this.#add({ bytes: body, unordered, tick, command: turnout === 'in-turn' ? 0 : turnout.awaitsCommitOf + 1 });
    return true;
  }

  release(
    storedTick: number,
    nowTick: number,
    tickHz: number,
    send: (body: MessageBody, unordered: boolean) => void,
  ): void {
    let isBlocked = false;
    for (const message of this.takeAll()) {
      const { bytes, unordered, tick, command } = message;
      const waitedSeconds = (nowTick - tick) / tickHz;
      if (command === 0 ? !isBlocked : tick <= storedTick) {
        send(bytes, unordered);
      } else if (command !== 0 && waitedSeconds >= HOLD_SECONDS) {
        send(refusalBody(command - 1, 'outcome-unknown'), false);
      } else {
        isBlocked ||= !unordered && waitedSeconds < BLOCKING_SECONDS;
        this.#add(message);
      }
    }
  }

  /** From now on its replies count as made in that tick. */
  awaitCommitOf(tick: number): void {
    this.#held = this.#held.map((message) => ({ ...message, tick }));
  }

  takeAll(): HeldMessage[] {
    const held = this.#held;
    if (held.length > 0) this.#held = [];
    this.#bytes = 0;
    return held;
  }

  save(): HeldMessage[] {
    return this.#held;
  }

  load(stored: readonly HeldMessage[]): void {
    // A view would keep the whole bus message alive.
    for (const { bytes, unordered, tick, command } of stored)
      this.#add({ bytes: new Uint8Array(bytes), unordered, tick, command });
  }

  #add(message: HeldMessage): void {
    this.#held.push(message);
    this.#bytes += message.bytes.length;
  }
}
