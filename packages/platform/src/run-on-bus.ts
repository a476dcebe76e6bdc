import type { Bus } from './bus/bus.ts';
import { runLoop } from './run-loop.ts';

/** A core that is driven by bus messages and by the time. */
export interface BusCore {
  readonly subjects: readonly string[];
  /** When `update` next has work. A message may bring it forward. */
  readonly nextUpdateMs: number;
  receiveBus(bytes: Uint8Array, nowMs: number): void;
  update(nowMs: number): void;
}

/** Feeds a core its messages, and updates it when it asks, after the messages that are waiting. Returns the way to stop. */
export function runOnBus(core: BusCore, bus: Bus, onUpdate?: (tookMs: number) => void): () => void {
  const step = (nowMs: number): number => {
    core.update(nowMs);
    onUpdate?.(performance.now() - nowMs);
    return core.nextUpdateMs;
  };
  let stopLoop = runLoop(step);
  const unsubscribes = core.subjects.map((subject) =>
    bus.subscribe(subject, (bytes) => {
      const deadlineMs = core.nextUpdateMs;
      core.receiveBus(bytes, performance.now());
      if (core.nextUpdateMs >= deadlineMs) return;
      stopLoop();
      stopLoop = runLoop(step);
    }),
  );
  return () => {
    stopLoop();
    for (const unsubscribe of unsubscribes) unsubscribe();
  };
}
