export const RED = 2;
const YELLOW = 1;
/** To get better, a measure must stay under this share of its threshold for this long. */
const CLEAR_SHARE = 0.9;
const CLEAR_MS = 1000;

/** A level from 0 to `RED` that gets worse at once and better slowly, so that it does not flicker at a threshold. */
export class Indicator {
  level = 0;
  /** When the measure last justified the level. */
  #heldMs = -Infinity;

  /** Takes the measure as a multiple of each threshold. */
  review(overYellow: number, overRed: number, nowMs: number): void {
    const levelAt = (share: number): number => (overRed >= share ? RED : overYellow >= share ? YELLOW : 0);
    this.level = Math.max(this.level, levelAt(1));
    if (levelAt(CLEAR_SHARE) < this.level && nowMs - this.#heldMs < CLEAR_MS) return;
    this.level = Math.min(this.level, levelAt(CLEAR_SHARE));
    this.#heldMs = nowMs;
  }
}
