import { DEFAULT_DATAGRAM_BYTES, KEEP_ALIVE_MS, MAX_UNRELIABLE_BYTES, MessageTooLargeError } from '../link/limits.ts';
import { ACK_ONLY_DATAGRAM_BYTES, type Link } from '../link/link.ts';
import { TokenBucket } from '../token-bucket.ts';

/** 1 Mbit/s: the largest message takes two seconds, and few uplinks are swamped. */
const BULK_RATE = { perMs: 125, burst: 16 * DEFAULT_DATAGRAM_BYTES };
const MAX_INTERVAL_MS = 250;
/** The interval follows a longer gap at once but a shorter one slowly, since frames bunch sends together. */
const INTERVAL_DECAY = 0.9;
const LATE_MARGIN_MS = 25;

/** Decides what a client sends when. While messages leave regularly, acks and small reliable data ride with them. */
export class ClientPacer {
  readonly #link: Link;
  readonly #bulk: TokenBucket;
  #lastMessageMs = -Infinity;
  #intervalMs = MAX_INTERVAL_MS;
  /** The room for reliable data that the next message is expected to leave. */
  #rideBytes = 0;

  constructor(link: Link, nowMs: number) {
    this.#link = link;
    this.#bulk = new TokenBucket(BULK_RATE, nowMs);
  }

  send(message: Uint8Array, length: number, nowMs: number): void {
    if (length > MAX_UNRELIABLE_BYTES) throw new MessageTooLargeError(length, MAX_UNRELIABLE_BYTES);
    const at = this.#link.sendMessage(length, false, 0, DEFAULT_DATAGRAM_BYTES, nowMs);
    const { bytes } = this.#link.channel.batch;
    for (let i = 0; i < length; i++) bytes[at + i] = message[i];
    const gapMs = Math.min(nowMs - this.#lastMessageMs, MAX_INTERVAL_MS);
    this.#intervalMs = Math.max(gapMs, this.#intervalMs * INTERVAL_DECAY);
    this.#lastMessageMs = nowMs;
    this.#rideBytes = MAX_UNRELIABLE_BYTES - length;
  }

  update(nowMs: number): void {
    const link = this.#link;
    link.detectLoss(nowMs);
    const messageIsComing = nowMs - this.#lastMessageMs <= 2 * this.#intervalMs + LATE_MARGIN_MS;
    const rideBytes = messageIsComing ? this.#rideBytes : 0;
    while (link.sendableBytes > rideBytes && this.#bulk.take(link.wantedDatagramBytes, nowMs)) {
      link.sendFrames(DEFAULT_DATAGRAM_BYTES, nowMs);
    }
    if (messageIsComing) return;
    if (link.ackDue) link.sendFrames(ACK_ONLY_DATAGRAM_BYTES, nowMs);
    else if (nowMs - link.lastSentMs >= KEEP_ALIVE_MS) link.sendKeepAlive(0, 0, nowMs);
  }
}
