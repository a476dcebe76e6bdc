// What the framework knows of the process that it runs in: where its files are, what it has used, how its heap grows,
// and which of its errors are the game's. It loads nothing but Node's own modules.
import { createHook, executionAsyncResource } from 'node:async_hooks';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';

/** The folder of the checkout or the installed package. It is searched for, as this file's depth differs in the bundle. */
export function packageRoot(): string {
  const start = dirname(fileURLToPath(import.meta.url));
  for (let dir = start; dir !== dirname(dir); dir = dirname(dir)) {
    if (existsSync(join(dir, 'packages', 'udp'))) return dir;
  }
  throw new Error(`${start} is not inside the fraynet package; do not bundle fraynet's server code into your own`);
}

/** The kernel reports times in these units, whatever its own rate. */
const TICKS_PER_SECOND = 100;

/** Positions in /proc/PID/stat, counted from the field after the program's name. */
const FIELD = { state: 0, userTicks: 11, systemTicks: 12, startTicks: 19 } as const;

interface ProcessStat {
  /** It has exited, and only waits to be reaped. */
  readonly ended: boolean;
  /** Since boot. It tells apart two processes that had the same pid. */
  readonly startTicks: number;
  readonly cpuSeconds: number;
  readonly peakRssBytes: number;
}

/** What /proc says of a process. Undefined if the process is gone, or the system has no /proc. */
export function processStat(pid: number): ProcessStat | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const peakRssKib = /^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'latin1'))?.[1] ?? 0;
    return {
      ended: fields[FIELD.state] === 'Z',
      startTicks: Number(fields[FIELD.startTicks]),
      cpuSeconds: (Number(fields[FIELD.userTicks]) + Number(fields[FIELD.systemTicks])) / TICKS_PER_SECOND,
      peakRssBytes: Number(peakRssKib) * 1024,
    };
  } catch {
    return undefined;
  }
}

/** The most that V8 would choose by itself. */
const MOST_GROWTH_PERCENT = 300;
const SMALL_GROWTH_PERCENT = 30;

/**
 * Bus messages are tens of megabytes of short-lived buffers a second, which V8 counts against the limit of the old
 * generation. A service's heap is so small that they would reach that limit several times a second, each time at the
 * cost of a full collection. With more headroom, minor collections free them first.
 */
export function raiseHeapHeadroom(): void {
  setFlagsFromString(`--heap-growing-percent=${MOST_GROWTH_PERCENT}`);
}

/** A command that goes through a whole store has no tick to keep, and would otherwise hold three times its heap in garbage. */
export function lowerHeapHeadroom(): void {
  setFlagsFromString(`--heap-growing-percent=${SMALL_GROWTH_PERCENT}`);
}

// The rest tells the game's uncaught errors from the framework's. A stack trace cannot: that of a refused connection has
// none of the game's frames, and a rejection may have none at all. So a timer, promise or socket counts as the game's if
// it was made during a call of game code, or in a callback of something that is the game's.
const owned = new WeakSet<object>();
let isTracking = false;

/** How many calls of game code are on the stack. The watchdog counts its own here. */
export const gameCalls = { watched: 0, unwatched: 0 };

/** Calls game code that the watchdog does not watch, so that what it starts is the game's. */
export function asGameCode<Result>(call: () => Result): Result {
  gameCalls.unwatched++;
  try {
    return call();
  } finally {
    gameCalls.unwatched--;
  }
}

/**
 * Declares the present callback to be the framework's. Game code can make the framework set a timer or publish a message,
 * so each way into a core calls this, or the core would count as the game's from then on.
 */
export function claimForFramework(): void {
  if (isTracking) owned.delete(executionAsyncResource());
}

/**
 * From now on, an uncaught exception or an unhandled rejection of the game's goes to `onError`, and the process runs on.
 * Any other is left to Node, which ends the process. Call it once, before the game is loaded.
 */
export function catchGameErrors(onError: (error: unknown) => void): void {
  isTracking = true;
  createHook({
    init(_id, _type, _trigger, resource) {
      if (isInGame()) owned.add(resource);
    },
  }).enable();

  // Node tells its monitors first, and then ends the process unless it finds a listener.
  process.on('uncaughtExceptionMonitor', () => {
    if (owned.has(executionAsyncResource())) process.once('uncaughtException', (error) => onError(error));
  });

  // Node reports what a microtask throws only once it has left the task's scope. A rejection keeps its owner.
  const { queueMicrotask } = globalThis;
  globalThis.queueMicrotask = (callback): void => {
    if (isInGame() && typeof callback === 'function') void Promise.resolve().then(() => callback());
    else queueMicrotask(callback);
  };
}

function isInGame(): boolean {
  return gameCalls.watched + gameCalls.unwatched > 0 || owned.has(executionAsyncResource());
}
