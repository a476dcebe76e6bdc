import type { CommandOutcome } from '@fraynet/client';
import type { CommandCounts } from '../report/run-record.ts';

/** What becomes of the commands of the measured time. One with no outcome stays in `sent` alone. */
export class CommandTally {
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
