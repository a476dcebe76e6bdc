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

/*
 *   0      1       2             3              4     10         16           18            20          22        24
 *   | next | count | oldest open | newest acked | rtt | ack time | acked sent | oldest news | last sent | timeout |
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
const ACK_TIME = SENT_AT + 10;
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

export interface Sender extends Slot {
  /** The ring, once it has outgrown the slot. It doubles rather than forget anything of use. */
  longHistory: Page | undefined;
  onVerdict(packet: number, cargo: number, tag: number, delivered: boolean): void;
}

export function startHistory({ page, at }: Sender, firstPacket: number, rttGuessMs: number): void {
  const { ints, floats } = page;
  ints[at + NEXT] = ints[at + OLDEST_OPEN] = firstPacket;
  ints[at + NEWEST_ACKED] = firstPacket - 1;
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

/** Records the next packet in sequence. */
export function recordSent(sender: Sender, cargo: number, tag: number, nowMs: number): void {
  if (sender.page.ints[sender.at + COUNT] === capacityOf(sender)) makeRoom(sender);
  const { page, at } = sender;
  const history = historyOf(sender);
  const entry = entryOf(sender, page.ints[at + NEXT]++);
  history.floats[(entry + SENT_MS) >> 1] = nowMs;
  history.ints[entry + STATE] = cargo;
  history.ints[entry + TAG] = tag;
  page.ints[at + COUNT]++;
  page.floats[(at + LAST_SENT_MS) >> 1] = nowMs;
}

/** The messages in the last `count` packets will get no verdict. */
export function forgetMessages(sender: Sender, count: number): void {
  const { page, at } = sender;
  const { ints } = historyOf(sender);
  const known = Math.min(count, page.ints[at + COUNT]);
  for (let i = 1; i <= known; i++) ints[entryOf(sender, page.ints[at + NEXT] - i) + STATE] &= ~Cargo.message;
}

/** Reads an ack that is known to be whole. */
export function receiveAck(sender: Sender, bytes: Uint8Array, start: number, nowMs: number): void {
  const newest = receiveNewest(sender, ackNewestLow16(bytes, start), ackDelayMs(bytes, start), nowMs);
  sender.page.floats[(sender.at + OLDEST_NEWS_SENT_MS) >> 1] = Infinity;
  readAckRuns(bytes, start, newest, sender, receiveRun);
  const { page, at } = sender;
  const oldestNewsSentMs = page.floats[(at + OLDEST_NEWS_SENT_MS) >> 1];
  if (oldestNewsSentMs <= nowMs) sampleDelay(page, at + ACK_TIME, nowMs - oldestNewsSentMs);
  giveUpLost(sender, nowMs);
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
    if (state !== GIVEN_UP) sender.onVerdict(packet, state, ints[entry + TAG], true);
  }
}

export function detectLoss(sender: Sender, nowMs: number): void {
  if (nowMs >= sender.page.floats[(sender.at + NEXT_TIMEOUT_MS) >> 1]) giveUpLost(sender, nowMs);
}

/** Returns the whole number of the packet that ends in these 16 bits. */
function receiveNewest(sender: Sender, newestLow16: number, delayMs: number, nowMs: number): number {
  const { page, at } = sender;
  const { ints, floats } = page;
  const age = (ints[at + NEXT] - 1 - newestLow16) & 0xffff;
  const newest = (ints[at + NEXT] - 1 - age) | 0;
  if (age < ints[at + COUNT] && ((newest - ints[at + NEWEST_ACKED]) | 0) > 0) {
    const sentMs = historyOf(sender).floats[(entryOf(sender, newest) + SENT_MS) >> 1];
    ints[at + NEWEST_ACKED] = newest;
    floats[(at + NEWEST_ACKED_SENT_MS) >> 1] = sentMs;
    if (delayMs !== UNKNOWN_DELAY_MS) sampleDelay(page, at + RTT, Math.max(0, nowMs - sentMs - delayMs));
  }
  return newest;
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
    if (ints[entry + STATE] !== Cargo.none && floats[(entry + SENT_MS) >> 1] >= lostBeforeMs) {
      oldestSentMs = floats[(entry + SENT_MS) >> 1];
      break;
    }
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
  ints[entry + STATE] = GIVEN_UP;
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
