// How a command stops: on a signal, in order, and by force if that takes too long.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { killWhenStuck, waitUntil } from '@fraynet/cluster/adapters';

/** When one step of stopping, such as a drain, takes this long, the process exits without finishing. */
const STOP_TIMEOUT_MS = 45_000;
/** How long an exit waits for reads and writes of files that are under way. */
const FILE_WAIT_MS = 3000;

/**
 * The run of a command, which goes on until SIGINT, SIGTERM or a drain. The command registers what it must undo with
 * `onEnd`, and waits through `pause` or `unlessStopped`. `end` then undoes it all.
 *
 * It listens for the signals only from its first use. Until then there is nothing to undo, and a signal ends the process
 * even if it is stuck, as in a game's module that never finishes loading.
 */
export class Lifetime {
  readonly #controller = new AbortController();
  readonly #asked = once(this.#controller.signal, 'abort').then(() => undefined);
  readonly #undo: (() => Promise<void> | void)[] = [];
  #giveUpTimer: NodeJS.Timeout | undefined;
  #isListening = false;

  constructor() {
    // The first process of a container gets no signal that it does not listen for.
    if (process.pid === 1) this.#listen();
  }

  /** Aborts when the process is asked to stop. */
  get signal(): AbortSignal {
    this.#listen();
    return this.#controller.signal;
  }

  /** Resolves when the process is asked to stop. */
  get stopped(): Promise<undefined> {
    this.#listen();
    return this.#asked;
  }

  /** Asks the process to stop. A repeat changes nothing: under npm, one Ctrl-C can arrive twice. */
  readonly stop = (): void => {
    this.#controller.abort();
    this.#giveUpTimer ??= setTimeout(giveUp, STOP_TIMEOUT_MS).unref();
  };

  /** A process that is stuck cannot handle a signal, so one that runs game code has a thread kill it after `limitMs`. */
  killIfStuck(limitMs = STOP_TIMEOUT_MS): Promise<void> {
    return killWhenStuck(limitMs);
  }

  /** Steps run last to first, and all of them, even if the command fails. */
  onEnd(step: () => Promise<void> | void): void {
    this.#listen();
    this.#undo.push(step);
  }

  /** Resolves to what `start` gives, or to undefined if asked to stop first, as while waiting for NATS. */
  unlessStopped<T>(start: Promise<T>): Promise<T | undefined> {
    return Promise.race([start, this.stopped]);
  }

  /** Waits, and resolves to false instead if asked to stop. */
  pause(ms: number): Promise<boolean> {
    return sleep(ms, true, { signal: this.signal }).catch(() => false);
  }

  /** If steps fail, it throws the first failure, of which the later ones are most likely results. */
  async end(): Promise<void> {
    const failures: unknown[] = [];
    for (let step = this.#undo.pop(); step; step = this.#undo.pop()) {
      this.#giveUpTimer?.refresh();
      try {
        await step();
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  }

  #listen(): void {
    if (!this.#isListening) process.on('SIGINT', this.stop).on('SIGTERM', this.stop);
    this.#isListening = true;
  }
}

/** Node's own exit waits for ever for a file that does not answer, such as a pipe or one on a network disk that is gone. */
export async function exitProcess(code: number): Promise<never> {
  const pending = (): number => process.getActiveResourcesInfo().filter((name) => name.startsWith('FSReq')).length;
  if (pending() > 0) await waitUntil(() => pending() === 0, FILE_WAIT_MS);
  if (pending() === 0) process.exit(code);
  process.stderr.write(`fraynet: a file has not answered for ${FILE_WAIT_MS / 1000} s; killing the process\n`);
  process.kill(process.pid, 'SIGKILL');
  // The first process of a container cannot kill itself.
  process.abort();
}

function giveUp(): void {
  process.stderr.write(`fraynet: still not stopped after ${STOP_TIMEOUT_MS / 1000} s; giving up\n`);
  void exitProcess(1);
}
