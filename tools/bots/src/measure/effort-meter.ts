import { STALL_MS } from '../report/bottleneck.ts';
import { rounded } from '../report/distribution.ts';
import type { Effort } from '../report/run-record.ts';

/** What the process has used since it started. */
export type Usage = Pick<Effort, 'cpuSeconds' | 'busySeconds'>;

export function processUsage(): Usage {
  const { user, system } = process.cpuUsage();
  return { cpuSeconds: (user + system) / 1e6, busySeconds: performance.eventLoopUtilization().active / 1000 };
}

/** How hard the bots' own process works, stretch by stretch. */
export class EffortMeter {
  /** Over the stretches of the measured time. */
  readonly measured: Effort = { cpuSeconds: 0, busySeconds: 0, stalledSeconds: 0, longestStallMs: 0 };
  #usage: Usage;
  #stalledMs = 0;
  #longestStallMs = 0;

  constructor(usage: Usage) {
    this.#usage = usage;
  }

  /** Takes the time from one reading of the sockets to the next. */
  noteWait(waitMs: number): void {
    if (waitMs > STALL_MS) this.#stalledMs += waitMs;
    if (waitMs > this.#longestStallMs) this.#longestStallMs = waitMs;
  }

  /** Ends a stretch, and returns its effort. */
  take(usage: Usage, isMeasured: boolean): Effort {
    const effort = {
      cpuSeconds: rounded(usage.cpuSeconds - this.#usage.cpuSeconds),
      busySeconds: Math.max(0, rounded(usage.busySeconds - this.#usage.busySeconds)),
      stalledSeconds: rounded(this.#stalledMs / 1000),
      longestStallMs: rounded(this.#longestStallMs),
    };
    this.#usage = usage;
    this.#stalledMs = this.#longestStallMs = 0;
    if (isMeasured) {
      const { measured } = this;
      for (const name of ['cpuSeconds', 'busySeconds', 'stalledSeconds'] as const)
        measured[name] = rounded(measured[name] + effort[name]);
      measured.longestStallMs = Math.max(measured.longestStallMs, effort.longestStallMs);
    }
    return effort;
  }
}
