import type { Level } from './nemesis.ts';

export interface SeedResult {
  readonly seed: number;
  readonly level: Level;
  /** Empty if every invariant held. */
  readonly violations: readonly string[];
  /** The faults, with their times. */
  readonly story: readonly string[];
  /** Of the traffic and the stored values. */
  readonly digest: string;
  readonly virtualSeconds: number;
  /** What happened how often, by name. */
  readonly counts: Readonly<Record<string, number>>;
}
