import type { Random } from '@fraynet/schema';
import type { Counters } from '@fraynet/telemetry';
import { ADDRESS_WORDS, PacketBatch } from '@fraynet/transport';

const RELEASE_ROWS = 64;

export interface BadLinkOptions {
  readonly delayMs: number;
  /** Each datagram waits up to this much longer, so datagrams can overtake one another. */
  readonly jitterMs: number;
  readonly lossRatio: number;
  /** The most datagrams in transit. One more is lost, and counted as `delay-queue-full`. */
  readonly capacity: number;
  readonly random: Random;
  readonly counters: Counters;
}

/** One direction of a network that delays and loses datagrams. */
export class BadLink {
  readonly #options: BadLinkOptions;
  readonly #queue: DueQueue;
  /** A row for each of the queue's slots, and the socket that goes with it. */
  readonly #held: PacketBatch;
  readonly #sockets: Int32Array;
  readonly #released = new PacketBatch(RELEASE_ROWS);

  constructor(options: BadLinkOptions) {
    this.#options = options;
    this.#queue = new DueQueue(options.capacity);
    this.#held = new PacketBatch(options.capacity);
    this.#sockets = new Int32Array(options.capacity);
  }

  /** Copies the rows that are not lost. */
  accept(batch: PacketBatch, nowMs: number): void {
    const { delayMs, jitterMs, lossRatio, random, counters } = this.#options;
    for (let row = 0; row < batch.count; row++) {
      if (random.next() < lossRatio) continue;
      const slot = this.#queue.add(nowMs + delayMs + jitterMs * random.next());
      if (slot < 0) {
        counters.drop('delay-queue-full');
        continue;
      }
      this.#sockets[slot] = batch.socket(row);
      copyRow(batch, row, this.#held, slot);
    }
  }

  /** Hands over the datagrams whose time has come. */
  release(nowMs: number, onBatch: (batch: PacketBatch) => void): void {
    const batch = this.#released;
    while (this.#queue.nextDueMs <= nowMs) {
      batch.count = 0;
      while (batch.count < batch.capacity && this.#queue.nextDueMs <= nowMs) {
        const slot = this.#queue.take();
        copyRow(this.#held, slot, batch, batch.add(this.#sockets[slot]));
      }
      onBatch(batch);
    }
  }
}

function copyRow(from: PacketBatch, fromRow: number, to: PacketBatch, toRow: number): void {
  const length = from.length(fromRow);
  to.setLength(toRow, length);
  copyWords(from.words, from.addressAt(fromRow), to.words, to.addressAt(toRow), ADDRESS_WORDS);
  copyWords(from.words, from.start(fromRow) >> 2, to.words, to.start(toRow) >> 2, (length + 3) >> 2);
}

/** `set` would need a subarray, which is an allocation for each datagram. */
function copyWords(from: Int32Array, fromAt: number, to: Int32Array, toAt: number, count: number): void {
  for (let i = 0; i < count; i++) to[toAt + i] = from[fromAt + i];
}

/** Hands out numbered slots, and gives them back in order of due time, then of arrival. A binary heap. */
class DueQueue {
  size = 0;
  /** The first `size` are the heap, and the rest are free. */
  readonly #slots: Int32Array;
  readonly #dueMs: Float64Array;
  readonly #arrivals: Float64Array;
  #arrived = 0;

  constructor(capacity: number) {
    this.#slots = Int32Array.from({ length: capacity }, (_, slot) => slot);
    this.#dueMs = new Float64Array(capacity);
    this.#arrivals = new Float64Array(capacity);
  }

  get nextDueMs(): number {
    return this.size === 0 ? Infinity : this.#dueMs[this.#slots[0]];
  }

  /** Returns the slot, or -1 if none is free. */
  add(dueMs: number): number {
    const slots = this.#slots;
    if (this.size === slots.length) return -1;
    let at = this.size++;
    const slot = slots[at];
    this.#dueMs[slot] = dueMs;
    this.#arrivals[slot] = this.#arrived++;
    for (; at > 0 && this.#precedes(slot, slots[(at - 1) >> 1]); at = (at - 1) >> 1) slots[at] = slots[(at - 1) >> 1];
    slots[at] = slot;
    return slot;
  }

  /** Frees the slot that is due first, and returns it. The queue must not be empty. */
  take(): number {
    const slots = this.#slots;
    const first = slots[0];
    const moved = slots[--this.size];
    let at = 0;
    for (let child = 1; child < this.size; child = 2 * at + 1) {
      if (child + 1 < this.size && this.#precedes(slots[child + 1], slots[child])) child++;
      if (this.#precedes(moved, slots[child])) break;
      slots[at] = slots[child];
      at = child;
    }
    slots[at] = moved;
    slots[this.size] = first;
    return first;
  }

  #precedes(a: number, b: number): boolean {
    return this.#dueMs[a] === this.#dueMs[b] ? this.#arrivals[a] < this.#arrivals[b] : this.#dueMs[a] < this.#dueMs[b];
  }
}
