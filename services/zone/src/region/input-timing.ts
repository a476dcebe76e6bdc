import type { PlayerRow } from '@fraynet/bus';
import type { InputMessage } from '@fraynet/replication';
import type { GameLayout } from '@fraynet/schema';
import { grown } from '@fraynet/world';

// A seat's row:  | input tick | slack | newest tick |
/** The newest input of the least early message since the last report, or 0 if none has come; see `PlayerRow`. */
const INPUT_TICK = 0;
const SLACK_MS = 1;
const NEWEST_TICK = 2;
const ROW_LENGTH = 3;

/** How early each seat's inputs arrive, which its client sets its clock by. It is no part of the simulation. */
export class InputTimings {
  readonly #layout: GameLayout;
  #rows = new Float64Array(0);

  constructor(layout: GameLayout) {
    this.#layout = layout;
  }

  open(seat: number): void {
    const row = seat * ROW_LENGTH;
    this.#rows = grown(this.#rows, row + ROW_LENGTH).fill(0, row, row + ROW_LENGTH);
  }

  /**
   * A message is as early as the oldest input that is news in it. So one that stands in for others, which were lost or
   * overtaken on the way, shows how late those have turned out to be.
   */
  note(seat: number, { newestTick, count }: InputMessage, nextTick: number, waitedMs: number): void {
    const { tickMs, ticksPerSend } = this.#layout;
    const rows = this.#rows;
    const row = seat * ROW_LENGTH;
    const knownTick = rows[row + NEWEST_TICK];
    if (newestTick <= knownTick) return;
    const news = Math.min(count, knownTick === 0 ? ticksPerSend : newestTick - knownTick);
    const slackMs = Math.round((newestTick - news + 1 - nextTick) * tickMs + waitedMs);
    rows[row + NEWEST_TICK] = newestTick;
    if (rows[row + INPUT_TICK] !== 0 && slackMs >= rows[row + SLACK_MS]) return;
    rows[row + INPUT_TICK] = newestTick;
    rows[row + SLACK_MS] = slackMs;
  }

  /** Writes what has been noted since the last report. */
  report(seat: number, out: Pick<PlayerRow, 'inputTick' | 'slackMs'>): void {
    const rows = this.#rows;
    const row = seat * ROW_LENGTH;
    out.inputTick = rows[row + INPUT_TICK];
    out.slackMs = rows[row + SLACK_MS];
    rows[row + INPUT_TICK] = 0;
  }
}
