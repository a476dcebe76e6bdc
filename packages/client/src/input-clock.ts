import type { InputFeedback } from '@fraynet/replication';
import type { GameLayout } from '@fraynet/schema';
import { Timeline } from './timeline.ts';

/** The first guess errs on the early side, since early inputs only wait and late ones are lost. */
const FIRST_GUESS_MS = 60;
/** Long enough that the third-worst report in it is about the worst in a hundred. */
const WINDOW_SECONDS = 10;
const SNAP_BACK_MS = 250;

/**
 * Says which tick the client is at: far enough ahead of the zone that its inputs arrive one tick early, so that the
 * next message can stand in for a lost one. The zone reports how much later a given input could have been. That and
 * when the input was due to be sent give a deadline on the local clock, however old the report is.
 */
export class InputClock {
  readonly #layout: GameLayout;
  readonly #timeline: Timeline;
  /** A ring of pairs: a message's newest tick, and the origin by which it was sent. */
  readonly #sent: number[];

  constructor(layout: GameLayout, historyTicks: number) {
    this.#layout = layout;
    this.#timeline = new Timeline(layout, {
      windowSeconds: WINDOW_SECONDS,
      worst: 'lowest',
      // Once the tick in hand is used up, every input is late, and a slew would take seconds.
      snapAheadMs: layout.tickMs,
      snapBackMs: SNAP_BACK_MS,
    });
    this.#sent = new Array<number>(2 * historyTicks).fill(NaN);
  }

  /** From the first state to arrive. */
  start(stateTick: number, rttMs: number, nowMs: number): void {
    const { tickMs, ticksPerSend } = this.#layout;
    this.#timeline.start(nowMs - (stateTick + ticksPerSend) * tickMs - rttMs - FIRST_GUESS_MS, nowMs);
  }

  advance(nowMs: number): number {
    return this.#timeline.advance(nowMs);
  }

  dueMs(tick: number): number {
    return this.#timeline.originMs + tick * this.#layout.tickMs;
  }

  reachedMs(tick: number): number {
    return this.#timeline.reachedMs(tick);
  }

  noteSent(newestTick: number): void {
    const at = (2 * newestTick) % this.#sent.length;
    this.#sent[at] = newestTick;
    this.#sent[at + 1] = this.#timeline.originMs;
  }

  takeFeedback({ inputTick, slackMs }: Readonly<InputFeedback>): void {
    const at = (2 * inputTick) % this.#sent.length;
    if (inputTick <= 0 || this.#sent[at] !== inputTick) return;
    this.#timeline.observe(this.#sent[at + 1] + slackMs - this.#layout.tickMs);
  }
}
