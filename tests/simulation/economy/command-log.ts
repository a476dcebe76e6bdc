import type { CommandError } from '@fraynet/client';
import { hasRun } from './market-game.ts';

export interface SentCommand {
  readonly number: number;
  readonly name: string;
  /** Undefined while it waits for one. */
  outcome?: 'answered' | CommandError['reason'];
  outcomeMs: number;
  /** A power cut may have undone it, whatever its outcome says. */
  isExcused: boolean;
}

/** What one trader has been told about each of its commands, over all its logins. */
export class CommandLog {
  readonly sent: SentCommand[] = [];

  add(name: string): SentCommand {
    const command = { number: this.sent.length + 1, name, outcomeMs: Infinity, isExcused: false };
    this.sent.push(command);
    return command;
  }

  count(outcome: SentCommand['outcome']): number {
    return this.sent.filter((command) => command.outcome === outcome).length;
  }

  /** The store has lost its writes from then on. A command that was answered before that still has to stand. */
  excuseSince(sinceMs: number): void {
    for (const command of this.sent) command.isExcused ||= command.outcomeMs >= sinceMs;
  }

  /** Compares the outcomes with the trader's `history.commands`, which says what has run. */
  faultsAgainst(history: readonly number[]): string[] {
    return this.sent.flatMap(({ number, name, outcome, isExcused }) => {
      const what = `command ${number} (${name})`;
      if (outcome === undefined) return `${what} hangs`;
      if (outcome === 'outcome-unknown' || isExcused) return [];
      if (hasRun(history, number))
        return outcome === 'answered' ? [] : `${what} ended as ${outcome}, and yet it stands`;
      return outcome === 'answered' ? `${what} was answered, and does not stand` : [];
    });
  }
}
