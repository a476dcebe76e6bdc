import { Page, type Slot } from '../slab.ts';
import { HISTORY_AT, SENT_AT } from '../slot-layout.ts';
import { ackDelayMs, ackNewestLow16, readAckRuns, UNKNOWN_DELAY_MS } from './ack-ranges.ts';
import { deviationMs, guessDelay, meanMs, sampleDelay } from './smoothed-delay.ts';

/* The latest packets that this end sent. Each that has cargo gets one verdict, and acks measure the round trip. */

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
/** Above these flags, a packet with cargo has the length of its datagram. */
const BYTES_SHIFT = 3;
const NO_SAMPLE = 0x3fffffff;

/*
 *   0      1       2             3              4     8          12      16           18            20          22        24
 *   | next | count | oldest open | newest acked | rtt | ack time | tally | acked sent | oldest news | last sent | timeout |
 *
 * The last four are times, as floats.
 */
const NEXT = SENT_AT;
const COUNT = SENT_AT + 1;
/** Every packet before this one has its verdict. */
const OLDEST_OPEN = SENT_AT + 2;
const NEWEST_ACKED = SENT_AT + 3;
/** The network's share alone. */
const RTT = SENT_AT + 4;
/** From sending a packet to its ack, which includes the wait for the peer's next datagram. */
const ACK_TIME = SENT_AT + 8;
const LEAST_RTT_MS = SENT_AT + 12;
const DELIVERED = SENT_AT + 13;
const DELIVERED_BYTES = SENT_AT + 14;
const LOST = SENT_AT + 15;
const NEWEST_ACKED_SENT_MS = SENT_AT + 16;
/** When the oldest packet was sent that the present ack is the first to name. */
const OLDEST_NEWS_SENT_MS = SENT_AT + 18;
const LAST_SENT_MS = SENT_AT + 20;
/** Until then, only an ack can show a packet to be lost. */
const NEXT_TIMEOUT_MS = SENT_AT + 22;

/*
 * The history is a ring of these:
 *
 *   0              2       3     4
 *   | sent (float) | state | tag |
 */
const SENT_MS = 0;
const STATE = 2;
const TAG = 3;
const ENTRY_WORDS = 4;
/** What the slot holds: enough for a near peer that loses nothing. */
const SHORT_HISTORY_PACKETS = 16;

/** What acks have said since the last tally, of packets with cargo. */
export interface Tally {
  /** Infinity if nothing was measured. */
  leastRttMs: number;
  delivered: number;
  deliveredBytes: number;
  /** Those that a later packet has overtaken. One that timed out may only be late, or the peer may be away. */
  lost: number;
}

export function blankTally(): Tally {
  return { leastRttMs: Infinity, delivered: 0, deliveredBytes: 0, lost: 0 };
}

export interface Sender extends Slot {
  /** The ring, once it has outgrown the slot. It doubles rather than forget anything of use. */
  longHistory: Page | undefined;
  onVerdict(packet: number, cargo: number, tag: number, delivered: boolean): void;
}

export function startHistory({ page, at }: Sender, firstPacket: number, rttGuessMs: number): void {
  const { ints, floats } = page;
  ints[at + NEXT] = ints[at + OLDEST_OPEN] = firstPacket;
  ints[at + NEWEST_ACKED] = firstPacket - 1;
  ints[at + LEAST_RTT_MS] = NO_SAMPLE;
  guessDelay(page, at + RTT, rttGuessMs);
  guessDelay(page, at + ACK_TIME, rttGuessMs);
  for (const time of [NEWEST_ACKED_SENT_MS, LAST_SENT_MS, NEXT_TIMEOUT_MS]) floats[(at + time) >> 1] = -Infinity;
}

export function rttMsOf({ page, at }: Sender): number {
  return meanMs(page, at + RTT);
}

export function jitterMsOf({ page, at }: Sender): number {
  return deviationMs(page, at + RTT);
}

export function lastSentMsOf({ page, at }: Sender): number {
  return page.floats[(at + LAST_SENT_MS) >> 1];
}

/** How long an ack usually takes at most, with the wait for the peer's next datagram. */
export function usualAckMsOf({ page, at }: Sender): number {
  return meanMs(page, at + ACK_TIME) + 2 * deviationMs(page, at + ACK_TIME);
}

/** Whether a packet has been out for over `patienceMs`, and neither it nor any later one has been acked. */
export function isOverdue(sender: Sender, patienceMs: number, nowMs: number): boolean {
  const { page, at } = sender;
  if (nowMs - page.floats[(at + NEWEST_ACKED_SENT_MS) >> 1] <= patienceMs) return false;
  const unacked = Math.min((page.ints[at + NEXT] - 1 - page.ints[at + NEWEST_ACKED]) | 0, page.ints[at + COUNT]);
  if (unacked === 0) return false;
  const oldest = entryOf(sender, page.ints[at + NEXT] - unacked);
  return nowMs - historyOf(sender).floats[(oldest + SENT_MS) >> 1] > patienceMs;
}

/** Fills in `tally`, and starts the next. */
export function takeTally({ page: { ints }, at }: Sender, tally: Tally): void {
  tally.leastRttMs = ints[at + LEAST_RTT_MS] === NO_SAMPLE ? Infinity : ints[at + LEAST_RTT_MS];
  tally.delivered = ints[at + DELIVERED];
  tally.deliveredBytes = ints[at + DELIVERED_BYTES];
  tally.lost = ints[at + LOST];
  ints[at + LEAST_RTT_MS] = NO_SAMPLE;
  ints[at + DELIVERED] = ints[at + DELIVERED_BYTES] = ints[at + LOST] = 0;
}

/** Records the next packet in sequence. */
export function recordSent(sender: Sender, cargo: number, bytes: number, tag: number, nowMs: number): void {
  if (sender.page.ints[sender.at + COUNT] === capacityOf(sender)) makeRoom(sender);
  const { page, at } = sender;
  const history = historyOf(sender);
  const entry = entryOf(sender, page.ints[at + NEXT]++);
  history.floats[(entry + SENT_MS) >> 1] = nowMs;
  history.ints[entry + STATE] = cargo === Cargo.none ? cargo : cargo | (bytes << BYTES_SHIFT);
  history.ints[entry + TAG] = tag;
  page.ints[at + COUNT]++;
  page.floats[(at + LAST_SENT_MS) >> 1] = nowMs;
}

/** The messages in the last `count` packets will get no verdict. */
export function forgetMessages(sender: Sender, count: number): void {
  const { page, at } = sender;
  const { ints } = historyOf(sender);
  const known = Math.min(count, page.ints[at + COUNT]);
  for (let i = 1; i <= known; i++) {
    const state = entryOf(sender, page.ints[at + NEXT] - i) + STATE;
    ints[state] = ints[state] & (Cargo.pieces | GIVEN_UP) ? ints[state] & ~Cargo.message : Cargo.none;
  }
}

/**
 * Reads an ack that is known to be whole, and may have lain unread for up to `blindMs`. As much of that as brings its
 * round trip down to the usual one is put down to this end being busy, and is returned.
 */
export function receiveAck(sender: Sender, bytes: Uint8Array, start: number, blindMs: number, nowMs: number): number {
  const next = sender.page.ints[sender.at + NEXT];
  const newest = (next - 1 - ((next - 1 - ackNewestLow16(bytes, start)) & 0xffff)) | 0;
  const unreadMs = receiveNewest(sender, newest, ackDelayMs(bytes, start), blindMs, nowMs);
  sender.page.floats[(sender.at + OLDEST_NEWS_SENT_MS) >> 1] = Infinity;
  readAckRuns(bytes, start, newest, sender, receiveRun);
  const { page, at } = sender;
  const oldestNewsSentMs = page.floats[(at + OLDEST_NEWS_SENT_MS) >> 1];
  if (oldestNewsSentMs <= nowMs) sampleDelay(page, at + ACK_TIME, Math.max(0, nowMs - unreadMs - oldestNewsSentMs));
  giveUpLost(sender, nowMs);
  return unreadMs;
}

/** `count` packets arrived, from `newest` down. */
export function receiveRun(sender: Sender, newest: number, count: number): void {
  const { page, at } = sender;
  const known = Math.min(count, page.ints[at + COUNT] - ((page.ints[at + NEXT] - 1 - newest) | 0));
  for (let i = 0; i < known; i++) {
    const packet = (newest - i) | 0;
    const { ints, floats } = historyOf(sender);
    const entry = entryOf(sender, packet);
    const state = ints[entry + STATE];
    if (state === Cargo.none) continue;
    ints[entry + STATE] = Cargo.none;
    sender.page.floats[(sender.at + OLDEST_NEWS_SENT_MS) >> 1] = floats[(entry + SENT_MS) >> 1];
    sender.page.ints[sender.at + DELIVERED]++;
    sender.page.ints[sender.at + DELIVERED_BYTES] += state >> BYTES_SHIFT;
    if (state & CARGO_MASK) sender.onVerdict(packet, state & CARGO_MASK, ints[entry + TAG], true);
  }
}

export function detectLoss(sender: Sender, nowMs: number): void {
  if (nowMs >= sender.page.floats[(sender.at + NEXT_TIMEOUT_MS) >> 1]) giveUpLost(sender, nowMs);
}

/** Returns the whole milliseconds that the ack seems to have lain unread. */
function receiveNewest(sender: Sender, newest: number, delayMs: number, blindMs: number, nowMs: number): number {
  const { page, at } = sender;
  const { ints, floats } = page;
  const ahead = (newest - ints[at + NEWEST_ACKED]) | 0;
  if (ahead < 0 || ((ints[at + NEXT] - 1 - newest) | 0) >= ints[at + COUNT]) return 0;
  const sentMs = historyOf(sender).floats[(entryOf(sender, newest) + SENT_MS) >> 1];
  ints[at + NEWEST_ACKED] = newest;
  floats[(at + NEWEST_ACKED_SENT_MS) >> 1] = sentMs;
  if (delayMs === UNKNOWN_DELAY_MS) return 0;
  const tookMs = Math.max(0, nowMs - sentMs - delayMs);
  const unreadMs = Math.min(Math.max(0, tookMs - meanMs(page, at + RTT)), blindMs);
  if (ahead > 0) {
    sampleDelay(page, at + RTT, tookMs - unreadMs);
    ints[at + LEAST_RTT_MS] = Math.min(ints[at + LEAST_RTT_MS], tookMs - unreadMs + 0.5);
  }
  return (unreadMs + 0.5) | 0;
}

/** A packet is lost once one sent clearly later has been acked, or its own ack is overdue. */
function giveUpLost(sender: Sender, nowMs: number): void {
  const { page, at } = sender;
  const reorderMs = meanMs(page, at + RTT) / 8 + 2 * deviationMs(page, at + RTT);
  const ackTimeMs = meanMs(page, at + ACK_TIME) + 4 * deviationMs(page, at + ACK_TIME);
  const timeoutMs = Math.min(ackTimeMs + TIMEOUT_MARGIN_MS, MAX_TIMEOUT_MS);
  const lostBeforeMs = Math.max(page.floats[(at + NEWEST_ACKED_SENT_MS) >> 1] - reorderMs, nowMs - timeoutMs);
  let oldestSentMs = nowMs;
  while (oldestOpen(sender) !== sender.page.ints[sender.at + NEXT]) {
    const { ints, floats } = historyOf(sender);
    const entry = entryOf(sender, oldestOpen(sender));
    if (ints[entry + STATE] & CARGO_MASK && floats[(entry + SENT_MS) >> 1] >= lostBeforeMs) {
      oldestSentMs = floats[(entry + SENT_MS) >> 1];
      break;
    }
    const isOvertaken = floats[(entry + SENT_MS) >> 1] < page.floats[(at + NEWEST_ACKED_SENT_MS) >> 1];
    if (isOvertaken && ints[entry + STATE] & CARGO_MASK) sender.page.ints[sender.at + LOST]++;
    giveUpOldest(sender);
  }
  sender.page.floats[(sender.at + NEXT_TIMEOUT_MS) >> 1] = oldestSentMs + timeoutMs;
}

function giveUpOldest(sender: Sender): void {
  const packet = sender.page.ints[sender.at + OLDEST_OPEN]++;
  const { ints } = historyOf(sender);
  const entry = entryOf(sender, packet);
  const cargo = ints[entry + STATE] & CARGO_MASK;
  if (cargo === Cargo.none) return;
  ints[entry + STATE] ^= cargo | GIVEN_UP;
  sender.onVerdict(packet, cargo, ints[entry + TAG], false);
}

function makeRoom(sender: Sender): void {
  const { page, at } = sender;
  const oldest = (page.ints[at + NEXT] - page.ints[at + COUNT]) | 0;
  const awaitsAck =
    ((oldest - page.ints[at + NEWEST_ACKED]) | 0) > 0 ||
    historyOf(sender).ints[entryOf(sender, oldest) + STATE] !== Cargo.none;
  if (awaitsAck && capacityOf(sender) < HISTORY_PACKETS) {
    doubleHistory(sender);
    return;
  }
  page.ints[at + COUNT]--;
  if (oldestOpen(sender) === oldest) giveUpOldest(sender);
}

/** With the ring repeated, each packet is in its entry under the wider mask as well. */
function doubleHistory(sender: Sender): void {
  const start = entryOf(sender, 0);
  const ring = historyOf(sender).ints.subarray(start, start + capacityOf(sender) * ENTRY_WORDS);
  sender.longHistory = new Page(2 * ring.length);
  sender.longHistory.ints.set(ring);
  sender.longHistory.ints.set(ring, ring.length);
}

function oldestOpen({ page, at }: Sender): number {
  return page.ints[at + OLDEST_OPEN];
}

function historyOf(sender: Sender): Page {
  return sender.longHistory ?? sender.page;
}

function capacityOf({ longHistory }: Sender): number {
  return longHistory ? longHistory.ints.length / ENTRY_WORDS : SHORT_HISTORY_PACKETS;
}

/** Where a packet's entry starts in `historyOf(sender)`. */
function entryOf({ longHistory, at }: Sender, packet: number): number {
  if (longHistory) return Math.imul(packet, ENTRY_WORDS) & (longHistory.ints.length - 1);
  return at + HISTORY_AT + (packet & (SHORT_HISTORY_PACKETS - 1)) * ENTRY_WORDS;
}
