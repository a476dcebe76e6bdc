/** The worst lag is remembered for one to two of these. */
const PERIOD_MS = 500;

/** How long this process has lately left its socket unread. Its sends were as late, which is no fault of any link. */
export class LagMeter {
  #worstMs = 0;
  #earlierWorstMs = 0;
  #periodEndMs = -Infinity;

  get recentMs(): number {
    return Math.max(this.#worstMs, this.#earlierWorstMs);
  }

  note(unreadMs: number, nowMs: number): void {
    if (nowMs >= this.#periodEndMs) {
      this.#earlierWorstMs = this.#worstMs;
      this.#worstMs = 0;
      this.#periodEndMs = nowMs + PERIOD_MS;
    }
    this.#worstMs = Math.max(this.#worstMs, Math.ceil(unreadMs));
  }
}
