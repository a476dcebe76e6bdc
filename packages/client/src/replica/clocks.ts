// A client's two clocks: one says which tick to give an input for, and a plain timeline says which moment to draw.
import type { InputFeedback } from '@fraynet/replication';
import type { GameLayout } from '@fraynet/schema';

/** The most that a clock runs fast or slow while it closes a gap, which players do not notice. */
const MAX_SLEW = 0.05;
/** The worst two samples in the window are taken for accidents. */
const WORST_KEPT = 3;

// A slot's row:  | origin | the origin that it slews toward | when it last slewed | samples taken |
//                | the best sample of this half second | that of the last | the worst that it allows for |
const ORIGIN_MS = 0;
const TARGET_MS = 1;
const ADVANCED_MS = 2;
/** The count goes back by one window when it reaches two, so it never overflows. */
const COUNT = 3;
const BEST = 4;
const LAST_BEST = 5;
const WORST_MS = 6;
const ROW_LENGTH = 7;

export interface TimelineOptions {
  readonly windowSeconds: number;
  /** It never allows for worse than the worst of this time, so that one bad moment is soon forgotten. */
  readonly recentSeconds?: number;
  /** Which samples it must allow for: the lowest, as with deadlines, or the highest, as with arrivals. */
  readonly worst: 'lowest' | 'highest';
  /** It jumps rather than slews when it has to gain more than this, or to lose more than the second. */
  readonly snapAheadMs: number;
  readonly snapBackMs: number;
  /** Returns the origin to slew toward after a sample. The default is the worst that it allows for. */
  readonly aim?: (worstMs: number, bestMs: number, targetMs: number, sampleMs: number, tickMs: number) => number;
}

/**
 * For each slot, maps the local clock to ticks. A timeline's origin, the local time of tick 0, follows the worst of its
 * recent samples.
 */
export class Timelines {
  readonly #tickMs: number;
  readonly #options: TimelineOptions;
  readonly #rows: Float64Array;
  readonly #window: number;
  readonly #recent: number;
  /** A ring for each slot, with the sign that makes the worst the lowest. */
  readonly #samples: Float64Array;
  readonly #sign: number;
  readonly #halfSecond: number;

  constructor(layout: GameLayout, options: TimelineOptions, slots: number) {
    this.#tickMs = layout.tickMs;
    this.#options = options;
    this.#rows = new Float64Array(slots * ROW_LENGTH);
    this.#window = Math.floor(options.windowSeconds * layout.sendHz);
    this.#recent = Math.floor((options.recentSeconds ?? options.windowSeconds) * layout.sendHz);
    this.#samples = new Float64Array(slots * this.#window);
    this.#halfSecond = Math.ceil(layout.sendHz / 2);
    this.#sign = options.worst === 'lowest' ? 1 : -1;
  }

  /** Sets a first guess, to hold until there are samples. */
  start(slot: number, originMs: number, nowMs: number): void {
    const row = slot * ROW_LENGTH;
    this.#rows[row + ORIGIN_MS] = this.#rows[row + TARGET_MS] = this.#rows[row + WORST_MS] = originMs;
    this.#rows[row + ADVANCED_MS] = nowMs;
    this.#rows[row + COUNT] = 0;
    this.#rows[row + BEST] = this.#rows[row + LAST_BEST] = -Infinity;
    this.#samples.fill(Infinity, slot * this.#window, (slot + 1) * this.#window);
  }

  originMs(slot: number): number {
    return this.#rows[slot * ROW_LENGTH + ORIGIN_MS];
  }

  /** A sample that is over `spreadMs` worse than the best of the last second counts as only that much worse. */
  observe(slot: number, originMs: number, spreadMs = Infinity): void {
    const rows = this.#rows;
    const row = slot * ROW_LENGTH;
    const sign = this.#sign;
    const at = slot * this.#window + ((rows[row + COUNT] | 0) % this.#window);
    if ((rows[row + COUNT] | 0) % this.#halfSecond === 0) {
      rows[row + LAST_BEST] = rows[row + BEST];
      rows[row + BEST] = -Infinity;
    }
    rows[row + BEST] = Math.max(rows[row + BEST], sign * originMs);
    const best = Math.max(rows[row + BEST], rows[row + LAST_BEST]);
    const sample = Math.max(sign * originMs, best - spreadMs);
    const isAmongWorst = Math.min(this.#samples[at], sample) <= sign * rows[row + WORST_MS];
    const count = rows[row + COUNT] + 1;
    this.#samples[at] = sample;
    rows[row + COUNT] = count < 2 * this.#window ? count : this.#window;
    // Mostly neither the sample that comes nor the one that goes is among the worst, and those need not be sought.
    const isReview = this.#recent < this.#window && count % this.#halfSecond === 0;
    if (count <= 2 * WORST_KEPT || isAmongWorst || isReview) this.#findWorst(slot);
    const worstMs = rows[row + WORST_MS];
    rows[row + TARGET_MS] =
      this.#options.aim?.(worstMs, sign * best, rows[row + TARGET_MS], sign * sample, this.#tickMs) ?? worstMs;
  }

  /** When `tick` is reached. While the clock is being slowed, that is later than its origin says. */
  reachedMs(slot: number, tick: number): number {
    const rows = this.#rows;
    const row = slot * ROW_LENGTH;
    const dueMs = rows[row + ORIGIN_MS] + tick * this.#tickMs;
    const slewMs = ((dueMs - rows[row + ADVANCED_MS]) * MAX_SLEW) / (1 - MAX_SLEW);
    return dueMs + Math.max(0, Math.min(rows[row + TARGET_MS] - rows[row + ORIGIN_MS], slewMs));
  }

  /** Slews toward the target for the time since the last call, and returns the tick, with its fraction. */
  advance(slot: number, nowMs: number): number {
    const { snapAheadMs, snapBackMs } = this.#options;
    const rows = this.#rows;
    const row = slot * ROW_LENGTH;
    const gapMs = rows[row + TARGET_MS] - rows[row + ORIGIN_MS];
    const slewMs = Math.max(0, nowMs - rows[row + ADVANCED_MS]) * MAX_SLEW;
    rows[row + ADVANCED_MS] = Math.max(rows[row + ADVANCED_MS], nowMs);
    rows[row + ORIGIN_MS] +=
      gapMs < -snapAheadMs || gapMs > snapBackMs ? gapMs : Math.min(Math.max(gapMs, -slewMs), slewMs);
    return (nowMs - rows[row + ORIGIN_MS]) / this.#tickMs;
  }

  #findWorst(slot: number): void {
    const samples = this.#samples;
    const row = slot * ROW_LENGTH;
    const count = Math.min(this.#rows[row + COUNT] | 0, this.#window);
    let first = Infinity;
    let second = Infinity;
    let third = Infinity;
    for (let at = slot * this.#window, end = at + count; at < end; at++) {
      const sample = samples[at];
      if (sample >= third) continue;
      third = Math.max(second, sample);
      second = Math.max(first, Math.min(second, sample));
      first = Math.min(first, sample);
    }
    const allowed = count >= 2 * WORST_KEPT ? third : count >= WORST_KEPT ? second : first;
    this.#rows[row + WORST_MS] =
      this.#sign * (count > this.#recent ? Math.max(allowed, this.#recentWorst(slot)) : allowed);
  }

  #recentWorst(slot: number): number {
    const end = this.#rows[slot * ROW_LENGTH + COUNT] | 0;
    let worst = Infinity;
    for (let i = end - this.#recent; i < end; i++)
      worst = Math.min(worst, this.#samples[slot * this.#window + (i % this.#window)]);
    return worst;
  }
}

/** The first guess errs on the early side, since early inputs only wait and late ones are lost. */
const FIRST_GUESS_MS = 60;
/** The window is long enough that the third-worst report in it is about the worst in a hundred. */
const INPUT_CLOCK = { windowSeconds: 10, recentSeconds: 3, worst: 'lowest', snapBackMs: 250 } as const;
/** This share of inputs may come less than a tick early, but by no more than the second figure. */
const TARDY_SHARE = 0.05;
const MAX_TARDY_TICKS = 2 / 3;
/** On a link whose best and worst samples are this far apart, worse ones are likely too, so no input may be tardy. */
const ROUGH_TICKS = 2;
/** How far a tardy input moves the clock ahead. Each other input gives a little of that back. */
const STEP_TICKS = 1 / 6;

/** The steps balance where the tardy inputs have their share. Frequent loss exceeds that, and so gets the whole tick. */
function aimInputs(worstMs: number, bestMs: number, targetMs: number, sampleMs: number, tickMs: number): number {
  const stepMs = STEP_TICKS * tickMs * (sampleMs < targetMs ? TARDY_SHARE - 1 : TARDY_SHARE);
  const leewayMs = Math.min(MAX_TARDY_TICKS * tickMs, ROUGH_TICKS * tickMs - (bestMs - worstMs));
  return Math.max(Math.min(targetMs + stepMs, worstMs + leewayMs), worstMs);
}

// A sent message:  | its newest tick | the origin by which it was sent |
const TICK = 0;
const SENT_ORIGIN_MS = 1;
const SENT_LENGTH = 2;

/**
 * Says which tick each slot's client is at: far enough ahead of the zone that its inputs arrive one tick early, so that
 * the next message can stand in for a lost one. Rare delays may use up part of that tick, and so add less to the wait
 * of every input. The zone reports how much later a given input could have been. That and when the input was due to be
 * sent give a deadline on the local clock, however old the report is.
 */
export class InputClocks extends Timelines {
  readonly #layout: GameLayout;
  readonly #slots: number;
  readonly #historyTicks: number;
  /** A ring of ticks, each with a message for every slot. */
  readonly #sent: Float64Array;

  /** `historyTicks` is a power of two. */
  constructor(layout: GameLayout, historyTicks: number, slots: number) {
    // Once inputs are more than a tick late, all of them miss their ticks, and slewing would take seconds.
    super(layout, { ...INPUT_CLOCK, snapAheadMs: layout.tickMs, aim: aimInputs }, slots);
    this.#layout = layout;
    this.#slots = slots;
    this.#historyTicks = historyTicks;
    this.#sent = new Float64Array(historyTicks * slots * SENT_LENGTH);
  }

  /** The slot's clock then has no time until it is started. */
  clear(slot: number): void {
    this.start(slot, NaN, NaN);
    for (let tick = 0; tick < this.#historyTicks; tick++) this.#sent[this.#sentAt(slot, tick) + TICK] = 0;
  }

  /** Makes a first guess from a state that has just arrived. */
  startFromState(slot: number, stateTick: number, rttMs: number, nowMs: number): void {
    const { tickMs, ticksPerSend } = this.#layout;
    this.start(slot, nowMs - (stateTick + ticksPerSend) * tickMs - rttMs - FIRST_GUESS_MS, nowMs);
  }

  dueMs(slot: number, tick: number): number {
    return this.originMs(slot) + tick * this.#layout.tickMs;
  }

  noteSent(slot: number, newestTick: number): void {
    const at = this.#sentAt(slot, newestTick);
    this.#sent[at + TICK] = newestTick;
    this.#sent[at + SENT_ORIGIN_MS] = this.originMs(slot);
  }

  takeFeedback(slot: number, { inputTick, slackMs }: Readonly<InputFeedback>, maxBufferMs: number): void {
    const at = this.#sentAt(slot, inputTick);
    if (inputTick <= 0 || this.#sent[at + TICK] !== inputTick) return;
    this.observe(slot, this.#sent[at + SENT_ORIGIN_MS] + slackMs - this.#layout.tickMs, maxBufferMs);
  }

  #sentAt(slot: number, tick: number): number {
    return ((tick & (this.#historyTicks - 1)) * this.#slots + slot) * SENT_LENGTH;
  }
}
