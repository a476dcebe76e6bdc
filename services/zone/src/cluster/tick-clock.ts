/** Far beyond any real timeline, and low enough that serials made from ticks stay exact. */
export const MAX_TICK = 2 ** 36;

/**
 * The cluster's timeline on this process's clock. Every zone follows the one that is furthest on. A message can only
 * be late, so they agree to within the bus's least delay with no leader, and no tick ever comes twice.
 */
export class TickClock {
  readonly #tickMs: number;
  /** When tick 0 was due. */
  #originMs = Infinity;

  constructor(tickMs: number) {
    this.#tickMs = tickMs;
  }

  get isSet(): boolean {
    return this.#originMs < Infinity;
  }

  /** The timeline has got at least this far. */
  reach(tickTime: number, nowMs: number): void {
    if (tickTime > 0 && tickTime < MAX_TICK) this.#originMs = Math.min(this.#originMs, nowMs - tickTime * this.#tickMs);
  }

  /** Zero until it is set. */
  timeAt(nowMs: number): number {
    return Math.max(0, (nowMs - this.#originMs) / this.#tickMs);
  }

  tickAt(nowMs: number): number {
    // The margin keeps a tick that is just due from rounding down.
    return Math.floor(this.timeAt(nowMs) + 1e-4);
  }

  dueMs(tick: number): number {
    return this.#originMs + tick * this.#tickMs;
  }
}
