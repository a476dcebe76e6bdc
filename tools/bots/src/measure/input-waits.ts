/** Past this many, the oldest input's wait is taken as it stands. */
export const MAX_WAITING_INPUTS = 256;

export interface WaitRecorder {
  record(waitMs: number): void;
}

/** Times one bot's inputs, from when each is first sent until a state of its tick or a later one arrives. */
export class InputWaits {
  readonly #waits: WaitRecorder;
  /** When each waiting input was sent, oldest first. The last is that of `#sentTick`. */
  readonly #sentMs: number[] = [];
  #sentTick = 0;

  constructor(waits: WaitRecorder) {
    this.#waits = waits;
  }

  /** The inputs up to `tick` have now been sent. Call it only after a first state. */
  noteSent(tick: number, nowMs: number): void {
    const sentMs = this.#sentMs;
    for (; this.#sentTick < tick; this.#sentTick++) {
      if (sentMs.length === MAX_WAITING_INPUTS) this.#settleOldest(nowMs);
      sentMs.push(nowMs);
    }
  }

  noteState(tick: number, nowMs: number): void {
    // A client sends no input for a tick that the server has passed.
    if (tick > this.#sentTick) this.#sentTick = tick;
    while (this.#sentMs.length > this.#sentTick - tick) this.#settleOldest(nowMs);
  }

  #settleOldest(nowMs: number): void {
    this.#waits.record(nowMs - (this.#sentMs.shift() ?? nowMs));
  }
}
