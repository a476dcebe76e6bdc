import type { Span } from '../report/run-record.ts';
import { InputWaits, type WaitRecorder } from './input-waits.ts';
import type { MeasuredTime } from './measured-time.ts';

/** IPv4 and UDP. */
const HEADER_BYTES = 28;

// A bot's row:
// | its newest state: when, tick, and the client's totals then | when it left, or 0 | counts, which `clear` sets to 0 |
const LAST_MS = 0;
const LAST_TICK = 1;
const LAST_MISSED_INPUTS = 2;
const LAST_CORRECTIONS = 3;
const LEFT_MS = 4;
const FIRST_COUNT = 5;
const STATES = 5;
const WIRE_BYTES = 6;
const MAX_DATAGRAM_BYTES = 7;
const EVENTS = 8;
const PLAYED_INPUTS = 9;
const TICKS = 10;
const MISSED_INPUTS = 11;
const CORRECTIONS = 12;
const LONGEST_CLOSED_GAP_MS = 13;
const CLOSED_ABSENCES_MS = 14;
const ROW_LENGTH = 15;

/** Summed over the bots. */
export type Traffic = Pick<Span, 'states' | 'wireBytes' | 'ticks' | 'missedInputs'>;

export interface Recent {
  /** Since the meters were cleared. */
  readonly corrections: number;
  readonly openGapMs: number;
  /** Whether it has closed or not. */
  readonly longestGapMs: number;
}

export interface BotCounts {
  readonly isFull: boolean;
  /** The measured time, less that from each planned leave to the next state. */
  readonly presentSeconds: number;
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
  /** What the rows added up to at `takeTraffic`, less what `clear` has taken out of them since. */
  #taken: Traffic = { states: 0, wireBytes: 0, ticks: 0, missedInputs: 0 };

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

  /** From a planned leave until the first state of its next session. */
  isAway(bot: number): boolean {
    return this.#rows[bot * ROW_LENGTH + LEFT_MS] > 0;
  }

  clear(): void {
    const rows = this.#rows;
    this.#taken = difference(this.#taken, this.#traffic());
    this.#recentGapMs = 0;
    for (let row = 0; row < rows.length; row += ROW_LENGTH) rows.fill(0, row + FIRST_COUNT, row + ROW_LENGTH);
  }

  noteDatagram(bot: number, payloadBytes: number): void {
    if (this.#time.isOver) return;
    const rows = this.#rows;
    const row = bot * ROW_LENGTH;
    if (rows[row + LEFT_MS] > 0) return;
    rows[row + WIRE_BYTES] += payloadBytes + HEADER_BYTES;
    if (payloadBytes > rows[row + MAX_DATAGRAM_BYTES]) rows[row + MAX_DATAGRAM_BYTES] = payloadBytes;
  }

  noteInput(bot: number): void {
    if (!this.#time.isOver) this.#rows[bot * ROW_LENGTH + PLAYED_INPUTS]++;
  }

  noteEvent(bot: number): void {
    if (!this.#time.isOver) this.#rows[bot * ROW_LENGTH + EVENTS]++;
  }

  noteLeave(bot: number, nowMs: number): void {
    const row = bot * ROW_LENGTH;
    this.inputs.forget(bot);
    if (!this.#time.isOver) this.#closeGap(row, nowMs);
    this.#rows[row + LEFT_MS] = nowMs;
  }

  /** Ends a bot's absence, and returns its length. `first` is the state that begins its new session, if it got one. */
  noteReturn(bot: number, nowMs: number, first?: { tick: number; missedInputs: number }): number {
    const rows = this.#rows;
    const row = bot * ROW_LENGTH;
    const awayMs = nowMs - rows[row + LEFT_MS];
    const untilMs = this.#time.isOver ? this.#time.endMs : nowMs;
    rows[row + CLOSED_ABSENCES_MS] += this.#openAbsenceMs(row, untilMs);
    if (rows[row + LEFT_MS] <= untilMs) rows[row + LAST_MS] = untilMs;
    rows[row + LEFT_MS] = 0;
    if (first) {
      rows[row + LAST_TICK] = first.tick;
      rows[row + LAST_MISSED_INPUTS] = first.missedInputs;
      rows[row + LAST_CORRECTIONS] = 0;
    }
    return awayMs;
  }

  /** `missedInputs` and `corrections` are the client's totals since it joined. */
  noteState(bot: number, tick: number, missedInputs: number, corrections: number, nowMs: number): void {
    const rows = this.#rows;
    const row = bot * ROW_LENGTH;
    this.inputs.noteState(bot, tick, nowMs);
    if (!this.#time.isOver) {
      rows[row + STATES]++;
      this.#closeGap(row, nowMs);
      rows[row + TICKS] += this.hasJoined(bot) ? tick - rows[row + LAST_TICK] : 0;
      rows[row + MISSED_INPUTS] += missedInputs - rows[row + LAST_MISSED_INPUTS];
      rows[row + CORRECTIONS] += corrections - rows[row + LAST_CORRECTIONS];
    }
    rows[row + LAST_TICK] = tick;
    rows[row + LAST_MISSED_INPUTS] = missedInputs;
    rows[row + LAST_CORRECTIONS] = corrections;
  }

  /** Since the last call. */
  takeTraffic(): Traffic {
    const before = this.#taken;
    return difference((this.#taken = this.#traffic()), before);
  }

  /** Until the measured time ends. The longest gap is that since the last call. */
  takeRecent(nowMs: number): Recent {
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
    const { startMs, endMs } = this.#time;
    const joined = Array.from({ length: this.#count }, (_, bot) => bot).filter((bot) => this.hasJoined(bot));
    return joined.map((bot) => {
      const rows = this.#rows;
      const row = bot * ROW_LENGTH;
      return {
        isFull: this.isFull(bot),
        presentSeconds: (endMs - startMs - rows[row + CLOSED_ABSENCES_MS] - this.#openAbsenceMs(row, endMs)) / 1000,
        states: rows[row + STATES],
        wireBytes: rows[row + WIRE_BYTES],
        maxDatagramBytes: rows[row + MAX_DATAGRAM_BYTES],
        events: rows[row + EVENTS],
        playedInputs: rows[row + PLAYED_INPUTS],
        ticks: rows[row + TICKS],
        missedInputs: rows[row + MISSED_INPUTS],
        corrections: rows[row + CORRECTIONS],
        longestGapMs: this.#longestGapMs(row, endMs),
      };
    });
  }

  #traffic(): Traffic {
    const rows = this.#rows;
    const sum = (count: number): number => {
      let total = 0;
      for (let at = count; at < rows.length; at += ROW_LENGTH) total += rows[at];
      return total;
    };
    return { states: sum(STATES), wireBytes: sum(WIRE_BYTES), ticks: sum(TICKS), missedInputs: sum(MISSED_INPUTS) };
  }

  #closeGap(row: number, nowMs: number): void {
    const rows = this.#rows;
    const gapMs = this.#openGapMs(row, nowMs);
    if (gapMs > this.#recentGapMs) this.#recentGapMs = gapMs;
    if (gapMs > rows[row + LONGEST_CLOSED_GAP_MS]) rows[row + LONGEST_CLOSED_GAP_MS] = gapMs;
    rows[row + LAST_MS] = nowMs;
  }

  #longestGapMs(row: number, nowMs: number): number {
    return Math.max(this.#rows[row + LONGEST_CLOSED_GAP_MS], this.#openGapMs(row, nowMs));
  }

  /** A bot that has not joined yet, or that has left, waits for no state. */
  #openGapMs(row: number, nowMs: number): number {
    const rows = this.#rows;
    if (rows[row + LAST_TICK] === 0 || (rows[row + LEFT_MS] > 0 && rows[row + LEFT_MS] <= nowMs)) return 0;
    return nowMs - Math.max(rows[row + LAST_MS], this.#time.startMs);
  }

  #openAbsenceMs(row: number, untilMs: number): number {
    const leftMs = this.#rows[row + LEFT_MS];
    return leftMs > 0 ? Math.max(0, untilMs - Math.max(leftMs, this.#time.startMs)) : 0;
  }
}

function difference(a: Traffic, b: Traffic): Traffic {
  return {
    states: a.states - b.states,
    wireBytes: a.wireBytes - b.wireBytes,
    ticks: a.ticks - b.ticks,
    missedInputs: a.missedInputs - b.missedInputs,
  };
}
