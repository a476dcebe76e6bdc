/** Past this many, the oldest input's wait is taken as it stands. */
export const MAX_WAITING_INPUTS = 256;

/** Times one bot's inputs, from when each is first sent until a state of its tick or a later one arrives. */
export class InputWaits {
  readonly #waits: { record(waitMs: number): void };
  readonly #sentMs = new Float64Array(MAX_WAITING_INPUTS);
  /** The ticks after the first, up to the second, are waiting. */
  #settledTick = 0;
  #sentTick = 0;

  constructor(waits: { record(waitMs: number): void }) {
    this.#waits = waits;
  }

  /** The inputs up to `tick` have now been sent. Call it only after a first state. */
  noteSent(tick: number, nowMs: number): void {
    while (this.#sentTick < tick) {
      if (this.#sentTick - this.#settledTick === MAX_WAITING_INPUTS) this.noteState(this.#settledTick + 1, nowMs);
      this.#sentMs[++this.#sentTick % MAX_WAITING_INPUTS] = nowMs;
    }
  }

  noteState(tick: number, nowMs: number): void {
    while (this.#settledTick < Math.min(tick, this.#sentTick))
      this.#waits.record(nowMs - this.#sentMs[++this.#settledTick % MAX_WAITING_INPUTS]);
    // A client sends no input for a tick that the server has passed.
    if (tick > this.#sentTick) this.#settledTick = this.#sentTick = tick;
  }
}
