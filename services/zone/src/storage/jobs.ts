// Work that waits for the store is written as a generator, which reads like an async function with `yield*` for `await`.
// Unlike a promise, a job goes on only when its core is updated. So it runs the same in virtual time, and it stands still
// while a zone does not know whether it still has its regions.

/** Starts something, and has it call `done` once, at any later time. */
type Step<Result = unknown> = (done: (result: Result | Error) => void) => void;

export type Job<Result = void> = Generator<Step, Result, unknown>;

/** Throws the error that `step` gives. */
export function* wait<Result>(step: Step<Result>): Job<Result> {
  return (yield step) as Result;
}

/** Runs a job, and then one of two callbacks, as a promise's `then` does. */
export function* settle<Result>(
  job: Job<Result>,
  onResult: ((result: Result) => void) | undefined,
  onError: (error: unknown) => void,
): Job {
  let result: Result;
  try {
    result = yield* job;
  } catch (error) {
    onError(error);
    return;
  }
  onResult?.(result);
}

/** Does work in as many updates as it has slices, so that ticks and beacons go on meanwhile. */
export function* inSlices<Result>(work: Generator<undefined, Result>): Job<Result> {
  for (;;) {
    const next = work.next();
    if (next.done) return next.value;
    yield* wait((done) => done(undefined));
  }
}

/** Runs a job as a promise, for a tool that has no core to update. */
export async function runJob<Result>(job: Job<Result>): Promise<Result> {
  for (let next = job.next(); ;) {
    if (next.done) return next.value;
    const outcome = await new Promise(next.value);
    next = outcome instanceof Error ? job.throw(outcome) : job.next(outcome);
  }
}

/** A result that many jobs need. The first to ask works it out while the others wait, and after a failure the next does. */
export class Shared<Result extends object> {
  readonly #work: () => Job<Result>;
  #result: Result | undefined;
  #waiting: (() => void)[] | undefined;

  constructor(work: () => Job<Result>) {
    this.#work = work;
  }

  /** The job that calls this must not be cancelled. */
  *get(): Job<Result> {
    while (this.#waiting) yield* wait((done) => this.#waiting?.push(() => done(undefined)));
    if (this.#result) return this.#result;
    const waiting: (() => void)[] = (this.#waiting = []);
    try {
      return (this.#result = yield* this.#work());
    } finally {
      this.#waiting = undefined;
      for (const resume of waiting) resume();
    }
  }
}

export interface RunningJob {
  readonly isOver: boolean;
  /** What it has already asked of the store may still happen. */
  cancel(): void;
}

/** The jobs of one core. */
export class Jobs {
  #due: (() => void)[] = [];

  get hasWork(): boolean {
    return this.#due.length > 0;
  }

  /** Runs a job up to its first wait. The job must catch the errors that it expects. */
  start(job: Job): RunningJob {
    const running = { isOver: false, cancel: (): void => void (running.isOver = true) };
    const resume = (result?: unknown): void => {
      if (running.isOver) return;
      const next = result instanceof Error ? job.throw(result) : job.next(result);
      if (next.done) running.isOver = true;
      else next.value((outcome) => this.#due.push(() => resume(outcome)));
    };
    resume();
    return running;
  }

  /** Resumes each job whose answer has come. */
  run(): void {
    const due = this.#due;
    this.#due = [];
    for (const resume of due) resume();
  }
}

/** Runs at most one job for each key, such as an account, and lets a key rest before its next job. */
export class JobPool<Key> {
  /** When each key's rest ends. A key stays here until it is forgotten. */
  readonly restEndsMs = new Map<Key, number>();
  readonly #core: { readonly nowMs: number; readonly jobs: Jobs };
  readonly #maxJobs: number;
  readonly #running = new Map<Key, RunningJob>();

  constructor(core: { readonly nowMs: number; readonly jobs: Jobs }, maxJobs: number) {
    this.#core = core;
    this.#maxJobs = maxJobs;
  }

  get size(): number {
    return this.#running.size;
  }

  get isFull(): boolean {
    return this.size >= this.#maxJobs;
  }

  isRunning(key: Key): boolean {
    return this.#running.has(key);
  }

  /** Whether the key has no job, and is not resting. */
  isFree(key: Key): boolean {
    return !this.isRunning(key) && this.#core.nowMs >= (this.restEndsMs.get(key) ?? -Infinity);
  }

  start(key: Key, job: Job): void {
    const running = this.#core.jobs.start(this.#run(key, job));
    if (!running.isOver) this.#running.set(key, running);
  }

  rest(key: Key, forMs: number): void {
    this.restEndsMs.set(key, this.#core.nowMs + forMs);
  }

  cancel(key: Key): void {
    this.#running.get(key)?.cancel();
    this.#running.delete(key);
  }

  forget(key: Key): void {
    this.cancel(key);
    this.restEndsMs.delete(key);
  }

  cancelAll(): void {
    for (const key of this.#running.keys()) this.cancel(key);
  }

  *#run(key: Key, job: Job): Job {
    yield* job;
    this.#running.delete(key);
  }
}
