import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { SeedResult, SimulatedGame } from '@fraynet/simulation';
import { errorMessage } from '@fraynet/telemetry';
import { packageRoot } from '@fraynet/telemetry/adapters';

/** Nearly all that a run allocates dies young, so a large nursery saves most of the collector's work. */
const YOUNG_HEAP_MB = 96;

/** Threads that run seeds, one at a time each. Only they load the simulator, so servers do not carry it. */
export class SeedPool {
  readonly #threads: Worker[];
  readonly #idle: Worker[];
  readonly #waiting: ((thread: Worker) => void)[] = [];

  constructor(jobs: number, only: SimulatedGame | undefined) {
    const script = join(packageRoot(), 'dist', 'sim-thread.js');
    const options = { workerData: only, resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB } };
    this.#threads = Array.from({ length: jobs }, () => new Worker(script, options));
    this.#idle = [...this.#threads];
  }

  /** Seeds start in the order of the calls. A thread that fails takes no more of them. */
  async run(seed: number): Promise<SeedResult> {
    const thread = this.#idle.pop() ?? (await new Promise<Worker>((resolve) => this.#waiting.push(resolve)));
    thread.postMessage(seed);
    const [result] = (await once(thread, 'message').catch((error: unknown) => {
      throw new Error(`the simulator failed on seed ${seed}: ${errorMessage(error)}`, { cause: error });
    })) as [SeedResult];
    const next = this.#waiting.shift();
    if (next) next(thread);
    else this.#idle.push(thread);
    return result;
  }

  /** The runs that have not finished never settle. */
  async close(): Promise<void> {
    await Promise.all(this.#threads.map((thread) => thread.terminate()));
  }
}
