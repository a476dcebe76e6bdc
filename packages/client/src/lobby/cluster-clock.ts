const WINDOW_MS = 2000;

/** The cluster's timeline in ms, by the promptest of the world's recent states. */
export class ClusterClock {
  #offsetsMs = [-Infinity, -Infinity];
  #windowMs = -Infinity;
  #tick = 0;

  observe(tick: number, tickMs: number, rttMs: number, nowMs: number): void {
    if (tick === this.#tick) return;
    this.#tick = tick;
    if (nowMs - this.#windowMs >= WINDOW_MS) {
      this.#windowMs = nowMs;
      this.#offsetsMs = [-Infinity, this.#offsetsMs[0]];
    }
    this.#offsetsMs[0] = Math.max(this.#offsetsMs[0], tick * tickMs + rttMs / 2 - nowMs);
  }

  at(nowMs: number): number {
    return nowMs + Math.max(...this.#offsetsMs);
  }
}
