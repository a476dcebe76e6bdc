// What one client is sent: its budget of bytes, and how batches, reliable data, acks and keep-alives share that budget.
import type { BatchesReader, BatchJoiner } from '@fraynet/bus';
import {
  ACK_ONLY_DATAGRAM_BYTES,
  availableTokens,
  checkWhole,
  DEFAULT_DATAGRAM_BYTES,
  fillBucket,
  KEEP_ALIVE_MS,
  MAX_BUDGET_KBIT,
  MAX_DATAGRAM_BYTES,
  MESSAGE_FRAME_HEADER_BYTES,
  MIN_ACK_BYTES,
  MIN_BUDGET_KBIT,
  PACKET_OVERHEAD_BYTES,
  SHORT_ACK_BYTES,
  spendTokens,
  USUAL_PACKET_OVERHEAD_BYTES,
  type DisconnectReason,
  type Link,
  type Rate,
} from '@fraynet/transport';
import {
  BUDGET_BUCKET,
  Flag,
  hasFlag,
  ID,
  LAST_BATCH_MS,
  PLAN_REF,
  RELIABLE_SHARE_BYTES,
  setFlag,
} from './connection-slot.ts';

/** UDP over IPv4. */
export const IP_HEADER_BYTES = 28;
/** What a datagram usually costs beyond its batch. An aoi plans with this, and any excess comes out of later sends. */
export const BATCH_OVERHEAD_BYTES = IP_HEADER_BYTES + USUAL_PACKET_OVERHEAD_BYTES + SHORT_ACK_BYTES;
const ACK_WITH_GAP_BYTES = MIN_ACK_BYTES + 2;
/** What must be left beside a batch, in its datagram and in the budget. */
const BATCH_ROOM_BYTES = IP_HEADER_BYTES + PACKET_OVERHEAD_BYTES + ACK_WITH_GAP_BYTES + MESSAGE_FRAME_HEADER_BYTES;
/** Enough for a short reply, or a longer ack. A send's first datagram may always spend this much, if it has room. */
const RESERVE_BYTES = 20;

/** The budget holds over every stretch of at least this long. */
const WINDOW_SECONDS = 5;
/** How late a send may be without costing the next one its batches. */
const LATE_SECONDS = 1 / 15;
const MIN_DATAGRAM_BYTES = 512;

/** The keep-alive that completes the handshake is repeated at the pace of the client's own retries. */
const UNCONFIRMED_KEEP_ALIVE_MS = 100;
/** Spaces out datagrams that hold nothing but an ack. */
const ACK_INTERVAL_MS = 50;
const LATE_MARGIN_MS = 25;
const MAX_BATCH_WAIT_MS = 2 * KEEP_ALIVE_MS;
/** When the bucket has run low, the batches are made smaller so that it refills over this many sends. */
const REFILL_SENDS = 8;

/**
 * A client's budget as a token bucket. All who get the whole budget share one plan. The burst comes out of the rate,
 * so that a full bucket and a window's worth of refill together stay within the budget.
 */
export class BudgetPlan implements Rate {
  readonly maxDatagramBytes: number;
  readonly maxBatchBytes: number;
  /** What a full datagram costs. */
  readonly datagramCostBytes: number;
  perMs = 0;
  burst = 0;
  /** One send's share. */
  sendBytes = 0;
  sendIntervalMs = 0;
  budgetKbit = 0;
  /** How many of the game's sends are left out after each. */
  skips = 0;
  /** The game's send rate. */
  sendHz = 0;

  constructor(budgetKbit: number, maxDatagramBytes = DEFAULT_DATAGRAM_BYTES) {
    checkWhole('the largest datagram', maxDatagramBytes, MIN_DATAGRAM_BYTES, MAX_DATAGRAM_BYTES);
    this.maxDatagramBytes = maxDatagramBytes;
    this.datagramCostBytes = IP_HEADER_BYTES + maxDatagramBytes;
    this.maxBatchBytes = this.datagramCostBytes - BATCH_ROOM_BYTES;
    this.setBudget(budgetKbit);
  }

  setBudget(budgetKbit: number): void {
    checkWhole('the budget in kbit/s', budgetKbit, MIN_BUDGET_KBIT, MAX_BUDGET_KBIT);
    this.budgetKbit = budgetKbit;
    if (this.sendHz > 0) this.setSendHz(this.sendHz, this.skips);
  }

  setSendHz(gameSendHz: number, skips = 0): void {
    const sendHz = gameSendHz / (skips + 1);
    this.sendHz = gameSendHz;
    this.skips = skips;
    const windowBytes = ((this.budgetKbit * 1000) / 8) * WINDOW_SECONDS;
    const burstSends = Math.max(2, sendHz * LATE_SECONDS);
    this.sendBytes = Math.floor((windowBytes - this.datagramCostBytes) / (sendHz * WINDOW_SECONDS + burstSends));
    this.sendIntervalMs = 1000 / sendHz;
    this.perMs = this.sendBytes / this.sendIntervalMs;
    // The extra datagram lets a large reliable piece through, however small a send's share is.
    this.burst = burstSends * this.sendBytes + this.datagramCostBytes;
  }
}

/**
 * Decides what one client is sent when, within its budget. Batches leave as they arrive, and while they flow, acks and
 * reliable data ride with them. Reliable data beyond its share never takes the bucket below the next send's worth.
 */
export class Downstream {
  readonly #link: Link;
  readonly #maxConnections: number;

  constructor(link: Link, maxConnections: number) {
    this.#link = link;
    this.#maxConnections = maxConnections;
  }

  /** Fills in a new connection's slot. */
  start(plan: BudgetPlan, nowMs: number): void {
    const { page, at } = this.#link;
    this.plan = plan;
    fillBucket(page, at + BUDGET_BUCKET, plan, nowMs);
    page.floats[(at + LAST_BATCH_MS) >> 1] = -Infinity;
  }

  get plan(): BudgetPlan {
    return this.#link.ref(PLAN_REF) as BudgetPlan;
  }

  set plan(plan: BudgetPlan) {
    this.#link.setRef(PLAN_REF, plan);
  }

  /** Call for each reliable message, either way. For a moment, the batches then leave room for a short reply. */
  expectReply(): void {
    setFlag(this.#link, Flag.reliableLately, true);
  }

  /** Call a few times a second. Room for a reply is left until the second call after `expectReply`. */
  review(): void {
    setFlag(this.#link, Flag.reliableEarlier, hasFlag(this.#link, Flag.reliableLately));
    setFlag(this.#link, Flag.reliableLately, false);
  }

  /** Divides the next send between batches and reliable data, and returns the batches' part, which is at least half. */
  planSend(nowMs: number): number {
    const { sendBytes, burst } = this.plan;
    const shortBytes = Math.max(0, burst - sendBytes - this.#availableBytes(nowMs)) / REFILL_SENDS;
    const link = this.#link;
    const replyBytes = hasFlag(link, Flag.reliableLately | Flag.reliableEarlier) ? RESERVE_BYTES : 0;
    const reliableBytes = Math.min(Math.max(link.sendableBytes, replyBytes), sendBytes >> 1);
    link.setInt(RELIABLE_SHARE_BYTES, reliableBytes);
    return sendBytes - Math.min(reliableBytes + Math.ceil(shortBytes), sendBytes >> 1);
  }

  /** Sends the batch under the reader's cursor, or returns why not. It is left to `joiner` to fill in its bytes. */
  sendBatch(batch: BatchesReader, joiner: BatchJoiner, nowMs: number): string | undefined {
    const { plan } = this;
    const link = this.#link;
    const { length, overflow } = batch;
    if (length > plan.maxBatchBytes) return 'batch-oversized';
    const leftBytes = Math.floor(this.#availableBytes(nowMs)) - BATCH_ROOM_BYTES - length;
    if (leftBytes < (overflow ? Math.min(plan.sendBytes, plan.datagramCostBytes) : 0)) return 'batch-over-budget';
    // This is the part of the send that its batches were told to leave for reliable data.
    const reliableBytes = link.int(RELIABLE_SHARE_BYTES);
    const owedBytes = overflow ? 0 : Math.min(Math.max(RESERVE_BYTES, reliableBytes), leftBytes);
    const extraBytes = Math.max(owedBytes, leftBytes - plan.sendBytes);
    const limitBytes = (BATCH_ROOM_BYTES - IP_HEADER_BYTES + length + extraBytes) | 0;
    link.padMessagesToBytes = plan.sendBytes >= 2 * plan.datagramCostBytes ? plan.maxBatchBytes : 0;
    joiner.add(batch, link.sendMessage(length, overflow, batch.batch | 0, limitBytes, nowMs));
    this.#charge(nowMs);
    link.setFloat(LAST_BATCH_MS, nowMs);
    return undefined;
  }

  /** Sends unreliable channel messages in few datagrams, and returns how many it had no budget or room for. */
  sendChannelMessages(messages: readonly Uint8Array[], nowMs: number): number {
    const roomBytes = this.#link.channelFrameBytes;
    let unsent = 0;
    for (let from = 0, to = 1; from < messages.length; from = to++) {
      let bytes = messages[from].length;
      while (to < messages.length && bytes + messages[to].length <= roomBytes) bytes += messages[to++].length;
      if (bytes > roomBytes || this.#availableBytes(nowMs) < IP_HEADER_BYTES + ACK_ONLY_DATAGRAM_BYTES + bytes) {
        unsent += to - from;
        continue;
      }
      this.#link.sendChannelFrame(messages.slice(from, to), nowMs);
      this.#charge(nowMs);
    }
    return unsent;
  }

  /** Spends what the batches have left unused on reliable data that found no room beside them. */
  sendBacklog(nowMs: number): void {
    const link = this.#link;
    while (link.sendableBytes > 0 && this.#canSpare(link.wantedDatagramBytes, nowMs)) {
      this.#sendFrames(link.wantedDatagramBytes, nowMs);
    }
  }

  /** Sends what is due, unless a batch is about to carry it. */
  update(nowMs: number): void {
    const link = this.#link;
    const waitMs = Math.min(2 * this.plan.sendIntervalMs + LATE_MARGIN_MS, MAX_BATCH_WAIT_MS);
    if (nowMs - link.float(LAST_BATCH_MS) <= waitMs) return;
    this.sendBacklog(nowMs);
    const quietMs = nowMs - link.lastSentMs;
    if (link.ackDue && quietMs >= ACK_INTERVAL_MS && this.#canSpare(ACK_ONLY_DATAGRAM_BYTES, nowMs)) {
      this.#sendFrames(ACK_ONLY_DATAGRAM_BYTES, nowMs);
    } else if (quietMs >= (this.#isConfirmed() ? KEEP_ALIVE_MS : UNCONFIRMED_KEEP_ALIVE_MS)) {
      this.#sendKeepAlive(nowMs);
    }
  }

  sendClose(reason: DisconnectReason, detail: string, nowMs: number): void {
    if (!this.#isConfirmed()) this.#sendKeepAlive(nowMs);
    this.#link.sendClose(reason, detail);
  }

  /** Whether the client has shown that it knows itself connected. */
  #isConfirmed(): boolean {
    return hasFlag(this.#link, Flag.confirmed);
  }

  #sendFrames(limitBytes: number, nowMs: number): void {
    // A client discards payloads until it has had a keep-alive.
    if (!this.#isConfirmed()) this.#sendKeepAlive(nowMs);
    this.#link.sendFrames(limitBytes, nowMs);
    this.#charge(nowMs);
  }

  #sendKeepAlive(nowMs: number): void {
    const link = this.#link;
    link.sendKeepAlive((link.int(ID) >>> 0) % this.#maxConnections, this.#maxConnections, nowMs);
    this.#charge(nowMs);
  }

  #canSpare(datagramBytes: number, nowMs: number): boolean {
    return this.#availableBytes(nowMs) - IP_HEADER_BYTES - datagramBytes >= this.plan.sendBytes;
  }

  #availableBytes(nowMs: number): number {
    return availableTokens(this.#link.page, this.#link.at + BUDGET_BUCKET, this.plan, nowMs);
  }

  #charge(nowMs: number): void {
    const link = this.#link;
    spendTokens(link.page, link.at + BUDGET_BUCKET, this.plan, IP_HEADER_BYTES + link.datagramBytes, nowMs);
  }
}
