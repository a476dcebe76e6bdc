/** Slower sends would pass for silence. */
export const MIN_SEND_HZ = 5;
export const MAX_SEND_HZ = 240;
export const MIN_BUDGET_KBIT = 16;
export const MAX_BUDGET_KBIT = 1_000_000;
/** Headers and own state take over half of this. */
const MIN_SEND_BYTES = 128;

/** The most that a client wants to be sent. What is left out is not limited. */
export interface Limits {
  /** Sends a second, from 5. It gets the game's rate, divided by a whole number. */
  readonly sendHz?: number;
  /** From 16, counting UDP and IP headers. */
  readonly budgetKbit?: number;
}

/** How many sends to leave out after each, so as to keep to the rate, and to spend a small budget on fewer headers. */
export function skipsFor({ sendHz = Infinity, budgetKbit = Infinity }: Limits, gameSendHz: number): number {
  const affordableHz = (budgetKbit * 1000) / 8 / MIN_SEND_BYTES;
  return Math.max(0, Math.ceil(gameSendHz / Math.min(sendHz, affordableHz)) - 1) | 0;
}
