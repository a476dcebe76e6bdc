import { DEFAULT_DATAGRAM_BYTES, KEEP_ALIVE_MS, MAX_UNRELIABLE_BYTES, MessageTooLargeError } from '../limits.ts';
import { ACK_ONLY_DATAGRAM_BYTES, type Link } from '../link/link.ts';
import { LINK_WORDS } from '../link/secure-link.ts';
import { fillBucket, takeTokens } from '../meters.ts';
import type { PacketOutbox } from '../packet-batch.ts';
import { Slab } from '../slab.ts';

/*
 * What a client keeps in its link's slot, and how it paces its sends with that. All are floats but the last two:
 *
 *   0            2         4            6              8          10            14           16        17         18
 *   | last heard | timeout | reason due | last message | interval | bulk bucket | room bytes | arrived | counted to |
 */
export const LAST_HEARD_MS = LINK_WORDS;
export const TIMEOUT_MS = LINK_WORDS + 2;
export const REASON_DUE_MS = LINK_WORDS + 4;
const LAST_MESSAGE_MS = LINK_WORDS + 6;
const INTERVAL_MS = LINK_WORDS + 8;
const BULK_BUCKET = LINK_WORDS + 10;
/** The room for reliable data that the next message is expected to leave. */
const ROOM_BYTES = LINK_WORDS + 14;
/** How many packets have come since the last tally, and the newest packet at that tally. */
export const ARRIVED = LINK_WORDS + 16;
export const COUNTED_TO = LINK_WORDS + 17;
export const CLIENT_WORDS = LINK_WORDS + 18;

const slabs = new WeakMap<PacketOutbox, Slab>();

/** Connections that share an outbox are served together, so they share a slab, which lasts as long as the outbox. */
export function slabOf(outbox: PacketOutbox): Slab {
  const slab = slabs.get(outbox) ?? new Slab(CLIENT_WORDS);
  slabs.set(outbox, slab);
  return slab;
}

/** 1 Mbit/s: the largest message takes two seconds, and few uplinks are swamped. */
const BULK_RATE = { perMs: 125, burst: 16 * DEFAULT_DATAGRAM_BYTES };
const MAX_INTERVAL_MS = 250;
/** The interval follows a longer gap at once but a shorter one slowly, since frames bunch sends together. */
const INTERVAL_DECAY = 0.9;
const LATE_MARGIN_MS = 25;
/** A login waits for its greeting, so that is repeated at the pace of the handshake. */
const GREETING_RETRY_MS = 100;

export function startPacing({ page, at }: Link, nowMs: number): void {
  page.floats[(at + LAST_MESSAGE_MS) >> 1] = -Infinity;
  page.floats[(at + INTERVAL_MS) >> 1] = MAX_INTERVAL_MS;
  fillBucket(page, at + BULK_BUCKET, BULK_RATE, nowMs);
}

export function sendUnreliable(link: Link, message: Uint8Array, length: number, nowMs: number): void {
  if (length > MAX_UNRELIABLE_BYTES) throw new MessageTooLargeError(length, MAX_UNRELIABLE_BYTES);
  const start = link.sendMessage(length, false, 0, DEFAULT_DATAGRAM_BYTES, nowMs);
  const { bytes } = link.batch;
  for (let i = 0; i < length; i++) bytes[start + i] = message[i];
  const { floats } = link.page;
  const lastMessage = (link.at + LAST_MESSAGE_MS) >> 1;
  const interval = (link.at + INTERVAL_MS) >> 1;
  const gapMs = Math.min(nowMs - floats[lastMessage], MAX_INTERVAL_MS);
  floats[interval] = Math.max(gapMs, floats[interval] * INTERVAL_DECAY);
  floats[lastMessage] = nowMs;
  floats[(link.at + ROOM_BYTES) >> 1] = MAX_UNRELIABLE_BYTES - length;
}

/** Sends what cannot wait. While inputs leave regularly, acks and small reliable data go in the same datagrams. */
export function sendWhatIsDue(link: Link, nowMs: number): void {
  link.detectLoss(nowMs);
  const { floats } = link.page;
  const sinceMessageMs = nowMs - floats[(link.at + LAST_MESSAGE_MS) >> 1];
  const messageIsComing = sinceMessageMs <= 2 * floats[(link.at + INTERVAL_MS) >> 1] + LATE_MARGIN_MS;
  const roomBytes = messageIsComing ? floats[(link.at + ROOM_BYTES) >> 1] : 0;
  while (
    link.sendableBytes > roomBytes &&
    takeTokens(link.page, link.at + BULK_BUCKET, BULK_RATE, link.wantedDatagramBytes, nowMs)
  ) {
    link.sendFrames(DEFAULT_DATAGRAM_BYTES, nowMs);
  }
  if (messageIsComing) return;
  const quietLimitMs = link.isGreeting ? GREETING_RETRY_MS : KEEP_ALIVE_MS;
  if (link.ackDue) link.sendFrames(ACK_ONLY_DATAGRAM_BYTES, nowMs);
  else if (nowMs - link.lastSentMs >= quietLimitMs) link.sendKeepAlive(0, 0, nowMs);
}
