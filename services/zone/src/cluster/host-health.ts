import type { Policy } from '@fraynet/transport';

/** Lateness is averaged over about this long, so that one garbage collection does not show. */
const SMOOTHING_MS = 500;
/** A level is shown for at least this long. */
const HOLD_MS = 2000;

/** How well a zone keeps up with the timeline. It goes by its own ticks alone, so no player's network can change it. */
export class HostHealth {
  lateMs = 0;
  #worstMs = 0;
  #reviewedMs = -Infinity;
  /** When lateness was last at each of the levels above fine. */
  readonly #reachedMs = [-Infinity, -Infinity];

  /** Takes how long after its time a tick has begun. */
  note(lateMs: number): void {
    this.#worstMs = Math.max(this.#worstMs, lateMs);
  }

  /** Call a few times a second. Returns 0 for fine, 1 for yellow and 2 for red. */
  review({ hostYellowMs, hostRedMs }: Policy, nowMs: number): number {
    this.lateMs += (this.#worstMs - this.lateMs) * Math.min(1, (nowMs - this.#reviewedMs) / SMOOTHING_MS);
    this.#worstMs = 0;
    this.#reviewedMs = nowMs;
    [hostYellowMs, hostRedMs].forEach((limitMs, index) => {
      if (this.lateMs >= limitMs) this.#reachedMs[index] = nowMs;
    });
    return this.#reachedMs.findLastIndex((reachedMs) => nowMs - reachedMs < HOLD_MS) + 1;
  }
}
