/** The part of a run that the report covers. */
export class MeasuredTime {
  isRunning = false;
  startMs = 0;
  endMs = 0;

  /** 0 until it has stopped, and if it never started. */
  get seconds(): number {
    return (this.endMs - this.startMs) / 1000;
  }

  start(nowMs: number): void {
    this.isRunning = true;
    this.startMs = this.endMs = nowMs;
  }

  stop(nowMs: number): void {
    if (this.isRunning) this.endMs = nowMs;
    this.isRunning = false;
  }
}
