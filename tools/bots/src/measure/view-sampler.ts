import type { GameLayout } from '@fraynet/schema';
import type { Holdings } from './held-bots.ts';
import type { Measurements } from './measurements.ts';
import { SightLines } from './sight-lines.ts';

export interface Viewer {
  readonly index: number;
  /** How far into each tick it is sampled, from 0 up to 1. */
  readonly phase: number;
  /** What it holds, while it is in the world. */
  held(): Holdings | undefined;
}

/**
 * Samples one full client once a tick. Each has its own phase, which spreads the work, and which keeps the samples
 * from all falling just before, or just after, the moment at which states arrive.
 */
export class ViewSampler {
  readonly #viewer: Viewer;
  readonly #tickMs: number;
  readonly #measurements: Measurements;
  readonly #sight: SightLines;
  #dueMs = -Infinity;

  constructor(viewer: Viewer, layout: GameLayout, measurements: Measurements) {
    this.#viewer = viewer;
    this.#tickMs = layout.tickMs;
    this.#measurements = measurements;
    this.#sight = new SightLines(viewer.index, measurements.truth, layout.interest);
  }

  update(nowMs: number): void {
    if (nowMs < this.#dueMs) return;
    const { phase } = this.#viewer;
    this.#dueMs = (Math.floor(nowMs / this.#tickMs - phase) + 1 + phase) * this.#tickMs;
    const held = this.#viewer.held();
    if (!held) {
      this.#sight.skip();
      return;
    }
    // Before the measured time too, so that a bot that has been missing since then has its whole age.
    this.#sight.update(nowMs);
    if (!this.#measurements.time.isOver) this.#measurements.views.sample(this.#sight, held, nowMs);
  }
}
