import {
  checkWhole,
  DEFAULT_DATAGRAM_BYTES,
  MAX_BUDGET_KBIT,
  MAX_DATAGRAM_BYTES,
  MESSAGE_FRAME_HEADER_BYTES,
  MIN_ACK_BYTES,
  MIN_BUDGET_KBIT,
  PACKET_OVERHEAD_BYTES,
  type Rate,
} from '@fraynet/transport';

/** UDP over IPv4. */
export const IP_HEADER_BYTES = 28;
/** What a datagram costs beyond its batch. */
export const BATCH_OVERHEAD_BYTES =
  IP_HEADER_BYTES + PACKET_OVERHEAD_BYTES + MIN_ACK_BYTES + MESSAGE_FRAME_HEADER_BYTES;
/** Kept free beside the largest batch, for a longer ack or a short reply. */
export const RESERVE_BYTES = 20;

/** The budget holds over every stretch of at least this long. */
const WINDOW_SECONDS = 5;
/** How late a send may be without costing the next one its batches. */
const LATE_SECONDS = 1 / 15;
const MIN_DATAGRAM_BYTES = 512;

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
  /** The game's. */
  sendHz = 0;

  constructor(budgetKbit: number, maxDatagramBytes = DEFAULT_DATAGRAM_BYTES) {
    checkWhole('the largest datagram', maxDatagramBytes, MIN_DATAGRAM_BYTES, MAX_DATAGRAM_BYTES);
    this.maxDatagramBytes = maxDatagramBytes;
    this.datagramCostBytes = IP_HEADER_BYTES + maxDatagramBytes;
    this.maxBatchBytes = this.datagramCostBytes - BATCH_OVERHEAD_BYTES - RESERVE_BYTES;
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
