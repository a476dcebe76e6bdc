// The main thread's half of the watchdog. The other half, watchdog-thread.mjs, shares a few words of memory with it, and
// reaches it through V8's inspector, which opens no port for this. A termination unwinds the stack as far as the nearest
// evaluation by the inspector, so `run` enters its work through one.
import { AsyncResource, executionAsyncId } from 'node:async_hooks';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { Session, url as debuggerUrl } from 'node:inspector';
import { join } from 'node:path';
import { isMainThread, Worker } from 'node:worker_threads';
import { gameCalls, packageRoot } from '@fraynet/telemetry/adapters';
import type { Watchdog } from './watchdog.ts';

/** A thread cannot load TypeScript, so this file is plain JavaScript, and the package ships it as it is. */
const THREAD_FILE = 'packages/cluster/src/watchdog/watchdog-thread.mjs';

/** The inspector's expressions can reach only what is global. A test's process may load this module more than once. */
const GLOBAL_NAME = `__fraynetWatchdog${randomBytes(4).toString('hex')}`;
const RUN = { expression: `${GLOBAL_NAME}.work()` };

/** The word `call` is 0 between calls. During one it has the call's number above these two flags. */
const OVERDUE = 1;
const DOOMED = 2;
const CALL_STEP = 4;

const HEARTBEAT_MS = 250;
const STACK_FRAMES = 20;
const NO_STACK = '    (no stack could be taken, as happens in an endless recursion)';

/** What the thread is given. Each array is one word of shared memory. */
export interface ThreadData {
  readonly call: Int32Array;
  readonly limitMs: Int32Array;
  /** It changes whenever the event loop is seen to turn. */
  readonly heartbeat: Int32Array;
  /** How long the event loop may stand still before the process is ended, or 0 for ever. */
  readonly stuckMs: Int32Array;
  /** 1 while the process listens for a debugger. */
  readonly isDebuggable: Int32Array;
  readonly flags: { readonly overdue: number; readonly doomed: number };
  /** Evaluated on top of the stuck code, it gives that code's stack. */
  readonly stackExpression: string;
}

class ThreadWatchdog implements Watchdog {
  readonly shared: ThreadData = {
    call: sharedWord(),
    limitMs: sharedWord(),
    heartbeat: sharedWord(),
    stuckMs: sharedWord(),
    isDebuggable: sharedWord(),
    flags: { overdue: OVERDUE, doomed: DOOMED },
    stackExpression: `${GLOBAL_NAME}.stack()`,
  };
  readonly #call = this.shared.call;
  readonly #limitMs = this.shared.limitMs;
  readonly #session = new Session();
  #work: (() => void) | undefined;
  #ending: 'returned' | { readonly error: unknown } | undefined;
  #stack = NO_STACK;
  #lastCall = 0;
  #runSinceMs = 0;

  constructor() {
    this.#session.connect();
    const value = { work: () => this.#doWork(), stack: () => (this.#stack = interruptedStack()) };
    Object.defineProperty(globalThis, GLOBAL_NAME, { value });
    this.#noteDebugger();
    setInterval(() => {
      Atomics.add(this.shared.heartbeat, 0, 1);
      this.#noteDebugger();
    }, HEARTBEAT_MS).unref();
  }

  /** This is read at each write to a component. A plain read is much cheaper, and seeing the flag late does no harm. */
  get isOverdue(): boolean {
    return (this.#call[0] & OVERDUE) !== 0;
  }

  get runMs(): number {
    return performance.now() - this.#runSinceMs;
  }

  run(work: () => void): string | undefined {
    if (this.#work) throw new Error("the watchdog's run was called inside another");
    this.#work = work;
    this.#runSinceMs = performance.now();
    // Terminated code may have been inside an AsyncLocalStorage's `run`. Its store then stays on this scope alone.
    const scope = new AsyncResource('Watchdog', { requireManualDestroy: true });
    scope.runInAsyncScope(() => {
      this.#session.post('Runtime.evaluate', RUN);
      if (executionAsyncId() !== scope.asyncId()) clearAsyncScopes();
    });
    scope.emitDestroy();

    const ending = this.#ending;
    const wasTerminated = (Atomics.exchange(this.#call, 0, 0) & DOOMED) !== 0;
    this.#work = this.#ending = undefined;
    gameCalls.watched = 0;
    if (wasTerminated) return this.#stack;
    if (ending === undefined) throw new Error('the inspector did not run the work of the watchdog');
    if (ending !== 'returned') throw ending.error;
    return undefined;
  }

  enter(limitMs: number): void {
    // Outside `run` a termination would unwind Node's own code too, so such a call is not watched.
    if (this.#work === undefined || gameCalls.watched++ > 0) return;
    this.#limitMs[0] = Math.min(limitMs, 2 ** 31 - 1);
    this.#lastCall = (this.#lastCall % 2 ** 30) + CALL_STEP;
    // The thread changes only a word that is not zero, so this store races with nothing.
    this.#call[0] = this.#lastCall;
  }

  leave(): void {
    if (gameCalls.watched === 0 || --gameCalls.watched > 0) return;
    if (Atomics.compareExchange(this.#call, 0, this.#lastCall, 0) === this.#lastCall) return;
    const overdue = this.#lastCall | OVERDUE;
    if (Atomics.compareExchange(this.#call, 0, overdue, 0) === overdue) return;
    // The thread doomed the call first. The termination is on its way, and must not land in whatever comes next.
    for (;;) Atomics.wait(this.#call, 0, overdue | DOOMED);
  }

  #doWork(): void {
    this.#stack = NO_STACK;
    try {
      this.#work?.();
      this.#ending = 'returned';
    } catch (error) {
      this.#ending = { error };
    }
    while (gameCalls.watched > 0) this.leave();
  }

  #noteDebugger(): void {
    Atomics.store(this.shared.isDebuggable, 0, debuggerUrl() === undefined ? 0 : 1);
  }
}

let started: Promise<ThreadWatchdog> | undefined;

/** The process's one watchdog. Its thread does not keep the process alive. */
export function startWatchdog(): Promise<Watchdog> {
  return (started ??= start());
}

/**
 * From now on, if the event loop stands still for `limitMs`, the process logs the stack and is killed. That is the only
 * way out of an endless loop in a timer or after an `await`, where no signal's listener can run. The time of a watched
 * call does not count until it is past its own limit.
 */
export async function killWhenStuck(limitMs: number): Promise<void> {
  Atomics.store((await (started ??= start())).shared.stuckMs, 0, limitMs);
}

async function start(): Promise<ThreadWatchdog> {
  if (!isMainThread) throw new Error('the watchdog can watch only the main thread; run the service there');
  const watchdog = new ThreadWatchdog();
  // It takes none of the process's loaders or preloaded modules.
  const thread = new Worker(join(packageRoot(), THREAD_FILE), { workerData: watchdog.shared, execArgv: [], env: {} });
  await once(thread, 'message');
  thread.unref();
  return watchdog;
}

function sharedWord(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
}

/** One frame on each line, without the three on top that ask for it: this, its caller, and the inspector's expression. */
function interruptedStack(): string {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = STACK_FRAMES + 3;
  const { stack } = new Error();
  Error.stackTraceLimit = stackTraceLimit;
  return String(stack).split('\n').slice(4).join('\n');
}

/**
 * Code that is terminated inside an AsyncResource's scope never leaves it, and Node aborts when it finds that out. Node
 * clears its stack of scopes only for an uncaught exception, so this has it handle one, which no listener hears.
 */
function clearAsyncScopes(): void {
  if (process.hasUncaughtExceptionCaptureCallback()) return;
  process.setUncaughtExceptionCaptureCallback(() => undefined);
  (process as unknown as { _fatalException(error: Error): void })._fatalException(new Error('terminated'));
  process.setUncaughtExceptionCaptureCallback(null);
}
