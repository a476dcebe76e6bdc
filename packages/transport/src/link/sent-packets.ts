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

// A slot is 16 bytes: the time of sending as a double, then the state and the tag as 32-bit words.
const STATE_WORD = 2;
const TAG_WORD = 3;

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
  readonly #times = new Float64Array(2 * HISTORY_PACKETS);
  readonly #words = new Int32Array(this.#times.buffer);
  #next: number;
  #count = 0;
  /** Every packet before this one has its verdict. */
  #oldestOpen: number;
  #newestAcked: number;
  #newestAckedSentMs = -Infinity;
  #oldestNewsSentMs = Infinity;

  constructor(firstPacket: number, rttGuessMs: number, listener: VerdictListener) {
    this.#next = this.#oldestOpen = firstPacket;
    this.#newestAcked = (firstPacket - 1) | 0;
    this.rtt = new SmoothedDelay(rttGuessMs);
    this.#ackTime = new SmoothedDelay(rttGuessMs);
    this.#listener = listener;
  }

  /** Records the next packet in sequence. */
  add(cargo: number, tag: number, nowMs: number): void {
    if (((this.#next - this.#oldestOpen) | 0) === HISTORY_PACKETS) this.#giveUpOldest();
    const slot = slotOf(this.#next);
    this.#times[2 * slot] = nowMs;
    this.#words[4 * slot + STATE_WORD] = cargo;
    this.#words[4 * slot + TAG_WORD] = tag;
    this.#next = (this.#next + 1) | 0;
    if (this.#count < HISTORY_PACKETS) this.#count++;
  }

  /** The messages in the last `count` packets will get no verdict. */
  forgetMessages(count: number): void {
    for (let i = 1; i <= count; i++) this.#words[4 * slotOf(this.#next - i) + STATE_WORD] &= ~Cargo.message;
  }

  receiveAck(bytes: Uint8Array, start: number, nowMs: number): void {
    this.#oldestNewsSentMs = Infinity;
    readAck(bytes, start, this, nowMs);
    if (this.#oldestNewsSentMs <= nowMs) this.#ackTime.add(nowMs - this.#oldestNewsSentMs);
    this.detectLoss(nowMs);
  }

  /** A packet is lost once one sent clearly later has been acked, or its own ack is overdue. */
  detectLoss(nowMs: number): void {
    const reorderMs = this.rtt.meanMs / 8 + 2 * this.rtt.deviationMs;
    const timeoutMs = this.#ackTime.meanMs + 4 * this.#ackTime.deviationMs + TIMEOUT_MARGIN_MS;
    const lostBeforeMs = Math.max(this.#newestAckedSentMs - reorderMs, nowMs - Math.min(timeoutMs, MAX_TIMEOUT_MS));
    while (this.#oldestOpen !== this.#next) {
      const slot = slotOf(this.#oldestOpen);
      if (this.#words[4 * slot + STATE_WORD] !== Cargo.none && this.#times[2 * slot] >= lostBeforeMs) return;
      this.#giveUpOldest();
    }
  }

  onAckStart(newestLow16: number, delayMs: number, nowMs: number): number {
    const age = (this.#next - 1 - newestLow16) & 0xffff;
    const newest = (this.#next - 1 - age) | 0;
    if (age < this.#count && ((newest - this.#newestAcked) | 0) > 0) {
      this.#newestAcked = newest;
      this.#newestAckedSentMs = this.#times[2 * slotOf(newest)];
      if (delayMs !== UNKNOWN_DELAY_MS) this.rtt.add(Math.max(0, nowMs - this.#newestAckedSentMs - delayMs));
    }
    return newest;
  }

  onAckRun(newest: number, count: number): void {
    const known = Math.min(count, this.#count - ((this.#next - 1 - newest) | 0));
    for (let i = 0; i < known; i++) {
      const slot = slotOf(newest - i);
      const state = this.#words[4 * slot + STATE_WORD];
      if (state === Cargo.none) continue;
      this.#words[4 * slot + STATE_WORD] = Cargo.none;
      this.#oldestNewsSentMs = this.#times[2 * slot];
      if (state !== GIVEN_UP) this.#listener.onVerdict((newest - i) | 0, state, this.#words[4 * slot + TAG_WORD], true);
    }
  }

  #giveUpOldest(): void {
    const packet = this.#oldestOpen;
    const at = 4 * slotOf(packet);
    const cargo = this.#words[at + STATE_WORD] & CARGO_MASK;
    this.#oldestOpen = (packet + 1) | 0;
    if (cargo === Cargo.none) return;
    this.#words[at + STATE_WORD] = GIVEN_UP;
    this.#listener.onVerdict(packet, cargo, this.#words[at + TAG_WORD], false);
  }
}

function slotOf(packet: number): number {
  return packet & (HISTORY_PACKETS - 1);
}
