import type { GameLayout } from '@fraynet/schema';
import { distributionOf, rounded } from '../report/distribution.ts';
import { sums } from '../report/figures.ts';
import type { Distribution, Samples } from '../report/run-record.ts';
import { BotMeters, type BotCounts } from './bot-meters.ts';
import { CommandTally } from './command-tally.ts';
import { Histogram } from './histogram.ts';
import type { WaitRecorder } from './input-waits.ts';
import { MeasuredTime } from './measured-time.ts';
import { TickTimes } from './tick-times.ts';
import { TruePositions } from './true-positions.ts';
import { ViewMeter } from './view-meter.ts';

/** A bot that was in the world for less, and for under half of the measured time, has too few states to give a rate. */
const MIN_RATE_SECONDS = 1;

/** All the meters of a process of bots. */
export class Measurements {
  readonly time = new MeasuredTime(() => this.#clear());
  readonly commands = new CommandTally();
  readonly bots: BotMeters;
  readonly truth: TruePositions;
  readonly tickTimes: TickTimes;
  readonly views: ViewMeter;
  /** The bots that left in the measured time and are not back yet. */
  readonly awaited = new Set<number>();
  readonly #inputWaitsMs = new Histogram(10);
  readonly #rejoinsMs = new Histogram(10);
  #left = 0;
  readonly #waits: WaitRecorder = {
    record: (waitMs) => {
      if (!this.time.isOver) this.#inputWaitsMs.record(waitMs);
    },
  };

  constructor(layout: GameLayout, count: number, bystanders = 0) {
    this.bots = new BotMeters(count, this.time, this.#waits);
    this.truth = new TruePositions(layout, count, bystanders);
    this.tickTimes = new TickTimes(layout.tickMs);
    this.views = new ViewMeter(this.truth, this.tickTimes);
  }

  /** A planned leave. */
  noteLeave(bot: number, nowMs: number): void {
    this.bots.noteLeave(bot, nowMs);
    if (!this.time.isRunning) return;
    this.#left++;
    this.awaited.add(bot);
  }

  /** Call it before the first state of the bot's new session is noted. */
  noteRejoin(bot: number, tick: number, missedInputs: number, pauseMs: number, nowMs: number): void {
    const awayMs = this.bots.noteReturn(bot, nowMs, { tick, missedInputs });
    if (this.awaited.delete(bot)) this.#rejoinsMs.record(awayMs - pauseMs);
  }

  /** From here on the bot is missed, like any other that was dropped. */
  noteFailedRejoin(bot: number, nowMs: number): void {
    this.bots.noteReturn(bot, nowMs);
    this.awaited.delete(bot);
  }

  /** Once the measured time has ended. A bot that was dropped still counts, for the whole of that time. */
  samples(): Samples {
    const { seconds } = this.time;
    const meters = seconds > 0 ? this.bots.countsOfJoined() : [];
    const full = meters.filter(({ isFull }) => isFull);
    const rates = (bots: readonly BotCounts[], read: (bot: BotCounts) => number): Distribution =>
      distributionOf(
        bots
          .filter(({ presentSeconds }) => presentSeconds >= Math.min(MIN_RATE_SECONDS, seconds / 2))
          .map((bot) => read(bot) / bot.presentSeconds),
      );
    const { corrections, presentSeconds } = sums(full, ['corrections', 'presentSeconds']);
    return {
      seconds,
      snapshotHz: rates(meters, ({ states }) => states),
      inputHz: rates(meters, ({ playedInputs }) => playedInputs),
      kbitDown: rates(meters, ({ wireBytes }) => (wireBytes * 8) / 1000),
      longestGapMs: distributionOf(meters.map(({ longestGapMs }) => longestGapMs)),
      maxDatagramBytes: distributionOf(meters.map((bot) => bot.maxDatagramBytes).filter((bytes) => bytes > 0)),
      eventsPerSecond: rates(full, ({ events }) => events),
      ...this.views.samples(),
      inputToAckMs: this.#inputWaitsMs.distribution(),
      rejoinMs: this.#rejoinsMs.distribution(),
      totals: {
        ...sums(meters, ['ticks', 'missedInputs']),
        corrections,
        fullClientSeconds: Math.max(0, rounded(presentSeconds)),
        left: this.#left,
      },
      commands: { ...this.commands.counts },
    };
  }

  #clear(): void {
    this.bots.clear();
    this.#inputWaitsMs.clear();
    this.views.clear();
  }
}
