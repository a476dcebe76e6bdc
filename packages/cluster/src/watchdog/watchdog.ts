// What a core needs in order to call a game's code safely. start-watchdog.ts has the watchdog that runs in real time.
import type { Counters, Log, LogFields } from '@fraynet/telemetry';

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
    return this.#setAside.size > 0 && this.#setAside.has(name);
  }
}

export interface GuardPorts {
  readonly watchdog: Watchdog;
  readonly log: Log;
  readonly counters: Counters;
  /** The policy's `handlerLimitMs`, which may change. */
  readonly limitMs: () => number;
}

/**
 * Calls game code that is given nothing of the framework's to change, such as a lobby's hook or a task's `run`, so that
 * there is nothing to undo. To its caller, one that is stopped or set aside has thrown.
 */
export class HandlerGuard {
  readonly strikes: Strikes;
  readonly #ports: GuardPorts;
  /** During `batch`, the handlers that it has stopped. They are not called again in it. */
  #stopped: Set<string> | undefined;
  #name = '';
  #fields: LogFields = {};

  constructor(ports: GuardPorts, strikes = new Strikes()) {
    this.#ports = ports;
    this.strikes = strikes;
    ports.counters.add('handlers_stopped', 0);
  }

  /** `fields` are logged with the name if the handler is stopped. */
  call<Result>(name: string, fields: LogFields, handler: () => Result): Result {
    if (!this.#stopped) return this.batch(() => this.call(name, fields, handler));
    if (this.#stopped.has(name)) throw new Error(`${name} ran for too long, and was stopped`);
    if (this.strikes.isSetAside(name)) throw new Error(`${name} is set aside, since it ran for too long twice`);

    const { watchdog, limitMs } = this.#ports;
    this.#name = name;
    this.#fields = fields;
    watchdog.enter(limitMs());
    try {
      return handler();
    } finally {
      const { isOverdue } = watchdog;
      watchdog.leave();
      // It ended by itself just before it would have been terminated. Its result stands, but the strike counts.
      if (isOverdue) this.#noteStop(undefined);
    }
  }

  /**
   * Runs `work`, which may make many calls, for the price of one `run` of the watchdog. If a call is terminated, `work`
   * begins again, so it must change nothing before it ends.
   */
  batch<Result>(work: () => Result): Result {
    const outcome: Result[] = [];
    this.#stopped = new Set();
    try {
      for (;;) {
        const stack = this.#ports.watchdog.run(() => outcome.push(work()));
        if (stack === undefined) return outcome[0];
        this.#noteStop(stack);
      }
    } finally {
      this.#stopped = undefined;
    }
  }

  #noteStop(stack: string | undefined): void {
    const { log, counters, limitMs } = this.#ports;
    const handler = this.#name;
    const isSetAside = this.strikes.note(handler);
    this.#stopped?.add(handler);
    counters.add('handlers_stopped');
    log.error(
      { handler, ...this.#fields, limitMs: limitMs(), err: stack === undefined ? undefined : { stack } },
      isSetAside ? "a game's handler ran for too long again, and is set aside" : "a game's handler ran for too long",
    );
  }
}
