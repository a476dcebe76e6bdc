import type { CommandOutcome } from '@fraynet/client';
import type { GameLayout } from '@fraynet/schema';
import type { CommandCounts, Samples } from '../report/run-record.ts';
import { BotMeters, MeasuredTime } from './bot-meters.ts';
import { TruePositions } from './true-positions.ts';
import { ViewMeter } from './view-meter.ts';

/** All the meters of a process of bots. */
export class Measurements {
  readonly time = new MeasuredTime(() => this.#clear());
  readonly commands = new CommandTally();
  readonly bots: BotMeters;
  readonly truth: TruePositions;
  readonly views: ViewMeter;

  constructor(layout: GameLayout, count: number, bystanders = 0) {
    this.bots = new BotMeters(count, this.time);
    this.truth = new TruePositions(layout, count, bystanders);
    this.views = new ViewMeter(layout, this.truth, this.time);
  }

  /** Once the measured time has ended. */
  samples(): Samples {
    return { ...this.bots.samples(), ...this.views.samples(), commands: { ...this.commands.counts } };
  }

  #clear(): void {
    this.bots.clear();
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
