import { setTimeout as sleep } from 'node:timers/promises';

/** After this long, a process that was asked to stop gives up on doing so in good order. */
const STOP_TIMEOUT_MS = 45_000;

/** The run of a command that goes on until SIGINT or SIGTERM, with what it must undo at the end. */
export class Lifetime {
  /** Aborts when the process is asked to stop. */
  readonly signal: AbortSignal;
  readonly #asked: Promise<undefined>;
  readonly #undo: (() => Promise<void> | void)[] = [];

  constructor() {
    const controller = new AbortController();
    this.signal = controller.signal;
    this.#asked = new Promise((resolve) => {
      // A repeat changes nothing: under npm, one Ctrl-C can arrive twice.
      const ask = (): void => {
        controller.abort();
        resolve(undefined);
        setTimeout(giveUp, STOP_TIMEOUT_MS).unref();
      };
      process.on('SIGINT', ask).on('SIGTERM', ask);
    });
  }

  /** Steps run last to first, and all of them, even if the command fails. */
  onEnd(step: () => Promise<void> | void): void {
    this.#undo.push(step);
  }

  /** Resolves to what `start` gives, or to undefined if asked to stop first, as while waiting for NATS. */
  unlessStopped<T>(start: Promise<T>): Promise<T | undefined> {
    return Promise.race([start, this.#asked]);
  }

  /** Waits, and resolves to false instead if asked to stop. */
  pause(ms: number): Promise<boolean> {
    return sleep(ms, true, { signal: this.signal }).catch(() => false);
  }

  async end(): Promise<void> {
    const step = this.#undo.pop();
    if (step === undefined) return;
    try {
      await step();
    } finally {
      await this.end();
    }
  }
}

function giveUp(): void {
  process.stderr.write(`fraynet: still not stopped after ${STOP_TIMEOUT_MS / 1000} s; giving up\n`);
  process.exit(1);
}
