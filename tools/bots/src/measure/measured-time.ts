/**
 * The part of a run that the report covers. Meters count from the first, and are cleared when it starts: code that
 * first ran at that moment would be slow until V8 had compiled it again, and the stall would show in the figures.
 */
export class MeasuredTime {
  isRunning = false;
  isOver = false;
  startMs = 0;
  endMs = 0;
  readonly #clearMeters: () => void;

  constructor(clearMeters: () => void) {
    this.#clearMeters = clearMeters;
  }

  /** 0 until it has stopped, and if it never started. */
  get seconds(): number {
    return (this.endMs - this.startMs) / 1000;
  }

  start(nowMs: number): void {
    this.#clearMeters();
    this.isRunning = true;
    this.startMs = this.endMs = nowMs;
  }

  stop(nowMs: number): void {
    if (this.isRunning) this.endMs = nowMs;
    else if (!this.isOver) this.#clearMeters();
    this.isRunning = false;
    this.isOver = true;
  }
}
