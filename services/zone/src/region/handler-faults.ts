import type { Counters, Log, LogFields } from '@fraynet/platform/ports';
import type { TickState } from './tick-state.ts';

/** Logs what a game's handlers throw. One that throws for each player on each tick gets a line a second. */
export class HandlerFaults {
  readonly #log: Log;
  readonly #counters: Counters;
  readonly #time: TickState;
  readonly #tickHz: number;
  /** By handler, of which a game has a fixed number. */
  readonly #recent = new Map<string, { quietUntilTick: number; unlogged: number }>();

  constructor(log: Log, counters: Counters, time: TickState, tickHz: number) {
    this.#log = log;
    this.#counters = counters;
    this.#time = time;
    this.#tickHz = tickHz;
  }

  /** Calls a handler, and returns whether it came to its end. */
  guard(handler: string, context: LogFields, call: () => unknown): boolean {
    try {
      this.checkSynchronous(handler, context, call());
      return true;
    } catch (error) {
      this.report(handler, context, error);
      return false;
    }
  }

  /** Throws if a handler has returned a promise, and sees to it that the promise's failure does not end the process. */
  checkSynchronous(handler: string, context: LogFields, result: unknown): void {
    if (!(result instanceof Promise)) return;
    result.catch((error: unknown) => this.report(handler, context, error));
    throw new TypeError('a handler must not be async; use a task for asynchronous work');
  }

  report(handler: string, context: LogFields, error: unknown): void {
    this.#counters.add('handler_errors');
    const { tick } = this.#time;
    const recent = this.#recent.get(handler);
    if (recent && tick < recent.quietUntilTick) {
      recent.unlogged++;
      return;
    }
    this.#recent.set(handler, { quietUntilTick: tick + this.#tickHz, unlogged: 0 });
    const repeats = recent?.unlogged ? { unlogged: recent.unlogged } : {};
    this.#log.error({ handler, tick, ...context, ...repeats, err: error }, "a game's handler threw");
  }
}
