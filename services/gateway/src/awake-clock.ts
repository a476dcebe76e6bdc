/** The core is called at least every tick, so a longer gap means that the process was stalled. */
const MAX_STEP_MS = 250;
/** By this time the packets that a stall held up on their way out have been acked. */
const AFTERMATH_MS = 1000;

/** Time that passes only while this process runs, so that its own stall is never taken for a peer's silence. */
export class AwakeClock {
  ms = 0;
  #lastNowMs = Infinity;
  #stallMs = 0;
  #stalledAtMs = -Infinity;

  /** How long the process was stalled, if it just was; or 0. */
  get recentStallMs(): number {
    return this.ms - this.#stalledAtMs < AFTERMATH_MS ? this.#stallMs : 0;
  }

  advance(nowMs: number): void {
    const stepMs = nowMs - this.#lastNowMs;
    this.ms += Math.max(0, Math.min(stepMs, MAX_STEP_MS));
    if (stepMs > MAX_STEP_MS) {
      this.#stallMs = Math.max(this.recentStallMs, stepMs);
      this.#stalledAtMs = this.ms;
    }
    this.#lastNowMs = nowMs;
  }
}
