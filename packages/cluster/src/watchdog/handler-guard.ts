import type { Counters, Log, LogFields } from '@fraynet/telemetry';
import { Strikes, type Watchdog } from './watchdog.ts';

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
