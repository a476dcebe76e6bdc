/** Which tick a region is at, and whether it is running it. */
export class TickState {
  tick: number;
  isRunning = false;

  constructor(tick: number) {
    this.tick = tick;
  }

  /** A change made between ticks would be missing from snapshots and from what players are sent. */
  checkRunning(): void {
    if (this.isRunning) return;
    throw new Error('the world can be changed only while a handler runs; use a task for asynchronous work');
  }
}
