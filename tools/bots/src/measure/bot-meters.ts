// What reaches each bot during the measured time, and how long its inputs wait.
import { distributionOf, Histogram, rounded } from '../report/distribution.ts';
import { mapValues } from '../report/figures.ts';
import type { Distribution, Samples, Span, ViewSamples } from '../report/run-record.ts';

/** IPv4 and UDP. */
const HEADER_BYTES = 28;
/** A bot that was in the world for less, and for under half of the measured time, has too few states to give a rate. */
const MIN_RATE_SECONDS = 1;

/** Past this many, the oldest input's wait is taken as it stands. A power of two. */
export const MAX_WAITING_INPUTS = 256;

// A bot's row in `BotMeters`:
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

// Its row in `InputWaits` is | settled tick | sent tick |. The inputs between those, and the sent one, are waiting.
const SETTLED_TICK = 0;
const SENT_TICK = 1;
const WAIT_ROW_LENGTH = 2;

/** Summed over the bots. */
type Traffic = Pick<Span, 'states' | 'wireBytes' | 'ticks' | 'missedInputs'>;

interface Recent {
  /** Since the meters were cleared. */
  readonly corrections: number;
  readonly openGapMs: number;
  /** Whether it has closed or not. */
  readonly longestGapMs: number;
}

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

/** Counts what reaches each bot during the measured time. */
export class BotMeters {
  readonly inputs: InputWaits;
  /** The bots that left in the measured time and are not back yet. */
  readonly awaited = new Set<number>();
  readonly #count: number;
  readonly #time: MeasuredTime;
  readonly #rows: Float64Array;
  readonly #full = new Set<number>();
  readonly #inputWaitsMs = new Histogram(10);
  readonly #rejoinsMs = new Histogram(10);
  /** The planned leaves of the measured time. */
  #leaves = 0;
  /** The longest that any bot has closed since `takeRecent`. */
  #recentGapMs = 0;
  /** What the rows added up to at `takeTraffic`, less what `clear` has taken out of them since. */
  #taken: Traffic = { states: 0, wireBytes: 0, ticks: 0, missedInputs: 0 };

  constructor(count: number, time: MeasuredTime) {
    this.inputs = new InputWaits(count, (waitMs) => {
      if (!time.isOver) this.#inputWaitsMs.record(waitMs);
    });
    this.#count = count;
    this.#time = time;
    this.#rows = new Float64Array(count * ROW_LENGTH);
  }

  markFull(bot: number): void {
    this.#full.add(bot);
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
    this.#taken = mapValues(this.#traffic(), (total, name) => this.#taken[name] - total);
    this.#recentGapMs = 0;
    this.#inputWaitsMs.clear();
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

  /** A planned leave. */
  noteLeave(bot: number, nowMs: number): void {
    const row = bot * ROW_LENGTH;
    this.inputs.forget(bot);
    if (this.#time.isRunning) {
      this.#leaves++;
      this.awaited.add(bot);
    }
    if (!this.#time.isOver) this.#closeGap(row, nowMs);
    this.#rows[row + LEFT_MS] = nowMs;
  }

  /** Call it with the first state of the bot's new session, before `noteState`. It chose to stay away for `pauseMs`. */
  noteRejoin(bot: number, tick: number, missedInputs: number, pauseMs: number, nowMs: number): void {
    const rows = this.#rows;
    const row = bot * ROW_LENGTH;
    if (this.awaited.has(bot)) this.#rejoinsMs.record(nowMs - rows[row + LEFT_MS] - pauseMs);
    this.endAbsence(bot, nowMs);
    rows[row + LAST_TICK] = tick;
    rows[row + LAST_MISSED_INPUTS] = missedInputs;
    rows[row + LAST_CORRECTIONS] = 0;
  }

  /** The bot is back, or has failed to join again. Either way, its wait for states counts again. */
  endAbsence(bot: number, nowMs: number): void {
    const rows = this.#rows;
    const row = bot * ROW_LENGTH;
    const untilMs = this.#time.isOver ? this.#time.endMs : nowMs;
    rows[row + CLOSED_ABSENCES_MS] += this.#openAbsenceMs(row, untilMs);
    if (rows[row + LEFT_MS] <= untilMs) rows[row + LAST_MS] = untilMs;
    rows[row + LEFT_MS] = 0;
    this.awaited.delete(bot);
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
    this.#taken = this.#traffic();
    return mapValues(this.#taken, (total, name) => total - before[name]);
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

  /** Once the measured time has ended. A bot that was dropped still counts, for the whole of that time. */
  samples(): Omit<Samples, keyof ViewSamples | 'commands'> {
    const rows = this.#rows;
    const { seconds, endMs } = this.#time;
    const rowsOf = (bots: Iterable<number>): number[] =>
      [...bots].filter((bot) => seconds > 0 && this.hasJoined(bot)).map((bot) => bot * ROW_LENGTH);
    const [joined, full] = [rowsOf(Array(this.#count).keys()), rowsOf(this.#full)];
    // The time from a planned leave to the next state does not count against a bot's rates.
    const presentSeconds = (row: number): number =>
      seconds - (rows[row + CLOSED_ABSENCES_MS] + this.#openAbsenceMs(row, endMs)) / 1000;
    const hasRate = (row: number): boolean => presentSeconds(row) >= Math.min(MIN_RATE_SECONDS, seconds / 2);
    const rates = (some: number[], count: number, unit = 1): Distribution =>
      distributionOf(some.filter(hasRate).map((row) => rows[row + count] / unit / presentSeconds(row)));
    const total = (some: number[], count: number): number => some.reduce((sum, row) => sum + rows[row + count], 0);
    const longestGapMs = (row: number): number =>
      Math.max(rows[row + LONGEST_CLOSED_GAP_MS], this.#openGapMs(row, endMs));
    return {
      seconds,
      snapshotHz: rates(joined, STATES),
      inputHz: rates(joined, PLAYED_INPUTS),
      kbitDown: rates(joined, WIRE_BYTES, 1000 / 8),
      longestGapMs: distributionOf(joined.map(longestGapMs)),
      maxDatagramBytes: distributionOf(
        joined.map((row) => rows[row + MAX_DATAGRAM_BYTES]).filter((bytes) => bytes > 0),
      ),
      eventsPerSecond: rates(full, EVENTS),
      inputToAckMs: this.#inputWaitsMs.distribution(),
      rejoinMs: this.#rejoinsMs.distribution(),
      totals: {
        ticks: total(joined, TICKS),
        missedInputs: total(joined, MISSED_INPUTS),
        corrections: total(full, CORRECTIONS),
        fullClientSeconds: Math.max(0, rounded(full.reduce((sum, row) => sum + presentSeconds(row), 0))),
        left: this.#leaves,
      },
    };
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

/** Times each bot's inputs, from when each is first sent until a state of its tick or a later one arrives. */
export class InputWaits {
  readonly #onWait: (waitMs: number) => void;
  readonly #count: number;
  readonly #rows: Float64Array;
  /** A ring of ticks, each with the time at which every bot sent that input. */
  readonly #sentMs: Float64Array;

  constructor(count: number, onWait: (waitMs: number) => void) {
    this.#onWait = onWait;
    this.#count = count;
    this.#rows = new Float64Array(count * WAIT_ROW_LENGTH);
    this.#sentMs = new Float64Array(MAX_WAITING_INPUTS * count);
  }

  /** The inputs up to `tick` have now been sent. Call it only after a first state. */
  noteSent(bot: number, tick: number, nowMs: number): void {
    const rows = this.#rows;
    const row = bot * WAIT_ROW_LENGTH;
    while (rows[row + SENT_TICK] < tick) {
      if (rows[row + SENT_TICK] - rows[row + SETTLED_TICK] === MAX_WAITING_INPUTS) this.#settleOldest(bot, nowMs);
      this.#sentMs[this.#sentAt(bot, ++rows[row + SENT_TICK])] = nowMs;
    }
  }

  noteState(bot: number, tick: number, nowMs: number): void {
    const rows = this.#rows;
    const row = bot * WAIT_ROW_LENGTH;
    while (rows[row + SETTLED_TICK] < Math.min(tick, rows[row + SENT_TICK])) this.#settleOldest(bot, nowMs);
    // A client sends no input for a tick that the server has passed.
    if (tick > rows[row + SENT_TICK]) rows[row + SETTLED_TICK] = rows[row + SENT_TICK] = tick;
  }

  /** The bot has left, and its last inputs will get no state. */
  forget(bot: number): void {
    this.#rows.fill(0, bot * WAIT_ROW_LENGTH, (bot + 1) * WAIT_ROW_LENGTH);
  }

  #settleOldest(bot: number, nowMs: number): void {
    const tick = ++this.#rows[bot * WAIT_ROW_LENGTH + SETTLED_TICK];
    this.#onWait(nowMs - this.#sentMs[this.#sentAt(bot, tick)]);
  }

  #sentAt(bot: number, tick: number): number {
    return (tick & (MAX_WAITING_INPUTS - 1)) * this.#count + bot;
  }
}
