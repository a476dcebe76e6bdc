import type { Counters } from '@fraynet/telemetry';
import { ADDRESS_WORDS, PacketBatch } from '@fraynet/transport';
import type { Random } from '@fraynet/world';
import { DueQueue } from './due-queue.ts';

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
