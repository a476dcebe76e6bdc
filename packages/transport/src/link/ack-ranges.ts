import { SEEN_WINDOW_PACKETS, SeenWindow } from '../seen-window.ts';
import { Frame } from './frames.ts';

/*
 *   0                      1              3       4
 *   | 0x10 + further runs | newest (u16) | delay | run | gap | run | gap | run ...
 *
 * Runs of received packets and gaps of missing ones alternate, counting down from the newest packet, whose number is
 * cut to 16 bits. Each is stored less one. `delay` is how many milliseconds the newest packet waited for this ack.
 */
const NEWEST = 1;
const DELAY = 3;
const FIRST_RUN = 4;
const MAX_FURTHER_RUNS = 0x0f;
export const MIN_ACK_BYTES = 5;
export const MAX_ACK_BYTES = MIN_ACK_BYTES + 2 * MAX_FURTHER_RUNS;
/** Stands for this delay and any longer one, so it gives no measure of the round trip. */
export const UNKNOWN_DELAY_MS = 0xff;

/** Each packet is named in this many acks, so even at 25% loss the news fails once in 65,000 times. */
const REPEATS = 8;

/** The packets that this end has used, and the acks that say so. */
export class AckWindow {
  /** Whether the peer awaits an ack that has not been written. */
  due = false;
  readonly #seen = new SeenWindow();
  /** The newest packet at each of the last acks. Nothing up to the oldest of these needs naming again. */
  readonly #newestAtAck = new Array<number>(REPEATS).fill(0);
  #ackCount = 0;
  #repeatsLeft = 0;
  #newestAtMs = 0;

  add(packet: number, wantsAck: boolean, nowMs: number): void {
    if (this.#seen.isEmpty) this.#newestAtAck.fill((packet - SEEN_WINDOW_PACKETS) | 0);
    this.#seen.add(packet);
    if (this.#seen.newest === packet) this.#newestAtMs = nowMs;
    this.#repeatsLeft = REPEATS;
    this.due ||= wantsAck;
  }

  /** See `Link.prefetch`. */
  prefetch(): number {
    return this.#seen.newest + this.#newestAtAck[0] + this.#newestAtMs;
  }

  /** Writes an ack with as many runs as fit before `limit`, if there is anything to say. Returns where it ends. */
  write(bytes: Uint8Array, start: number, limit: number, nowMs: number): number {
    if (this.#repeatsLeft === 0 || start + MIN_ACK_BYTES > limit) return start;
    const seen = this.#seen;
    const { newest } = seen;
    const span = Math.min((newest - this.#newestAtAck[this.#ackCount]) | 0, SEEN_WINDOW_PACKETS);
    const lastGapAt = Math.min(limit, start + MAX_ACK_BYTES) - 2;
    let at = start + FIRST_RUN;
    for (let age = 0; ;) {
      const runAge = age++;
      while (age < span && seen.has(newest - age)) age++;
      bytes[at++] = age - runAge - 1;
      const gapAge = age;
      while (age < span && !seen.has(newest - age)) age++;
      if (age >= span || at > lastGapAt) break;
      bytes[at++] = age - gapAge - 1;
    }
    bytes[start] = Frame.ack | ((at - start - MIN_ACK_BYTES) >> 1);
    bytes[start + NEWEST] = newest;
    bytes[start + NEWEST + 1] = newest >> 8;
    bytes[start + DELAY] = Math.min(Math.round(nowMs - this.#newestAtMs), UNKNOWN_DELAY_MS);
    this.#newestAtAck[this.#ackCount] = newest;
    this.#ackCount = (this.#ackCount + 1) % REPEATS;
    this.#repeatsLeft--;
    this.due = false;
    return at;
  }
}

export function isAck(firstByte: number): boolean {
  return (firstByte & ~MAX_FURTHER_RUNS) === Frame.ack;
}

export function ackBytes(firstByte: number): number {
  return MIN_ACK_BYTES + 2 * (firstByte & MAX_FURTHER_RUNS);
}

export interface AckListener {
  /** Comes first, and returns the whole number of the packet that ends in these 16 bits. */
  onAckStart(newestLow16: number, delayMs: number, nowMs: number): number;
  /** `count` packets arrived, from `newest` down. */
  onAckRun(newest: number, count: number): void;
}

/** Reads an ack that is known to be whole. */
export function readAck(bytes: Uint8Array, start: number, listener: AckListener, nowMs: number): void {
  const end = start + ackBytes(bytes[start]);
  const newestLow16 = bytes[start + NEWEST] | (bytes[start + NEWEST + 1] << 8);
  let packet = listener.onAckStart(newestLow16, bytes[start + DELAY], nowMs);
  for (let at = start + FIRST_RUN; at < end; at += 2) {
    listener.onAckRun(packet, bytes[at] + 1);
    if (at + 1 < end) packet = (packet - (bytes[at] + 1) - (bytes[at + 1] + 1)) | 0;
  }
}
