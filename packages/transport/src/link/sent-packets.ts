import { readAck, UNKNOWN_DELAY_MS, type AckListener } from './ack-ranges.ts';
import { SmoothedDelay } from './smoothed-delay.ts';

/** Half a second at the highest send rate. A packet that falls out of the history is lost. */
export const HISTORY_PACKETS = 512;
/** Added to the loss timeout, so that a peer's slow frame or garbage collection does not pass for loss. */
const TIMEOUT_MARGIN_MS = 100;
const MAX_TIMEOUT_MS = 3000;

/** What a packet holds that needs a verdict. */
export const Cargo = { none: 0, message: 1, pieces: 2 } as const;
const CARGO_MASK = Cargo.message | Cargo.pieces;
/** Declared lost, though an ack may yet come and show that the timeout is too short. */
const GIVEN_UP = 4;

// A slot of the history is three numbers.
const SENT_MS = 0;
const STATE = 1;
const TAG = 2;
const SLOT_NUMBERS = 3;
/** Enough for a near peer that loses nothing. */
const FIRST_CAPACITY = 16;

export interface VerdictListener {
  onVerdict(packet: number, cargo: number, tag: number, delivered: boolean): void;
}

/** The latest packets that this end sent. It gives each that has cargo one verdict, and measures the round trip. */
export class SentPackets implements AckListener {
  /** The network's share alone. */
  readonly rtt: SmoothedDelay;
  /** From sending a packet to its ack, which includes the wait for the peer's next datagram. */
  readonly #ackTime: SmoothedDelay;
  readonly #listener: VerdictListener;
  /** A ring that doubles rather than forget anything of use, since a small one stays in the processor's cache. */
  #history = new Array<number>(FIRST_CAPACITY * SLOT_NUMBERS).fill(NaN);
  #capacity = FIRST_CAPACITY;
  #next = 0;
  #count = 0;
  /** Every packet before this one has its verdict. */
  #oldestOpen = 0;
  #newestAcked = 0;
  #newestAckedSentMs = -Infinity;
  #oldestNewsSentMs = Infinity;
  /** Until then, only an ack can show a packet to be lost. */
  #nextTimeoutMs = -Infinity;

  constructor(firstPacket: number, rttGuessMs: number, listener: VerdictListener) {
    this.#next = this.#oldestOpen = firstPacket;
    this.#newestAcked = (firstPacket - 1) | 0;
    this.rtt = new SmoothedDelay(rttGuessMs);
    this.#ackTime = new SmoothedDelay(rttGuessMs);
    this.#listener = listener;
  }

  /** See `Link.prefetch`. */
  prefetch(): number {
    const history = this.#history;
    return this.#newestAckedSentMs + this.rtt.meanMs + this.#ackTime.meanMs + history[0] + history[history.length - 1];
  }

  /** Records the next packet in sequence. */
  add(cargo: number, tag: number, nowMs: number): void {
    if (this.#count === this.#capacity) this.#makeRoom();
    const history = this.#history;
    const slot = this.#slotOf(this.#next);
    history[slot + SENT_MS] = nowMs;
    history[slot + STATE] = cargo;
    history[slot + TAG] = tag;
    this.#next = (this.#next + 1) | 0;
    this.#count++;
  }

  /** The messages in the last `count` packets will get no verdict. */
  forgetMessages(count: number): void {
    const known = Math.min(count, this.#count);
    for (let i = 1; i <= known; i++) this.#history[this.#slotOf(this.#next - i) + STATE] &= ~Cargo.message;
  }

  receiveAck(bytes: Uint8Array, start: number, nowMs: number): void {
    this.#oldestNewsSentMs = Infinity;
    readAck(bytes, start, this, nowMs);
    if (this.#oldestNewsSentMs <= nowMs) this.#ackTime.add(nowMs - this.#oldestNewsSentMs);
    this.#giveUpLost(nowMs);
  }

  detectLoss(nowMs: number): void {
    if (nowMs >= this.#nextTimeoutMs) this.#giveUpLost(nowMs);
  }

  onAckStart(newestLow16: number, delayMs: number, nowMs: number): number {
    const age = (this.#next - 1 - newestLow16) & 0xffff;
    const newest = (this.#next - 1 - age) | 0;
    if (age < this.#count && ((newest - this.#newestAcked) | 0) > 0) {
      this.#newestAcked = newest;
      this.#newestAckedSentMs = this.#history[this.#slotOf(newest) + SENT_MS];
      if (delayMs !== UNKNOWN_DELAY_MS) this.rtt.add(Math.max(0, nowMs - this.#newestAckedSentMs - delayMs));
    }
    return newest;
  }

  onAckRun(newest: number, count: number): void {
    const history = this.#history;
    const known = Math.min(count, this.#count - ((this.#next - 1 - newest) | 0));
    for (let i = 0; i < known; i++) {
      const slot = this.#slotOf(newest - i);
      const state = history[slot + STATE] | 0;
      if (state === Cargo.none) continue;
      history[slot + STATE] = Cargo.none;
      this.#oldestNewsSentMs = history[slot + SENT_MS];
      if (state !== GIVEN_UP) this.#listener.onVerdict((newest - i) | 0, state, history[slot + TAG] | 0, true);
    }
  }

  /** A packet is lost once one sent clearly later has been acked, or its own ack is overdue. */
  #giveUpLost(nowMs: number): void {
    const reorderMs = this.rtt.meanMs / 8 + 2 * this.rtt.deviationMs;
    const ackTime = this.#ackTime;
    const timeoutMs = Math.min(ackTime.meanMs + 4 * ackTime.deviationMs + TIMEOUT_MARGIN_MS, MAX_TIMEOUT_MS);
    const lostBeforeMs = Math.max(this.#newestAckedSentMs - reorderMs, nowMs - timeoutMs);
    this.#nextTimeoutMs = nowMs + timeoutMs;
    while (this.#oldestOpen !== this.#next) {
      const slot = this.#slotOf(this.#oldestOpen);
      const sentMs = this.#history[slot + SENT_MS];
      if (this.#history[slot + STATE] !== Cargo.none && sentMs >= lostBeforeMs) {
        this.#nextTimeoutMs = sentMs + timeoutMs;
        return;
      }
      this.#giveUpOldest();
    }
  }

  #giveUpOldest(): void {
    const packet = this.#oldestOpen;
    const slot = this.#slotOf(packet);
    const cargo = this.#history[slot + STATE] & CARGO_MASK;
    this.#oldestOpen = (packet + 1) | 0;
    if (cargo === Cargo.none) return;
    this.#history[slot + STATE] = GIVEN_UP;
    this.#listener.onVerdict(packet, cargo, this.#history[slot + TAG] | 0, false);
  }

  #makeRoom(): void {
    const oldest = (this.#next - this.#count) | 0;
    const awaitsAck =
      ((oldest - this.#newestAcked) | 0) > 0 || this.#history[this.#slotOf(oldest) + STATE] !== Cargo.none;
    if (awaitsAck && this.#capacity < HISTORY_PACKETS) {
      // With the ring repeated, each packet is in its slot under the wider mask as well.
      this.#history = this.#history.concat(this.#history);
      this.#capacity *= 2;
      return;
    }
    if (this.#oldestOpen === oldest) this.#giveUpOldest();
    this.#count--;
  }

  #slotOf(packet: number): number {
    return (packet & (this.#capacity - 1)) * SLOT_NUMBERS;
  }
}
