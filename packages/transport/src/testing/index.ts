// What tests in virtual time share: a seeded generator, datagrams as values, a wire with faults, and a link's end.
import type { Address } from '../address.ts';
import { DEFAULT_DATAGRAM_BYTES } from '../limits.ts';
import { Link, type LinkListener, type LinkOptions, type LinkSettings } from '../link/link.ts';
import { LINK_WORDS } from '../link/secure-link.ts';
import { PacketBatch, type PacketCipher } from '../packet-batch.ts';
import type { DropReason } from '../reasons.ts';
import { Slab } from '../slab.ts';

export { Frame } from '../link/frames.ts';
export { ReliableSender } from '../link/reliable-sender.ts';

/** A seeded generator (mulberry32) for tests. The transport and the gateway may not import the schema's `Random`. */
export class SeededRandom {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.#state ^ (this.#state >>> 15), this.#state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  readonly bytes = (length: number): Uint8Array => new Uint8Array(length).map(() => this.below(256));
}

export interface Datagram {
  readonly from: Address;
  readonly to: Address;
  readonly bytes: Uint8Array;
  readonly sentMs: number;
}

export function datagramsOf(batch: PacketBatch, from: Address, sentMs: number): Datagram[] {
  const rows = [...Array(batch.count).keys()];
  return rows.map((row) => ({ from, to: batch.address(row), bytes: batch.datagram(row).slice(), sentMs }));
}

export function batchOf(datagrams: readonly Pick<Datagram, 'from' | 'bytes'>[]): PacketBatch {
  const batch = new PacketBatch(datagrams.length);
  for (const { from, bytes } of datagrams) {
    const row = batch.add(0);
    batch.setAddress(row, from);
    batch.setDatagram(row, bytes);
  }
  return batch;
}

export interface Faults {
  readonly delayMs: number;
  /** Each copy is delayed by up to this much more, which reorders them. */
  readonly jitterMs?: number;
  readonly loss?: number;
  readonly duplicates?: number;
}

export const CLEAN: Faults = { delayMs: 10 };
/** 500 ms there and back. */
export const TERRIBLE: Faults = { delayMs: 220, jitterMs: 60, loss: 0.25, duplicates: 0.25 };
export const CUT: Faults = { delayMs: 0, loss: 1 };

/** Carries things one way in virtual time. */
export class FaultyWire<Item> {
  faults = CLEAN;
  readonly #random: SeededRandom;
  readonly #inFlight: { dueMs: number; item: Item }[] = [];

  constructor(random: SeededRandom) {
    this.#random = random;
  }

  put(item: Item, nowMs: number): void {
    const { delayMs, jitterMs = 0, loss = 0, duplicates = 0 } = this.faults;
    if (this.#random.next() < loss) return;
    for (let copies = this.#random.next() < duplicates ? 2 : 1; copies > 0; copies--) {
      const dueMs = nowMs + delayMs + this.#random.next() * jitterMs;
      this.#inFlight.splice(this.#inFlight.findLastIndex((other) => other.dueMs <= dueMs) + 1, 0, { dueMs, item });
    }
  }

  take(nowMs: number): Item[] {
    const early = this.#inFlight.findIndex(({ dueMs }) => dueMs > nowMs);
    return this.#inFlight.splice(0, early < 0 ? Infinity : early).map(({ item }) => item);
  }
}

/** A link, with all that has come over it. Of an unreliable message it keeps the first four bytes, as a tag. */
export class RecordedLink implements LinkListener {
  readonly link: Link;
  readonly ordered: Uint8Array[] = [];
  readonly unordered: Uint8Array[] = [];
  readonly tagsUsed: number[] = [];
  readonly verdicts: [tag: number, delivered: boolean][] = [];
  readonly drops: DropReason[] = [];
  readonly closes: string[] = [];
  hasHeard = false;

  constructor(options: Omit<LinkOptions, 'rttGuessMs'> & Pick<LinkSettings, 'outbox'>, slab = new Slab(LINK_WORDS)) {
    this.link = new Link(slab, { outbox: options.outbox, listener: this, maxDatagramBytes: DEFAULT_DATAGRAM_BYTES });
    this.link.open({ ...options, rttGuessMs: 100 });
  }

  /** Takes a batch of one packet. */
  take(batch: PacketBatch, cipher: PacketCipher, nowMs: number): void {
    const replayed = this.link.classify(batch, 0);
    cipher.open(batch);
    const refusal = replayed ?? this.link.accept(batch, 0);
    this.hasHeard ||= !refusal;
    if (refusal) this.onDrop(refusal);
    else this.link.receive(batch, 0, nowMs);
  }

  onUnreliable(bytes: Uint8Array, start: number): void {
    this.tagsUsed.push(new DataView(bytes.buffer).getInt32(start));
  }

  onMessage(bytes: Uint8Array, unordered: boolean): void {
    (unordered ? this.unordered : this.ordered).push(bytes);
  }

  onVerdict(tag: number, delivered: boolean): void {
    this.verdicts.push([tag, delivered]);
  }

  onClose(reason: string, detail: string): void {
    this.closes.push(`${reason}: ${detail}`);
  }

  onDisconnectPacket(): void {
    this.closes.push('disconnect packet');
  }

  onDrop(reason: DropReason): void {
    this.drops.push(reason);
  }
}
