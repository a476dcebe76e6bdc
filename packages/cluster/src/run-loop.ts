import { claimForFramework } from '@fraynet/telemetry/adapters';

/** setTimeout treats a longer delay as 1 ms. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

/**
 * Calls `step` with the monotonic time: first once the caller has returned, then at each deadline that it returns, and
 * never before. Waiting I/O runs between any two calls. Returns the way to stop.
 */
export function runLoop(step: (nowMs: number) => number): () => void {
  let deadlineMs = -Infinity;
  let stopped = false;
  let timeout: NodeJS.Timeout | undefined;

  function wake(): void {
    if (stopped) return;
    claimForFramework();
    const nowMs = performance.now();
    // A timer can fire early, and is then set again for the rest.
    if (nowMs >= deadlineMs) deadlineMs = step(nowMs);
    if (Number.isNaN(deadlineMs)) throw new RangeError("a loop's step returned NaN as its next deadline");
    sleep();
  }

  function sleep(): void {
    if (stopped) return;
    const waitMs = deadlineMs - performance.now();
    if (waitMs > 0) timeout = setTimeout(wake, Math.min(Math.ceil(waitMs), MAX_TIMEOUT_MS));
    else setImmediate(wake);
  }

  sleep();
  return () => {
    stopped = true;
    clearTimeout(timeout);
  };
}
