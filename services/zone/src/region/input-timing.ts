import type { InputMessage } from '@fraynet/replication';
import type { GameLayout } from '@fraynet/schema';

/** How early a player's inputs arrive, which its client sets its clock by. It is no part of the simulation. */
export class InputTiming {
  /** The newest input of the least early message since the last report, or 0 if none has come; see `PlayerRow`. */
  inputTick = 0;
  slackMs = 0;
  readonly #layout: GameLayout;
  #newestTick = 0;

  constructor(layout: GameLayout) {
    this.#layout = layout;
  }

  /**
   * A message is as early as the oldest input that is news in it. So one that stands in for others, which were lost or
   * overtaken on the way, shows how late those have turned out to be.
   */
  note({ newestTick, count }: InputMessage, nextTick: number, waitedMs: number): void {
    const { tickMs, ticksPerSend } = this.#layout;
    if (newestTick <= this.#newestTick) return;
    const news = Math.min(count, this.#newestTick === 0 ? ticksPerSend : newestTick - this.#newestTick);
    const slackMs = Math.round((newestTick - news + 1 - nextTick) * tickMs + waitedMs);
    this.#newestTick = newestTick;
    if (this.inputTick !== 0 && slackMs >= this.slackMs) return;
    this.inputTick = newestTick;
    this.slackMs = slackMs;
  }
}
