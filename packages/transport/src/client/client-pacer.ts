import { DEFAULT_DATAGRAM_BYTES, KEEP_ALIVE_MS, MAX_UNRELIABLE_BYTES, MessageTooLargeError } from '../link/limits.ts';
import { ACK_ONLY_DATAGRAM_BYTES, type Link } from '../link/link.ts';
import { fillBucket, takeTokens } from '../token-bucket.ts';
import { BULK_BUCKET, INTERVAL_MS, LAST_MESSAGE_MS, RIDE_BYTES } from './client-slot.ts';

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
  floats[(link.at + RIDE_BYTES) >> 1] = MAX_UNRELIABLE_BYTES - length;
}

/** Decides what a client sends when. While messages leave regularly, acks and small reliable data ride with them. */
export function sendWhatIsDue(link: Link, nowMs: number): void {
  link.detectLoss(nowMs);
  const { floats } = link.page;
  const sinceMessageMs = nowMs - floats[(link.at + LAST_MESSAGE_MS) >> 1];
  const messageIsComing = sinceMessageMs <= 2 * floats[(link.at + INTERVAL_MS) >> 1] + LATE_MARGIN_MS;
  const rideBytes = messageIsComing ? floats[(link.at + RIDE_BYTES) >> 1] : 0;
  while (
    link.sendableBytes > rideBytes &&
    takeTokens(link.page, link.at + BULK_BUCKET, BULK_RATE, link.wantedDatagramBytes, nowMs)
  ) {
    link.sendFrames(DEFAULT_DATAGRAM_BYTES, nowMs);
  }
  if (messageIsComing) return;
  const quietLimitMs = link.isGreeting ? GREETING_RETRY_MS : KEEP_ALIVE_MS;
  if (link.ackDue) link.sendFrames(ACK_ONLY_DATAGRAM_BYTES, nowMs);
  else if (nowMs - link.lastSentMs >= quietLimitMs) link.sendKeepAlive(0, 0, nowMs);
}
