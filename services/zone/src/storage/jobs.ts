/** Starts something, and has it call `done` once, at any later time. */
type Step<Result = unknown> = (done: (result: Result | Error) => void) => void;

/**
 * Work that waits for the store, written as an async function would be. Unlike promises, it goes on only when its
 * core is updated, so it runs the same in virtual time and stands still in a process that is in doubt.
 */
export type Job<Result = void> = Generator<Step, Result, unknown>;

/** Throws the error that `step` gives. */
export function* wait<Result>(step: Step<Result>): Job<Result> {
  return (yield step) as Result;
}

/** Does work in as many updates as it has slices, so that ticks and beacons go on meanwhile. */
export function* inSlices<Result>(work: Generator<undefined, Result>): Job<Result> {
  for (;;) {
    const next = work.next();
    if (next.done) return next.value;
    yield* wait((done) => done(undefined));
  }
}

/** For a tool, which has no core to update. */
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

export class Jobs {
  #due: (() => void)[] = [];

  get hasWork(): boolean {
    return this.#due.length > 0;
  }

  /** Runs it up to its first wait. It must catch the errors that it expects. */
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

  run(): void {
    const due = this.#due;
    this.#due = [];
    for (const resume of due) resume();
  }
}
