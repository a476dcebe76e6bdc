import type { Page } from '../slab.ts';

/*
 * A delay's running mean and mean deviation, with the gains that TCP uses for its round trip.
 *
 *   0              2                   4
 *   | mean (float) | deviation (float) |        the deviation is negative while both are a guess
 */
const MEAN_MS = 0;
const DEVIATION_MS = 2;

/** The first sample replaces the guess. */
export function guessDelay({ floats }: Page, at: number, guessMs: number): void {
  floats[(at + MEAN_MS) >> 1] = guessMs;
  floats[(at + DEVIATION_MS) >> 1] = -Math.max(guessMs / 2, Number.MIN_VALUE);
}

export function meanMs(page: Page, at: number): number {
  return page.floats[(at + MEAN_MS) >> 1];
}

export function deviationMs(page: Page, at: number): number {
  return Math.abs(page.floats[(at + DEVIATION_MS) >> 1]);
}

export function sampleDelay({ floats }: Page, at: number, sampleMs: number): void {
  const mean = (at + MEAN_MS) >> 1;
  const deviation = (at + DEVIATION_MS) >> 1;
  if (floats[deviation] >= 0) {
    floats[deviation] += (Math.abs(sampleMs - floats[mean]) - floats[deviation]) / 4;
    floats[mean] += (sampleMs - floats[mean]) / 8;
  } else {
    floats[mean] = sampleMs;
    floats[deviation] = sampleMs / 4;
  }
}
