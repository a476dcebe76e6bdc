// What a feature's benchmark is, and how its trials become one cost.
import { median } from '../harness/figures.ts';

/** Does some work, and gives its cost for each unit. */
export type Trial = () => number | Promise<number>;

/** Runs a trial as often as it sees fit, and gives the cost to report. */
export type Repeat = (trial: Trial) => Promise<number>;

export interface Feature {
  /** The usual size, and what that counts. */
  readonly size: readonly [count: number, of: string];
  /** What a cost is counted in, and for. */
  readonly unit: string;
  /** Sets the feature up at a size, and hands its trial to `repeat`. It throws if the work does not get done. */
  measure(size: number, repeat: Repeat): Promise<number>;
}

const MIN_TRIALS = 6;

/** The first half of the trials only let V8 compile the code. */
export function repeatFor(seconds: number): Repeat {
  return async (trial) => {
    const costs: number[] = [];
    const endMs = performance.now() + 1000 * seconds;
    while (costs.length < MIN_TRIALS || performance.now() < endMs) costs.push(await trial());
    return median(costs.slice(costs.length >> 1));
  };
}

/** This process's CPU time so far, which other processes disturb less than they do the clock. */
export function cpuUs(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

export function cpuUsOf(work: () => unknown): number {
  const beforeUs = cpuUs();
  work();
  return cpuUs() - beforeUs;
}
