import type { GameLayout } from '@fraynet/schema';

/** The most that a clock runs fast or slow while it closes a gap, which players do not notice. */
const MAX_SLEW = 0.05;
/** The worst two samples in the window are taken for accidents. */
const WORST_KEPT = 3;

export interface TimelineOptions {
  readonly windowSeconds: number;
  /** Which samples it must allow for: the lowest, as with deadlines, or the highest, as with arrivals. */
  readonly worst: 'lowest' | 'highest';
  /** It jumps rather than slews when it has to gain more than this, or to lose more than the second. */
  readonly snapAheadMs: number;
  readonly snapBackMs: number;
}

/** Maps the local clock to ticks. Its origin, the local time of tick 0, follows the worst of its recent samples. */
export class Timeline {
  originMs = NaN;
  readonly #layout: GameLayout;
  readonly #options: TimelineOptions;
  /** A ring, with the sign that makes the worst the lowest. */
  readonly #samples: number[];
  #count = 0;
  #targetMs = NaN;
  #advancedMs = NaN;

  constructor(layout: GameLayout, options: TimelineOptions) {
    this.#layout = layout;
    this.#options = options;
    this.#samples = new Array<number>(Math.floor(options.windowSeconds * layout.sendHz)).fill(Infinity);
  }

  /** Sets a first guess, to hold until there are samples. */
  start(originMs: number, nowMs: number): void {
    this.originMs = this.#targetMs = originMs;
    this.#advancedMs = nowMs;
    this.#count = 0;
    this.#samples.fill(Infinity);
  }

  observe(originMs: number): void {
    const sign = this.#options.worst === 'lowest' ? 1 : -1;
    const samples = this.#samples;
    const at = this.#count++ % samples.length;
    const isAmongWorst = Math.min(samples[at], sign * originMs) <= sign * this.#targetMs;
    samples[at] = sign * originMs;
    // Mostly neither the sample that comes nor the one that goes is among the worst, and the target stays.
    if (this.#count > 2 * WORST_KEPT && !isAmongWorst) return;
    const count = Math.min(this.#count, samples.length);
    let first = Infinity;
    let second = Infinity;
    let third = Infinity;
    for (let i = 0; i < count; i++) {
      const sample = samples[i];
      if (sample >= third) continue;
      third = Math.max(second, sample);
      second = Math.max(first, Math.min(second, sample));
      first = Math.min(first, sample);
    }
    this.#targetMs = sign * (count >= 2 * WORST_KEPT ? third : count >= WORST_KEPT ? second : first);
  }

  /** When `tick` is reached. While the clock is being slowed, that is later than its origin says. */
  reachedMs(tick: number): number {
    const dueMs = this.originMs + tick * this.#layout.tickMs;
    const slewMs = ((dueMs - this.#advancedMs) * MAX_SLEW) / (1 - MAX_SLEW);
    return dueMs + Math.max(0, Math.min(this.#targetMs - this.originMs, slewMs));
  }

  /** Slews toward the target for the time since the last call, and returns the tick, with its fraction. */
  advance(nowMs: number): number {
    const { snapAheadMs, snapBackMs } = this.#options;
    const gapMs = this.#targetMs - this.originMs;
    const slewMs = Math.max(0, nowMs - this.#advancedMs) * MAX_SLEW;
    this.#advancedMs = Math.max(this.#advancedMs, nowMs);
    this.originMs += gapMs < -snapAheadMs || gapMs > snapBackMs ? gapMs : Math.min(Math.max(gapMs, -slewMs), slewMs);
    return (nowMs - this.originMs) / this.#layout.tickMs;
  }
}
