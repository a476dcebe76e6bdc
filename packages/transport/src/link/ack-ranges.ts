import { addSeen, hasSeen, hasSeenAny, newestSeen, SEEN_WINDOW_PACKETS, seenStreak } from '../netcode/seen-window.ts';
import type { Slot } from '../slab.ts';
import { Frame } from './frames.ts';
import { ACKS_AT } from './secure-link.ts';

/*
 *   0                      1              3       4
 *   | 0x10 + further runs | newest (u16) | delay | run | gap | run | gap | run ...
 *
 * Runs of received packets and gaps of missing ones alternate, counting down from the newest packet, whose number is
 * cut to 16 bits. Each is stored less one. `delay` is how many milliseconds the newest packet waited for this ack.
 *
 * Nearly every packet has an ack of one run and then an unreliable message. A short ack stands for both their headers:
 *
 *   0            1              3       4
 *   | 0x40 + run | newest (u16) | delay | the message
 */
const NEWEST = 1;
const DELAY = 3;
const FIRST_RUN = 4;
const MAX_FURTHER_RUNS = 0x0f;
export const MIN_ACK_BYTES = 5;
export const SHORT_ACK_BYTES = 4;
const MAX_SHORT_RUN = 0x3f;
export const MAX_ACK_BYTES = MIN_ACK_BYTES + 2 * MAX_FURTHER_RUNS;
/** Stands for this delay and any longer one, so it gives no measure of the round trip. */
export const UNKNOWN_DELAY_MS = 0xff;

/** Each packet is named in this many acks, so even at 25% loss the news fails once in 65,000 times. */
const REPEATS = 8;

/*
 * A link's slot holds the packets that this end has used, and what its acks have said of them:
 *
 *   0                   2     3              4           5               13            24
 *   | newest at (float) | due | repeats left | ack count | newest at ack | seen window |
 */
const NEWEST_AT_MS = ACKS_AT;
const DUE = ACKS_AT + 2;
const REPEATS_LEFT = ACKS_AT + 3;
const ACK_COUNT = ACKS_AT + 4;
/** The newest packet at each of the last acks. Nothing up to the oldest of these needs naming again. */
const NEWEST_AT_ACK = ACKS_AT + 5;
const SEEN = NEWEST_AT_ACK + REPEATS;

/** Whether the peer awaits an ack that has not been written. */
export function isAckDue({ page, at }: Slot): boolean {
  return page.ints[at + DUE] !== 0;
}

/** The newest packet that this end has used. */
export function newestUsed({ page, at }: Slot): number {
  return newestSeen(page.ints, at + SEEN);
}

/** When that packet is thought to have arrived. */
export function newestUsedMs({ page, at }: Slot): number {
  return page.floats[(at + NEWEST_AT_MS) >> 1];
}

/** Notes a packet for the next acks. It had lain unread for `unreadMs`. */
export function markUsed({ page, at }: Slot, packet: number, wantsAck: boolean, unreadMs: number, nowMs: number): void {
  const { ints, floats } = page;
  if (!hasSeenAny(ints, at + SEEN)) ints.fill(packet - SEEN_WINDOW_PACKETS, at + NEWEST_AT_ACK, at + SEEN);
  addSeen(ints, at + SEEN, packet);
  if (newestSeen(ints, at + SEEN) === packet) floats[(at + NEWEST_AT_MS) >> 1] = nowMs - unreadMs;
  ints[at + REPEATS_LEFT] = REPEATS;
  if (wantsAck) ints[at + DUE] = 1;
}

/** Writes an ack with as many runs as fit before `limit`, if there is anything to say. Returns where it ends. */
export function writeAck({ page, at }: Slot, bytes: Uint8Array, start: number, limit: number, nowMs: number): number {
  const { ints, floats } = page;
  if (ints[at + REPEATS_LEFT] === 0 || start + MIN_ACK_BYTES > limit) return start;
  const seen = at + SEEN;
  const newest = newestSeen(ints, seen);
  const oldestAck = at + NEWEST_AT_ACK + (ints[at + ACK_COUNT]++ & (REPEATS - 1));
  const span = Math.min((newest - ints[oldestAck]) | 0, SEEN_WINDOW_PACKETS);
  const lastGapAt = Math.min(limit, start + MAX_ACK_BYTES) - 2;
  let end = start + FIRST_RUN;
  for (let runAge = 0, age = Math.max(1, Math.min(span, seenStreak(ints, seen))); ; runAge = age++) {
    while (age < span && hasSeen(ints, seen, newest - age)) age++;
    bytes[end++] = age - runAge - 1;
    const gapAge = age;
    while (age < span && !hasSeen(ints, seen, newest - age)) age++;
    if (age >= span || end > lastGapAt) break;
    bytes[end++] = age - gapAge - 1;
  }
  bytes[start] = Frame.ack | ((end - start - MIN_ACK_BYTES) >> 1);
  bytes[start + NEWEST] = newest;
  bytes[start + NEWEST + 1] = newest >> 8;
  bytes[start + DELAY] = Math.min(Math.round(nowMs - floats[(at + NEWEST_AT_MS) >> 1]), UNKNOWN_DELAY_MS);
  ints[oldestAck] = newest;
  ints[at + REPEATS_LEFT]--;
  ints[at + DUE] = 0;
  return end;
}

/** Rewrites the bytes from `start` to `end` as a short ack, if one can stand for them. Returns whether it did. */
export function shortenAck(bytes: Uint8Array, start: number, end: number): boolean {
  const canShorten =
    end - start === MIN_ACK_BYTES && bytes[start] === Frame.ack && bytes[start + FIRST_RUN] <= MAX_SHORT_RUN;
  if (canShorten) bytes[start] = Frame.shortAck | bytes[start + FIRST_RUN];
  return canShorten;
}

export function isShortAck(firstByte: number): boolean {
  return (firstByte & ~MAX_SHORT_RUN) === Frame.shortAck;
}

/** Whether it is an ack of either length. */
export function isAck(firstByte: number): boolean {
  return isShortAck(firstByte) || (firstByte & ~MAX_FURTHER_RUNS) === Frame.ack;
}

export function ackBytes(firstByte: number): number {
  return isShortAck(firstByte) ? SHORT_ACK_BYTES : MIN_ACK_BYTES + 2 * (firstByte & MAX_FURTHER_RUNS);
}

export function ackNewestLow16(bytes: Uint8Array, start: number): number {
  return bytes[start + NEWEST] | (bytes[start + NEWEST + 1] << 8);
}

export function ackDelayMs(bytes: Uint8Array, start: number): number {
  return bytes[start + DELAY];
}

/** Gives `sender` each run of a whole ack, whose newest packet is `newest`. */
export function readAckRuns(
  bytes: Uint8Array,
  start: number,
  newest: number,
  sender: { onAckedRun(newest: number, count: number): void },
): void {
  if (isShortAck(bytes[start])) {
    sender.onAckedRun(newest, (bytes[start] & MAX_SHORT_RUN) + 1);
    return;
  }
  const end = start + ackBytes(bytes[start]);
  let packet = newest;
  for (let at = start + FIRST_RUN; at < end; at += 2) {
    sender.onAckedRun(packet, bytes[at] + 1);
    if (at + 1 < end) packet = (packet - (bytes[at] + 1) - (bytes[at + 1] + 1)) | 0;
  }
}
