/** The best sample is remembered for one to two of these, which follows drift and rides out a busy moment. */
const PERIOD_MS = 1000;
/** A message that took this much longer than the quickest has been overtaken by events. */
const LATE_MS = 100;
/** A backlog drains in a moment. Messages that stay late for this long mean that the timeline has moved. */
const JUMP_AFTER_MS = 200;

/** Places another process's timeline on the local clock, by the least delayed of its recent messages. */
export class Timeline {
  #bestMs = -Infinity;
  #previousBestMs = -Infinity;
  #periodStartMs = -Infinity;
  #lateSinceMs = Infinity;

  /** The remote time less the local time. */
  get offsetMs(): number {
    return Math.max(this.#bestMs, this.#previousBestMs);
  }

  /** Takes a message stamped `remoteMs`, and returns whether it came late. */
  observe(remoteMs: number, nowMs: number): boolean {
    const sampleMs = remoteMs - nowMs;
    if (nowMs - this.#periodStartMs >= PERIOD_MS) {
      this.#previousBestMs = this.#bestMs;
      this.#bestMs = -Infinity;
      this.#periodStartMs = nowMs;
    }
    this.#bestMs = Math.max(this.#bestMs, sampleMs);
    if (this.offsetMs - sampleMs > LATE_MS) {
      this.#lateSinceMs = Math.min(this.#lateSinceMs, nowMs);
      if (nowMs - this.#lateSinceMs < JUMP_AFTER_MS) return true;
      this.#bestMs = this.#previousBestMs = sampleMs;
    }
    this.#lateSinceMs = Infinity;
    return false;
  }
}
