// Tells the game's uncaught errors from the framework's. A stack trace cannot: that of a refused connection has
// none of the game's frames, and a rejection may have none at all. So a timer, promise or socket counts as the game's if
// it was made during a call of game code, or in a callback of something that is the game's.
import { createHook, executionAsyncResource } from 'node:async_hooks';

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
