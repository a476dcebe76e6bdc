/** The core is called at least every tick, so a longer gap means that the process was stalled. */
const MAX_STEP_MS = 250;

/** Time that passes only while this process runs, so that its own stall is never taken for a peer's silence. */
export class AwakeClock {
  ms = 0;
  #lastNowMs = Infinity;

  advance(nowMs: number): void {
    this.ms += Math.max(0, Math.min(nowMs - this.#lastNowMs, MAX_STEP_MS));
    this.#lastNowMs = nowMs;
  }
}
