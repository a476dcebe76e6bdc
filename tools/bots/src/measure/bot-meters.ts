import { InputWaits, type WaitRecorder } from './input-waits.ts';
import type { MeasuredTime } from './measured-time.ts';

/** IPv4 and UDP. */
const HEADER_BYTES = 28;

// A bot's row:  | its newest state: when, tick, and the client's totals then | counts, which `clear` sets to 0 |
const LAST_MS = 0;
const LAST_TICK = 1;
const LAST_MISSED_INPUTS = 2;
const LAST_CORRECTIONS = 3;
const FIRST_COUNT = 4;
const STATES = 4;
const WIRE_BYTES = 5;
const MAX_DATAGRAM_BYTES = 6;
const EVENTS = 7;
const PLAYED_INPUTS = 8;
const TICKS = 9;
const MISSED_INPUTS = 10;
const CORRECTIONS = 11;
const LONGEST_CLOSED_GAP_MS = 12;
const ROW_LENGTH = 13;

export interface BotCounts {
  readonly isFull: boolean;
  readonly states: number;
  readonly wireBytes: number;
  readonly maxDatagramBytes: number;
  readonly events: number;
  readonly playedInputs: number;
  /** The ticks that the zone ran for this bot, and how many of them lacked its input. */
  readonly ticks: number;
  readonly missedInputs: number;
  readonly corrections: number;
  /** It includes the gap that was still open when the measured time ended. */
  readonly longestGapMs: number;
}

/** Counts what reaches each bot during the measured time. */
export class BotMeters {
  readonly inputs: InputWaits;
  readonly #count: number;
  readonly #time: MeasuredTime;
  readonly #rows: Float64Array;
  readonly #full = new Set<number>();
  /** The longest that any bot has closed since `takeRecent`. */
  #recentGapMs = 0;

  constructor(count: number, time: MeasuredTime, waits: WaitRecorder) {
    this.inputs = new InputWaits(waits, count);
    this.#count = count;
    this.#time = time;
    this.#rows = new Float64Array(count * ROW_LENGTH);
  }

  markFull(bot: number): void {
    this.#full.add(bot);
  }

  isFull(bot: number): boolean {
    return this.#full.has(bot);
  }

  hasJoined(bot: number): boolean {
    return this.#rows[bot * ROW_LENGTH + LAST_TICK] > 0;
  }

  clear(): void {
    const rows = this.#rows;
    this.#recentGapMs = 0;
    for (let row = 0; row < rows.length; row += ROW_LENGTH) rows.fill(0, row + FIRST_COUNT, row + ROW_LENGTH);
  }

  noteDatagram(bot: number, payloadBytes: number): void {
    if (this.#time.isOver) return;
    const rows = this.#rows;
    const row = bot * ROW_LENGTH;
    rows[row + WIRE_BYTES] += payloadBytes + HEADER_BYTES;
    if (payloadBytes > rows[row + MAX_DATAGRAM_BYTES]) rows[row + MAX_DATAGRAM_BYTES] = payloadBytes;
  }

  noteInput(bot: number): void {
    if (!this.#time.isOver) this.#rows[bot * ROW_LENGTH + PLAYED_INPUTS]++;
  }

  noteEvent(bot: number): void {
    if (!this.#time.isOver) this.#rows[bot * ROW_LENGTH + EVENTS]++;
  }

  /** `missedInputs` and `corrections` are the client's totals since it joined. */
  noteState(bot: number, tick: number, missedInputs: number, corrections: number, nowMs: number): void {
    const rows = this.#rows;
    const row = bot * ROW_LENGTH;
    this.inputs.noteState(bot, tick, nowMs);
    if (!this.#time.isOver) {
      rows[row + STATES]++;
      this.#recentGapMs = Math.max(this.#recentGapMs, this.#openGapMs(row, nowMs));
      rows[row + LONGEST_CLOSED_GAP_MS] = this.#longestGapMs(row, nowMs);
      rows[row + TICKS] += this.hasJoined(bot) ? tick - rows[row + LAST_TICK] : 0;
      rows[row + MISSED_INPUTS] += missedInputs - rows[row + LAST_MISSED_INPUTS];
      rows[row + CORRECTIONS] += corrections - rows[row + LAST_CORRECTIONS];
      rows[row + LAST_MS] = nowMs;
    }
    rows[row + LAST_TICK] = tick;
    rows[row + LAST_MISSED_INPUTS] = missedInputs;
    rows[row + LAST_CORRECTIONS] = corrections;
  }

  /** During the measured time. The longest gap is that since the last call, whether it has closed or not. */
  takeRecent(nowMs: number): { corrections: number; openGapMs: number; longestGapMs: number } {
    let corrections = 0;
    let openGapMs = 0;
    for (let bot = 0; bot < this.#count; bot++) {
      if (!this.hasJoined(bot)) continue;
      corrections += this.#rows[bot * ROW_LENGTH + CORRECTIONS];
      openGapMs = Math.max(openGapMs, this.#openGapMs(bot * ROW_LENGTH, nowMs));
    }
    const longestGapMs = Math.max(this.#recentGapMs, openGapMs);
    this.#recentGapMs = 0;
    return { corrections, openGapMs, longestGapMs };
  }

  /** Once the measured time has ended. */
  countsOfJoined(): BotCounts[] {
    const joined = Array.from({ length: this.#count }, (_, bot) => bot).filter((bot) => this.hasJoined(bot));
    return joined.map((bot) => {
      const rows = this.#rows;
      const row = bot * ROW_LENGTH;
      return {
        isFull: this.isFull(bot),
        states: rows[row + STATES],
        wireBytes: rows[row + WIRE_BYTES],
        maxDatagramBytes: rows[row + MAX_DATAGRAM_BYTES],
        events: rows[row + EVENTS],
        playedInputs: rows[row + PLAYED_INPUTS],
        ticks: rows[row + TICKS],
        missedInputs: rows[row + MISSED_INPUTS],
        corrections: rows[row + CORRECTIONS],
        longestGapMs: this.#longestGapMs(row, this.#time.endMs),
      };
    });
  }

  #longestGapMs(row: number, nowMs: number): number {
    return Math.max(this.#rows[row + LONGEST_CLOSED_GAP_MS], this.#openGapMs(row, nowMs));
  }

  #openGapMs(row: number, nowMs: number): number {
    return nowMs - Math.max(this.#rows[row + LAST_MS], this.#time.startMs);
  }
}
