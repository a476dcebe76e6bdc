import type { InputFeedback } from '@fraynet/replication';
import type { GameLayout } from '@fraynet/schema';
import { Timelines, type TimelineOptions } from './timelines.ts';

/** The first guess errs on the early side, since early inputs only wait and late ones are lost. */
const FIRST_GUESS_MS = 60;
/** Long enough that the third-worst report in it is about the worst in a hundred. */
const WINDOW_SECONDS = 10;
const RECENT_SECONDS = 3;
const SNAP_BACK_MS = 250;

// A sent message:  | its newest tick | the origin by which it was sent |
const TICK = 0;
const ORIGIN_MS = 1;
const SENT_LENGTH = 2;

/**
 * Says which tick each slot's client is at: far enough ahead of the zone that its inputs arrive one tick early, so that
 * the next message can stand in for a lost one. The zone reports how much later a given input could have been. That and
 * when the input was due to be sent give a deadline on the local clock, however old the report is.
 */
export class InputClocks {
  readonly timelines: Timelines;
  readonly #layout: GameLayout;
  readonly #slots: number;
  readonly #historyTicks: number;
  /** A ring of ticks, each with a message for every slot. */
  readonly #sent: Float64Array;

  /** `historyTicks` is a power of two. */
  constructor(layout: GameLayout, historyTicks: number, slots: number) {
    const options: TimelineOptions = {
      windowSeconds: WINDOW_SECONDS,
      recentSeconds: RECENT_SECONDS,
      worst: 'lowest',
      // Once the tick in hand is used up, every input is late, and a slew would take seconds.
      snapAheadMs: layout.tickMs,
      snapBackMs: SNAP_BACK_MS,
    };
    this.timelines = new Timelines(layout, options, slots);
    this.#layout = layout;
    this.#slots = slots;
    this.#historyTicks = historyTicks;
    this.#sent = new Float64Array(historyTicks * slots * SENT_LENGTH);
  }

  /** The slot's clock then has no time until it is started. */
  clear(slot: number): void {
    this.timelines.start(slot, NaN, NaN);
    for (let tick = 0; tick < this.#historyTicks; tick++) this.#sent[this.#sentAt(slot, tick) + TICK] = 0;
  }

  /** From the first state to arrive. */
  start(slot: number, stateTick: number, rttMs: number, nowMs: number): void {
    const { tickMs, ticksPerSend } = this.#layout;
    this.timelines.start(slot, nowMs - (stateTick + ticksPerSend) * tickMs - rttMs - FIRST_GUESS_MS, nowMs);
  }

  dueMs(slot: number, tick: number): number {
    return this.timelines.originMs(slot) + tick * this.#layout.tickMs;
  }

  noteSent(slot: number, newestTick: number): void {
    const at = this.#sentAt(slot, newestTick);
    this.#sent[at + TICK] = newestTick;
    this.#sent[at + ORIGIN_MS] = this.timelines.originMs(slot);
  }

  takeFeedback(slot: number, { inputTick, slackMs }: Readonly<InputFeedback>, maxBufferMs: number): void {
    const at = this.#sentAt(slot, inputTick);
    if (inputTick <= 0 || this.#sent[at + TICK] !== inputTick) return;
    this.timelines.observe(slot, this.#sent[at + ORIGIN_MS] + slackMs - this.#layout.tickMs, maxBufferMs);
  }

  #sentAt(slot: number, tick: number): number {
    return ((tick & (this.#historyTicks - 1)) * this.#slots + slot) * SENT_LENGTH;
  }
}
