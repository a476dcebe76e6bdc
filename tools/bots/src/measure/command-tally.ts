import type { CommandOutcome } from '@fraynet/client';
import type { CommandCounts } from '../report.ts';

/** What becomes of the commands of the measured time. One with no outcome stays in `sent` alone. */
export class CommandTally {
  readonly counts: CommandCounts = { sent: 0, answered: 0, refused: 0, unknown: 0, duplicated: 0, unsent: 0 };

  get inFlight(): number {
    return this.counts.sent - this.counts.answered - this.counts.unknown;
  }

  noteOutcome(outcome: CommandOutcome): void {
    if (!outcome.ok && outcome.error.reason === 'outcome-unknown') {
      this.counts.unknown++;
      return;
    }
    this.counts.answered++;
    if (!outcome.ok) this.counts.refused++;
  }
}
