/**
 * Stops game code that runs for too long, in two stages. At a call's limit `isOverdue` turns true, so that the caller's
 * own methods can throw, which ends most loops. A call that still runs 50 ms later is terminated. Time in which the
 * process was paused, or waited for a CPU, does not count.
 */
export interface Watchdog {
  /**
   * Runs `work`. Returns undefined if it came to its end, and the stack of the stuck code if a call inside it had to be
   * terminated (no catch or finally inside `work` has then run). Exceptions of `work` pass through. Never nested. May
   * cost up to some tens of microseconds.
   */
  run(work: () => void): string | undefined;
  /**
   * Marks the start of one call of game code, inside `run`. It is a store or two to shared memory, as is `leave`. A call
   * inside another counts as part of the outer one.
   */
  enter(limitMs: number): void;
  /** Marks the end of the call, whether it returned or threw. */
  leave(): void;
  /** True from when the present call has passed its limit, until it leaves. */
  readonly isOverdue: boolean;
  /** How long ago the present `run` began, by the plain clock. */
  readonly runMs: number;
}

/** For cores in virtual time, where no call takes any. */
export const NO_WATCHDOG: Watchdog = {
  run(work) {
    work();
    return undefined;
  },
  enter: () => undefined,
  leave: () => undefined,
  isOverdue: false,
  runMs: 0,
};

/** Which handlers have been stopped. One that is stopped twice is set aside. The game's definition bounds the names. */
export class Strikes {
  readonly #stopped = new Set<string>();
  readonly #setAside = new Set<string>();

  /** The handlers that are set aside, in alphabetical order. */
  get names(): string[] {
    return [...this.#setAside].sort();
  }

  /** Notes that a handler was stopped, and says whether it is now set aside. */
  note(name: string): boolean {
    (this.#stopped.has(name) ? this.#setAside : this.#stopped).add(name);
    return this.#setAside.has(name);
  }

  isSetAside(name: string): boolean {
    return this.#setAside.has(name);
  }
}
