import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

/** Real time. A task that its test settles by hand would otherwise stop the clock for good. */
const TASK_PATIENCE_MS = 1000;

/** Moves virtual time a millisecond at a time, and lets promises run in between. */
export class Pacer {
  readonly #step: () => void;
  readonly #tasks: Promise<unknown>[] = [];

  constructor(step: () => void) {
    this.#step = step;
  }

  /** Stops the clock for real work, so that the tick in which its result arrives does not depend on the machine. */
  waitFor<Value>(task: Promise<Value>): Promise<Value> {
    this.#tasks.push(task.catch(() => undefined));
    return task;
  }

  async runWhile(isPending: () => boolean): Promise<void> {
    await this.#settle();
    while (isPending()) {
      this.#step();
      await this.#settle();
    }
  }

  async #settle(): Promise<void> {
    if (this.#tasks.length > 0) {
      const patience = new AbortController();
      const { signal } = patience;
      await Promise.race([Promise.all(this.#tasks.splice(0)), sleep(TASK_PATIENCE_MS, undefined, { signal })]);
      patience.abort();
    }
    await nextTurn();
  }
}
