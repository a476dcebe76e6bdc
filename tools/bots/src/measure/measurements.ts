import type { GameLayout } from '@fraynet/schema';
import type { Figure, Measured } from '../report.ts';
import { BotMeters, type BotCounts } from './bot-meters.ts';
import { CommandTally } from './command-tally.ts';
import { Histogram } from './histogram.ts';
import type { WaitRecorder } from './input-waits.ts';
import { MeasuredTime } from './measured-time.ts';
import { TickTimes } from './tick-times.ts';
import { TruePositions } from './true-positions.ts';
import { ViewMeter } from './view-meter.ts';

/** All the meters of a run, and the figures that follow from them. */
export class Measurements {
  readonly time = new MeasuredTime(() => this.#clear());
  readonly commands = new CommandTally();
  readonly bots: BotMeters;
  readonly truth: TruePositions;
  readonly tickTimes: TickTimes;
  readonly views: ViewMeter;
  readonly #inputWaitsMs = new Histogram(10);
  readonly #waits: WaitRecorder = {
    record: (waitMs) => {
      if (!this.time.isOver) this.#inputWaitsMs.record(waitMs);
    },
  };

  constructor(layout: GameLayout, count: number) {
    this.bots = new BotMeters(count, this.time, this.#waits);
    this.truth = new TruePositions(layout, count);
    this.tickTimes = new TickTimes(layout.tickMs);
    this.views = new ViewMeter(this.truth, this.tickTimes);
  }

  /** Once the measured time has ended. A bot that was dropped still counts, for the whole of that time. */
  figures(): Measured {
    const { seconds } = this.time;
    const meters = seconds > 0 ? this.bots.countsOfJoined() : [];
    const full = meters.filter(({ isFull }) => isFull);
    const snapshotHz = spreadOf(meters.map(({ states }) => states / seconds));
    const inputHz = spreadOf(meters.map(({ playedInputs }) => playedInputs / seconds));
    const kbitDown = spreadOf(meters.map(({ wireBytes }) => (wireBytes * 8) / 1000 / seconds));
    return {
      seconds,
      snapshotHz: { p50: snapshotHz.p50, min: snapshotHz.min },
      longestGapMs: spreadOf(meters.map(({ longestGapMs }) => longestGapMs)).max,
      kbitDown: { p50: kbitDown.p50, max: kbitDown.max },
      maxDatagramBytes: spreadOf(meters.filter(({ wireBytes }) => wireBytes > 0).map((meter) => meter.maxDatagramBytes))
        .max,
      ...this.views.figures(),
      eventsPerSecond: { p50: spreadOf(full.map(({ events }) => events / seconds)).p50 },
      inputHz: { p50: inputHz.p50, min: inputHz.min },
      inputToAckMs: this.#inputWaitsMs.percentiles(),
      missedInputRatio: ratio(sumOf(meters, 'missedInputs'), sumOf(meters, 'ticks')),
      correctionsPerMinute: ratio(60 * sumOf(full, 'corrections'), full.length * seconds),
      commands: { ...this.commands.counts },
    };
  }

  #clear(): void {
    this.bots.clear();
    this.#inputWaitsMs.clear();
    this.views.clear();
  }
}

function spreadOf(values: readonly number[]): { min: Figure; p50: Figure; max: Figure } {
  const sorted = Float64Array.from(values).sort();
  const at = (index: number): Figure => sorted.at(index) ?? null;
  return { min: at(0), p50: at(Math.ceil(sorted.length / 2) - 1), max: at(-1) };
}

function sumOf(meters: readonly BotCounts[], count: 'ticks' | 'missedInputs' | 'corrections'): number {
  return meters.reduce((sum, meter) => sum + meter[count], 0);
}

function ratio(part: number, whole: number): Figure {
  return whole > 0 ? part / whole : null;
}
