import { MAX_RELIABLE_BYTES } from '../limits.ts';
import type { DropReason } from '../reasons.ts';
import { FRAGMENT_NUMBER_MASK, FragmentFlag, WHOLE_MESSAGE, WINDOW_BYTES, WINDOW_FRAGMENTS } from './frames.ts';

export interface MessageListener {
  /** `bytes` may be kept. */
  onMessage(bytes: Uint8Array, unordered: boolean, nowMs: number): void;
  onDrop(reason: DropReason): void;
}

/** Stands in the window for an unordered message that has been handed on already. */
const DELIVERED = { flags: 0, bytes: new Uint8Array(0) };

/** Puts one queue's fragments back together. It holds at most a window of early fragments, and one unfinished message. */
export class ReceiveQueue {
  readonly #unordered: boolean;
  readonly #listener: MessageListener;
  readonly #early = new Map<number, { flags: number; bytes: Uint8Array }>();
  #earlyBytes = 0;
  #nextNumber = 0;
  #unfinished: Uint8Array | undefined;
  #unfinishedLength = 0;

  constructor(unordered: boolean, listener: MessageListener) {
    this.#unordered = unordered;
    this.#listener = listener;
  }

  get heldBytes(): number {
    return this.#earlyBytes + (this.#unfinished?.length ?? 0);
  }

  /** Returns false if the fragment is outside the window, and so must not be acked. `bytes` is not kept. */
  receive(flags: number, number: number, bytes: Uint8Array, nowMs: number): boolean {
    // Does nothing unless a listener threw, and so left fragments that are next in line.
    this.#consumeEarly(nowMs);
    const ahead = (number - this.#nextNumber) & FRAGMENT_NUMBER_MASK;
    if (ahead > FRAGMENT_NUMBER_MASK / 2 || this.#early.has(number)) return true;
    if (ahead === 0) {
      this.#consume(flags, bytes, nowMs);
      this.#consumeEarly(nowMs);
    } else if (ahead >= WINDOW_FRAGMENTS || this.#earlyBytes + bytes.length > WINDOW_BYTES) {
      return false;
    } else if (this.#unordered && (flags & WHOLE_MESSAGE) === WHOLE_MESSAGE) {
      this.#early.set(number, DELIVERED);
      this.#listener.onMessage(bytes.slice(), true, nowMs);
    } else {
      this.#early.set(number, { flags, bytes: bytes.slice() });
      this.#earlyBytes += bytes.length;
    }
    return true;
  }

  #consumeEarly(nowMs: number): void {
    for (let fragment = this.#early.get(this.#nextNumber); fragment; fragment = this.#early.get(this.#nextNumber)) {
      this.#early.delete(this.#nextNumber);
      this.#earlyBytes -= fragment.bytes.length;
      if (fragment === DELIVERED) this.#nextNumber = (this.#nextNumber + 1) & FRAGMENT_NUMBER_MASK;
      else this.#consume(fragment.flags, fragment.bytes, nowMs);
    }
  }

  #consume(flags: number, bytes: Uint8Array, nowMs: number): void {
    this.#nextNumber = (this.#nextNumber + 1) & FRAGMENT_NUMBER_MASK;
    let message = this.#unfinished;
    this.#unfinished = undefined;
    if (flags & FragmentFlag.first) {
      if (message) this.#listener.onDrop('frame-malformed');
      message = bytes.slice();
      this.#unfinishedLength = bytes.length;
    } else if (!message || this.#unfinishedLength + bytes.length > MAX_RELIABLE_BYTES) {
      this.#listener.onDrop(message ? 'message-oversized' : 'frame-malformed');
      return;
    } else {
      message = this.#append(message, bytes);
    }
    if (flags & FragmentFlag.last) {
      const exact = message.length === this.#unfinishedLength ? message : message.slice(0, this.#unfinishedLength);
      this.#listener.onMessage(exact, this.#unordered, nowMs);
    } else {
      this.#unfinished = message;
    }
  }

  /** The buffer grows with what has arrived, so a peer cannot claim memory by announcing a size. */
  #append(message: Uint8Array, bytes: Uint8Array): Uint8Array {
    const length = this.#unfinishedLength + bytes.length;
    let grown = message;
    if (length > message.length) {
      grown = new Uint8Array(Math.min(2 * length, MAX_RELIABLE_BYTES));
      grown.set(message);
    }
    grown.set(bytes, this.#unfinishedLength);
    this.#unfinishedLength = length;
    return grown;
  }
}
