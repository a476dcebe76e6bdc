import { Page } from '../slab.ts';
import { ackDelayMs, ackNewestLow16, readAckRuns, UNKNOWN_DELAY_MS } from './ack-ranges.ts';
import { HISTORY_AT, LONG_HISTORY_REF, SecureLink, SENT_AT, type SecureOptions } from './secure-link.ts';

/** Half a second at the highest send rate. A packet that falls out of the history is lost. */
export const HISTORY_PACKETS = 512;
/** Added to the loss timeout, so that a peer's slow frame or garbage collection does not pass for loss. */
const TIMEOUT_MARGIN_MS = 100;
const MAX_TIMEOUT_MS = 3000;

/** What a packet holds that needs a verdict: an unreliable message, fragments of reliable ones, or both. */
export const Cargo = { none: 0, message: 1, fragments: 2 } as const;
const CARGO_MASK = Cargo.message | Cargo.fragments;
/** Declared lost, though an ack may yet come and show that the timeout is too short. */
const GIVEN_UP = 4;
/** Above these flags, a packet with cargo has the length of its datagram. */
const BYTES_SHIFT = 3;
const NO_SAMPLE = 0x3fffffff;

/*
 *   0                 1      2       3             4              5     9          13      17
 *   | newest given up | next | count | oldest open | newest acked | rtt | ack time | tally |
 *
 *   17           19            21          23        25
 *   | acked sent | oldest news | last sent | timeout |        these four are times, as floats
 */
const NEWEST_GIVEN_UP = SENT_AT;
const NEXT = SENT_AT + 1;
const COUNT = SENT_AT + 2;
/** Every packet before this one has its verdict. */
const OLDEST_OPEN = SENT_AT + 3;
const NEWEST_ACKED = SENT_AT + 4;
/** The round trip, without the time that the peer held its ack. */
const RTT = SENT_AT + 5;
/** From sending a packet to its ack, which includes the wait for the peer's next datagram. */
const ACK_TIME = SENT_AT + 9;
const LEAST_RTT_MS = SENT_AT + 13;
const DELIVERED = SENT_AT + 14;
const DELIVERED_BYTES = SENT_AT + 15;
const LOST = SENT_AT + 16;
const NEWEST_ACKED_SENT_MS = SENT_AT + 17;
/** When the oldest packet was sent that the present ack is the first to name. */
const OLDEST_NEWS_SENT_MS = SENT_AT + 19;
const LAST_SENT_MS = SENT_AT + 21;
/** No packet can time out before this. */
const NEXT_TIMEOUT_MS = SENT_AT + 23;

/*
 * The round trip and the ack time are each a running mean and mean deviation, with the gains that TCP uses:
 *
 *   0              2                   4
 *   | mean (float) | deviation (float) |        the deviation is negative while both are a guess
 */
const MEAN_MS = 0;
const DEVIATION_MS = 2;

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
/** What the slot holds: enough for a peer whose acks take half a second, at 30 packets a second. */
const SHORT_HISTORY_PACKETS = 16;

/** What acks have said since the last tally, of packets with cargo. */
export interface Tally {
  /** Infinity if nothing was measured. */
  leastRttMs: number;
  delivered: number;
  deliveredBytes: number;
  /** Packets that a later one has overtaken. One that only timed out is not counted, as the peer may just be away. */
  lost: number;
}

export function blankTally(): Tally {
  return { leastRttMs: Infinity, delivered: 0, deliveredBytes: 0, lost: 0 };
}

export interface AckedOptions extends SecureOptions {
  /** The round trip to assume until the first ack. */
  readonly rttGuessMs: number;
}

/**
 * The middle layer of a `Link`, which remembers the latest packets that it sent. From the peer's acks it measures the
 * round trip, and gives each packet that has cargo exactly one verdict: delivered or lost.
 *
 * `onVerdict` may release the slot, so `page` and `at` are read again after any call that can reach it.
 */
export abstract class AckedLink extends SecureLink {
  override open(options: AckedOptions): void {
    super.open(options);
    const { page, at } = this;
    const { ints, floats } = page;
    ints[at + NEXT] = ints[at + OLDEST_OPEN] = this.nextPacket;
    ints[at + NEWEST_ACKED] = ints[at + NEWEST_GIVEN_UP] = this.nextPacket - 1;
    ints[at + LEAST_RTT_MS] = NO_SAMPLE;
    guessDelay(page, at + RTT, options.rttGuessMs);
    guessDelay(page, at + ACK_TIME, options.rttGuessMs);
    for (const time of [NEWEST_ACKED_SENT_MS, LAST_SENT_MS, NEXT_TIMEOUT_MS]) floats[(at + time) >> 1] = -Infinity;
  }

  protected abstract onVerdict(packet: number, cargo: number, tag: number, delivered: boolean): void;

  get rttMs(): number {
    return meanMs(this.page, this.at + RTT);
  }

  get jitterMs(): number {
    return deviationMs(this.page, this.at + RTT);
  }

  get lastSentMs(): number {
    return this.page.floats[(this.at + LAST_SENT_MS) >> 1];
  }

  /** How long an ack usually takes at most, with the wait for the peer's next datagram. */
  get usualAckMs(): number {
    return meanMs(this.page, this.at + ACK_TIME) + 2 * deviationMs(this.page, this.at + ACK_TIME);
  }

  /** Whether a packet has been out for over `patienceMs`, and neither it nor any later one has been acked. */
  isOverdue(patienceMs: number, nowMs: number): boolean {
    const { page, at } = this;
    if (nowMs - page.floats[(at + NEWEST_ACKED_SENT_MS) >> 1] <= patienceMs) return false;
    const unacked = Math.min((page.ints[at + NEXT] - 1 - page.ints[at + NEWEST_ACKED]) | 0, page.ints[at + COUNT]);
    if (unacked === 0) return false;
    return nowMs - this.#history().floats[(this.#entryOf(page.ints[at + NEXT] - unacked) + SENT_MS) >> 1] > patienceMs;
  }

  /** Fills in `tally`, and starts the next. */
  takeTally(tally: Tally): void {
    const { at } = this;
    const { ints } = this.page;
    tally.leastRttMs = ints[at + LEAST_RTT_MS] === NO_SAMPLE ? Infinity : ints[at + LEAST_RTT_MS];
    tally.delivered = ints[at + DELIVERED];
    tally.deliveredBytes = ints[at + DELIVERED_BYTES];
    tally.lost = ints[at + LOST];
    ints[at + LEAST_RTT_MS] = NO_SAMPLE;
    ints[at + DELIVERED] = ints[at + DELIVERED_BYTES] = ints[at + LOST] = 0;
  }

  /** The unreliable messages that are under way will get no verdict: all of them, or those with this tag. */
  forgetMessages(tag?: number): void {
    const { page, at } = this;
    const { ints } = this.#history();
    for (let i = 1; i <= page.ints[at + COUNT]; i++) {
      const entry = this.#entryOf(page.ints[at + NEXT] - i);
      const state = ints[entry + STATE];
      if (tag !== undefined && !(state & Cargo.message && ints[entry + TAG] === tag)) continue;
      ints[entry + STATE] = state & (Cargo.fragments | GIVEN_UP) ? state & ~Cargo.message : Cargo.none;
    }
  }

  /** Gives up on packets whose acks are overdue. Call it every tick or so. */
  detectLoss(nowMs: number): void {
    if (nowMs >= this.page.floats[(this.at + NEXT_TIMEOUT_MS) >> 1]) this.#giveUpLost(nowMs);
  }

  /** Records the next packet in sequence. */
  protected recordSent(cargo: number, tag: number, nowMs: number): void {
    if (this.page.ints[this.at + COUNT] === this.#capacity()) this.#makeRoom();
    const { page, at } = this;
    const history = this.#history();
    const entry = this.#entryOf(page.ints[at + NEXT]++);
    history.floats[(entry + SENT_MS) >> 1] = nowMs;
    history.ints[entry + STATE] = cargo === Cargo.none ? cargo : cargo | (this.datagramBytes << BYTES_SHIFT);
    history.ints[entry + TAG] = tag;
    page.ints[at + COUNT]++;
    page.floats[(at + LAST_SENT_MS) >> 1] = nowMs;
  }

  /**
   * Reads an ack that is known to be whole, and may have lain unread for up to `blindMs`. If its round trip is longer
   * than usual, the excess, up to that much, is blamed on this end being busy. Returns that excess.
   */
  protected receiveAck(bytes: Uint8Array, start: number, blindMs: number, nowMs: number): number {
    const next = this.page.ints[this.at + NEXT];
    const newest = (next - 1 - ((next - 1 - ackNewestLow16(bytes, start)) & 0xffff)) | 0;
    const unreadMs = this.#receiveNewest(newest, ackDelayMs(bytes, start), blindMs, nowMs);
    this.page.floats[(this.at + OLDEST_NEWS_SENT_MS) >> 1] = Infinity;
    readAckRuns(bytes, start, newest, this);
    const { page, at } = this;
    const oldestNewsSentMs = page.floats[(at + OLDEST_NEWS_SENT_MS) >> 1];
    if (oldestNewsSentMs <= nowMs) sampleDelay(page, at + ACK_TIME, Math.max(0, nowMs - unreadMs - oldestNewsSentMs));
    this.#giveUpLost(nowMs);
    return unreadMs;
  }

  /** An ack says that `count` packets arrived, from `newest` down. */
  onAckedRun(newest: number, count: number): void {
    const { page, at } = this;
    // An ack repeats the last few. Of the packets that have their verdicts, only one that was given up can be news.
    const hasGivenUp = ((newest - page.ints[at + NEWEST_GIVEN_UP]) | 0) < count;
    const oldest = hasGivenUp ? page.ints[at + NEXT] - page.ints[at + COUNT] : page.ints[at + OLDEST_OPEN];
    const known = Math.min(count, (newest + 1 - oldest) | 0);
    for (let i = 0; i < known; i++) {
      const packet = (newest - i) | 0;
      const { ints, floats } = this.#history();
      const entry = this.#entryOf(packet);
      const state = ints[entry + STATE];
      if (state === Cargo.none) continue;
      ints[entry + STATE] = Cargo.none;
      this.page.floats[(this.at + OLDEST_NEWS_SENT_MS) >> 1] = floats[(entry + SENT_MS) >> 1];
      this.page.ints[this.at + DELIVERED]++;
      this.page.ints[this.at + DELIVERED_BYTES] += state >> BYTES_SHIFT;
      if (state & CARGO_MASK) this.onVerdict(packet, state & CARGO_MASK, ints[entry + TAG], true);
    }
  }

  /** Returns the whole milliseconds that the ack seems to have lain unread. */
  #receiveNewest(newest: number, delayMs: number, blindMs: number, nowMs: number): number {
    const { page, at } = this;
    const { ints, floats } = page;
    const ahead = (newest - ints[at + NEWEST_ACKED]) | 0;
    if (ahead < 0 || ((ints[at + NEXT] - 1 - newest) | 0) >= ints[at + COUNT]) return 0;
    const sentMs = this.#history().floats[(this.#entryOf(newest) + SENT_MS) >> 1];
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
  #giveUpLost(nowMs: number): void {
    const { page, at } = this;
    const reorderMs = meanMs(page, at + RTT) / 8 + 2 * deviationMs(page, at + RTT);
    const ackTimeMs = meanMs(page, at + ACK_TIME) + 4 * deviationMs(page, at + ACK_TIME);
    const timeoutMs = Math.min(ackTimeMs + TIMEOUT_MARGIN_MS, MAX_TIMEOUT_MS);
    const lostBeforeMs = Math.max(page.floats[(at + NEWEST_ACKED_SENT_MS) >> 1] - reorderMs, nowMs - timeoutMs);
    let oldestSentMs = nowMs;
    while (this.page.ints[this.at + OLDEST_OPEN] !== this.page.ints[this.at + NEXT]) {
      const { ints, floats } = this.#history();
      const entry = this.#entryOf(this.page.ints[this.at + OLDEST_OPEN]);
      if (ints[entry + STATE] & CARGO_MASK && floats[(entry + SENT_MS) >> 1] >= lostBeforeMs) {
        oldestSentMs = floats[(entry + SENT_MS) >> 1];
        break;
      }
      const isOvertaken = floats[(entry + SENT_MS) >> 1] < page.floats[(at + NEWEST_ACKED_SENT_MS) >> 1];
      if (isOvertaken && ints[entry + STATE] & CARGO_MASK) this.page.ints[this.at + LOST]++;
      this.#giveUpOldest();
    }
    this.page.floats[(this.at + NEXT_TIMEOUT_MS) >> 1] = oldestSentMs + timeoutMs;
  }

  #giveUpOldest(): void {
    const packet = this.page.ints[this.at + OLDEST_OPEN]++;
    const { ints } = this.#history();
    const entry = this.#entryOf(packet);
    const cargo = ints[entry + STATE] & CARGO_MASK;
    if (cargo === Cargo.none) return;
    ints[entry + STATE] ^= cargo | GIVEN_UP;
    this.page.ints[this.at + NEWEST_GIVEN_UP] = packet;
    this.onVerdict(packet, cargo, ints[entry + TAG], false);
  }

  #makeRoom(): void {
    const { page, at } = this;
    const oldest = (page.ints[at + NEXT] - page.ints[at + COUNT]) | 0;
    // A packet that was given up, and that a later one has overtaken, is not worth a longer history.
    const awaitsAck =
      ((oldest - page.ints[at + NEWEST_ACKED]) | 0) > 0 ||
      (this.#history().ints[this.#entryOf(oldest) + STATE] & CARGO_MASK) !== 0;
    if (awaitsAck && this.#capacity() < HISTORY_PACKETS) {
      this.#doubleHistory();
      return;
    }
    page.ints[at + COUNT]--;
    if (this.page.ints[this.at + OLDEST_OPEN] === oldest) this.#giveUpOldest();
  }

  /** With the ring repeated, each packet is in its entry under the wider mask as well. */
  #doubleHistory(): void {
    const start = this.#entryOf(0);
    const ring = this.#history().ints.subarray(start, start + this.#capacity() * ENTRY_WORDS);
    const doubled = new Page(2 * ring.length);
    doubled.ints.set(ring);
    doubled.ints.set(ring, ring.length);
    this.setRef(LONG_HISTORY_REF, doubled);
  }

  /** The history, once it has outgrown the slot. It doubles rather than forget a packet that awaits an ack. */
  #longHistory(): Page | undefined {
    return this.ref(LONG_HISTORY_REF) as Page | undefined;
  }

  #history(): Page {
    return this.#longHistory() ?? this.page;
  }

  #capacity(): number {
    const long = this.#longHistory();
    return long ? long.ints.length / ENTRY_WORDS : SHORT_HISTORY_PACKETS;
  }

  /** Where a packet's entry starts in the history. */
  #entryOf(packet: number): number {
    const long = this.#longHistory();
    if (long) return Math.imul(packet, ENTRY_WORDS) & (long.ints.length - 1);
    return this.at + HISTORY_AT + (packet & (SHORT_HISTORY_PACKETS - 1)) * ENTRY_WORDS;
  }
}

/** The first sample replaces the guess. */
function guessDelay({ floats }: Page, at: number, guessMs: number): void {
  floats[(at + MEAN_MS) >> 1] = guessMs;
  floats[(at + DEVIATION_MS) >> 1] = -Math.max(guessMs / 2, Number.MIN_VALUE);
}

function meanMs(page: Page, at: number): number {
  return page.floats[(at + MEAN_MS) >> 1];
}

function deviationMs(page: Page, at: number): number {
  return Math.abs(page.floats[(at + DEVIATION_MS) >> 1]);
}

function sampleDelay({ floats }: Page, at: number, sampleMs: number): void {
  const mean = (at + MEAN_MS) >> 1;
  const deviation = (at + DEVIATION_MS) >> 1;
  if (floats[deviation] >= 0) {
    floats[deviation] += (Math.abs(sampleMs - floats[mean]) - floats[deviation]) / 4;
    floats[mean] += (sampleMs - floats[mean]) / 8;
  } else {
    floats[mean] = sampleMs;
    floats[deviation] = sampleMs / 4;
  }
}
