/** The highest value of this window and the last, so a peak counts for at least one window and needs no list. */
export class RecentMax {
  readonly #windowMs: number;
  #startMs = -Infinity;
  #present = -Infinity;
  #earlier = -Infinity;

  constructor(windowMs: number) {
    this.#windowMs = windowMs;
  }

  /** -Infinity until the first note. Only a note begins a window, so silence forgets nothing. */
  get value(): number {
    return Math.max(this.#present, this.#earlier);
  }

  note(value: number, nowMs: number): void {
    if (nowMs - this.#startMs >= this.#windowMs) {
      this.#startMs = nowMs;
      this.#earlier = this.#present;
      this.#present = -Infinity;
    }
    this.#present = Math.max(this.#present, value);
  }
}
