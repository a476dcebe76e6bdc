/** Past this many, the oldest input's wait is taken as it stands. A power of two. */
export const MAX_WAITING_INPUTS = 256;

// A bot's row. The inputs after the first tick, up to the second, are waiting:  | settled tick | sent tick |
const SETTLED_TICK = 0;
const SENT_TICK = 1;
const ROW_LENGTH = 2;

export interface WaitRecorder {
  record(waitMs: number): void;
}

/** Times each bot's inputs, from when each is first sent until a state of its tick or a later one arrives. */
export class InputWaits {
  readonly #waits: WaitRecorder;
  readonly #count: number;
  readonly #rows: Float64Array;
  /** A ring of ticks, each with the time at which every bot sent that input. */
  readonly #sentMs: Float64Array;

  constructor(waits: WaitRecorder, count: number) {
    this.#waits = waits;
    this.#count = count;
    this.#rows = new Float64Array(count * ROW_LENGTH);
    this.#sentMs = new Float64Array(MAX_WAITING_INPUTS * count);
  }

  /** The inputs up to `tick` have now been sent. Call it only after a first state. */
  noteSent(bot: number, tick: number, nowMs: number): void {
    const rows = this.#rows;
    const row = bot * ROW_LENGTH;
    while (rows[row + SENT_TICK] < tick) {
      if (rows[row + SENT_TICK] - rows[row + SETTLED_TICK] === MAX_WAITING_INPUTS) this.#settleOldest(bot, nowMs);
      this.#sentMs[this.#sentAt(bot, ++rows[row + SENT_TICK])] = nowMs;
    }
  }

  noteState(bot: number, tick: number, nowMs: number): void {
    const rows = this.#rows;
    const row = bot * ROW_LENGTH;
    while (rows[row + SETTLED_TICK] < Math.min(tick, rows[row + SENT_TICK])) this.#settleOldest(bot, nowMs);
    // A client sends no input for a tick that the server has passed.
    if (tick > rows[row + SENT_TICK]) rows[row + SETTLED_TICK] = rows[row + SENT_TICK] = tick;
  }

  /** The bot has left, and its last inputs will get no state. */
  forget(bot: number): void {
    this.#rows.fill(0, bot * ROW_LENGTH, (bot + 1) * ROW_LENGTH);
  }

  #settleOldest(bot: number, nowMs: number): void {
    const tick = ++this.#rows[bot * ROW_LENGTH + SETTLED_TICK];
    this.#waits.record(nowMs - this.#sentMs[this.#sentAt(bot, tick)]);
  }

  #sentAt(bot: number, tick: number): number {
    return (tick & (MAX_WAITING_INPUTS - 1)) * this.#count + bot;
  }
}
