// The cluster has one timeline of ticks and no leader to keep it. Each process stamps its messages with its place on the
// timeline. A message can only be late, so the one that arrives furthest ahead is the best guide to the sender's time.
import { RecentMax } from '@fraynet/transport';

/** Far beyond any real timeline, and low enough that serials made from ticks stay exact. */
export const MAX_TICK = 2 ** 36;
/** A message is late if it took this much longer than the quickest. */
const LATE_MS = 100;

export interface TimelineLimits {
  /** The quickest message is remembered for one to two of these, which follows drift and rides out a busy moment. */
  readonly memoryMs: number;
  /** Once every message has been late for this long, the timeline is taken to have moved back. The default is never. */
  readonly jumpAfterMs?: number;
}

/** Places another process's time on the local clock, by the least delayed of its recent messages. */
export class Timeline {
  readonly #limits: TimelineLimits;
  #offsetMs: RecentMax;
  #lateSinceMs = Infinity;

  constructor(limits: TimelineLimits) {
    this.#limits = limits;
    this.#offsetMs = new RecentMax(limits.memoryMs);
  }

  get isSet(): boolean {
    return this.offsetMs > -Infinity;
  }

  /** The remote time less the local time. */
  get offsetMs(): number {
    return this.#offsetMs.value;
  }

  /** Takes a message that was stamped `remoteMs`, and returns whether it came late. */
  observe(remoteMs: number, nowMs: number): boolean {
    const sampleMs = remoteMs - nowMs;
    this.#offsetMs.note(sampleMs, nowMs);
    if (this.offsetMs - sampleMs > LATE_MS) {
      const { memoryMs, jumpAfterMs = Infinity } = this.#limits;
      this.#lateSinceMs = Math.min(this.#lateSinceMs, nowMs);
      if (nowMs - this.#lateSinceMs < jumpAfterMs) return true;
      this.#offsetMs = new RecentMax(memoryMs);
      this.#offsetMs.note(sampleMs, nowMs);
    }
    this.#lateSinceMs = Infinity;
    return false;
  }
}

/** A zone's timeline, in ticks. It follows whichever process is furthest on and never goes back, so no tick comes twice. */
export class TickClock {
  readonly #timeline = new Timeline({ memoryMs: Infinity });
  readonly #tickMs: number;

  constructor(tickMs: number) {
    this.#tickMs = tickMs;
  }

  get isSet(): boolean {
    return this.#timeline.isSet;
  }

  /** Takes note that the timeline has got at least this far. */
  reach(tickTime: number, nowMs: number): void {
    if (tickTime > 0 && tickTime < MAX_TICK) this.#timeline.observe(tickTime * this.#tickMs, nowMs);
  }

  /** Zero until it is set. */
  timeAt(nowMs: number): number {
    return Math.max(0, (nowMs + this.#timeline.offsetMs) / this.#tickMs);
  }

  tickAt(nowMs: number): number {
    // The margin keeps a tick that is just due from rounding down.
    return Math.floor(this.timeAt(nowMs) + 1e-4);
  }

  dueMs(tick: number): number {
    return tick * this.#tickMs - this.#timeline.offsetMs;
  }
}
