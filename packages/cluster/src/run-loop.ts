// Drives a core from real timers and a real bus.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bus } from '@fraynet/bus';
import { claimForFramework } from '@fraynet/telemetry/adapters';

/** setTimeout treats a longer delay as 1 ms. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;
const POLL_MS = 10;

/**
 * Calls `step` with the monotonic time: first once the caller has returned, then at each deadline that it returns, and
 * never before. Waiting I/O runs between any two calls. Returns the function that stops it.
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
    schedule();
  }

  function schedule(): void {
    if (stopped) return;
    const waitMs = deadlineMs - performance.now();
    if (waitMs > 0) timeout = setTimeout(wake, Math.min(Math.ceil(waitMs), MAX_TIMEOUT_MS));
    else setImmediate(wake);
  }

  schedule();
  return () => {
    stopped = true;
    clearTimeout(timeout);
  };
}

/** A core that is driven by bus messages and by the time. */
export interface BusCore {
  /** What to subscribe to. To change that, the core replaces the array. */
  readonly subjects: readonly string[];
  /** When `update` next has work. A message may bring it forward. */
  readonly nextUpdateMs: number;
  receiveBus(bytes: Uint8Array, nowMs: number): void;
  update(nowMs: number): void;
}

export interface RunningCore {
  readonly isStopped: boolean;
  /** Makes any other call into the core, after which it may want to be updated sooner. */
  call(act: (nowMs: number) => void): void;
  stop(): void;
}

/** Feeds a core its messages, and updates it when it asks, after the messages that are waiting. */
export function runOnBus(core: BusCore, bus: Bus, onUpdate?: (tookMs: number) => void): RunningCore {
  const unsubscribes = new Map<string, () => void>();
  let subjects: readonly string[] = [];
  let deadlineMs = -Infinity;
  let stopLoop = runLoop(step);
  const running = { isStopped: false, call, stop };

  function step(nowMs: number): number {
    core.update(nowMs);
    onUpdate?.(performance.now() - nowMs);
    subscribe(core.subjects);
    return (deadlineMs = core.nextUpdateMs);
  }

  function call(act: (nowMs: number) => void): void {
    if (running.isStopped) return;
    claimForFramework();
    act(performance.now());
    subscribe(core.subjects);
    if (core.nextUpdateMs < deadlineMs) hurry();
  }

  function hurry(): void {
    if (running.isStopped) return;
    deadlineMs = -Infinity;
    stopLoop();
    stopLoop = runLoop(step);
  }

  function subscribe(wanted: readonly string[]): void {
    if (wanted === subjects || running.isStopped) return;
    subjects = wanted;
    for (const [subject, unsubscribe] of unsubscribes)
      if (!wanted.includes(subject) && unsubscribes.delete(subject)) unsubscribe();
    for (const subject of new Set(wanted.filter((name) => !unsubscribes.has(name))))
      unsubscribes.set(
        subject,
        bus.subscribe(subject, (bytes) => call((nowMs) => core.receiveBus(bytes, nowMs))),
      );
  }

  function stop(): void {
    subscribe([]);
    running.isStopped = true;
    stopLoop();
  }

  subscribe(core.subjects);
  return running;
}

/** Resolves once `isDone` is true, or after `limitMs`. */
export async function waitUntil(isDone: () => boolean, limitMs = Infinity): Promise<void> {
  for (const endMs = performance.now() + limitMs; !isDone() && performance.now() < endMs;) await sleep(POLL_MS);
}
