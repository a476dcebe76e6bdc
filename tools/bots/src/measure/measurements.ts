import type { CommandOutcome } from '@fraynet/client';
import type { GameLayout } from '@fraynet/schema';
import { Histogram } from '../report/distribution.ts';
import type { CommandCounts, Samples } from '../report/run-record.ts';
import { BotMeters, MeasuredTime, type WaitRecorder } from './bot-meters.ts';
import { TickTimes, TruePositions } from './true-positions.ts';
import { ViewMeter } from './view-meter.ts';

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
    if (this.time.isRunning) this.awaited.add(bot);
  }

  /** Call it before the first state of the bot's new session is noted. */
  noteRejoin(bot: number, tick: number, missedInputs: number, pauseMs: number, nowMs: number): void {
    const awayMs = this.bots.noteReturn(bot, nowMs, { tick, missedInputs });
    if (this.awaited.delete(bot)) this.#rejoinsMs.record(awayMs - pauseMs);
  }

  /** The bot's wait for states counts again, like that of any other that was dropped. */
  noteFailedRejoin(bot: number, nowMs: number): void {
    this.bots.noteReturn(bot, nowMs);
    this.awaited.delete(bot);
  }

  /** Once the measured time has ended. */
  samples(): Samples {
    return {
      seconds: this.time.seconds,
      ...this.bots.samples(),
      ...this.views.samples(),
      inputToAckMs: this.#inputWaitsMs.distribution(),
      rejoinMs: this.#rejoinsMs.distribution(),
      commands: { ...this.commands.counts },
    };
  }

  #clear(): void {
    this.bots.clear();
    this.#inputWaitsMs.clear();
    this.views.clear();
  }
}

/** What becomes of the commands of the measured time. One with no outcome is counted only in `sent`. */
class CommandTally {
  readonly counts: CommandCounts = { sent: 0, answered: 0, refused: 0, unknown: 0, duplicated: 0, unsent: 0 };
  /** The numbers of those with no outcome yet, in order. Each client has a limit on these. */
  readonly #open = new Set<number>();

  get inFlight(): number {
    return this.counts.sent - this.counts.answered - this.counts.unknown;
  }

  /** How many were sent before the oldest that has no outcome. */
  get settled(): number {
    return this.#open.values().next().value ?? this.counts.sent;
  }

  /** Returns the command's number. */
  noteSent(): number {
    this.#open.add(this.counts.sent);
    return this.counts.sent++;
  }

  noteOutcome(number: number, outcome: CommandOutcome): void {
    this.#open.delete(number);
    if (!outcome.ok && outcome.error.reason === 'outcome-unknown') {
      this.counts.unknown++;
      return;
    }
    this.counts.answered++;
    if (!outcome.ok) this.counts.refused++;
  }
}
