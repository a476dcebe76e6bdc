import { setTimeout as sleep } from 'node:timers/promises';

/** When one step of stopping, such as a drain, takes this long, the process gives up on good order. */
const STOP_TIMEOUT_MS = 45_000;

/** The run of a command that goes on until SIGINT, SIGTERM or a drain, with what it must undo at the end. */
export class Lifetime {
  /** Aborts when the process is asked to stop. */
  readonly signal: AbortSignal;
  readonly #controller = new AbortController();
  readonly #asked: Promise<undefined>;
  readonly #undo: (() => Promise<void> | void)[] = [];
  #giveUpTimer: NodeJS.Timeout | undefined;

  constructor() {
    this.signal = this.#controller.signal;
    this.#asked = new Promise((resolve) => this.signal.addEventListener('abort', () => resolve(undefined)));
    process.on('SIGINT', this.stop).on('SIGTERM', this.stop);
  }

  /** Asks the process to stop. A repeat changes nothing: under npm, one Ctrl-C can arrive twice. */
  readonly stop = (): void => {
    this.#controller.abort();
    this.#giveUpTimer ??= setTimeout(giveUp, STOP_TIMEOUT_MS).unref();
  };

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
    this.#giveUpTimer?.refresh();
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
