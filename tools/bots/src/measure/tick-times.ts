/**
 * When each tick's state would reach the bots if nothing were late: one even timeline through the earliest arrival of
 * the run. A server that falls behind does not move it, so its lateness counts against the age of its data.
 */
export class TickTimes {
  readonly #tickMs: number;
  #originMs = Infinity;

  constructor(tickMs: number) {
    this.#tickMs = tickMs;
  }

  noteArrival(tick: number, nowMs: number): void {
    this.#originMs = Math.min(this.#originMs, nowMs - tick * this.#tickMs);
  }

  msOf(tick: number): number {
    return this.#originMs + tick * this.#tickMs;
  }
}
