import type { Attendance, CommandCounts, RunRecord } from './run-record.ts';

/** Null when there was nothing to measure. */
export type Figure = number | null;

export interface Percentiles {
  readonly p50: Figure;
  readonly p99: Figure;
}

/** By rank of true distance. Each group includes those before it. */
export interface ByRank {
  readonly closest16: Percentiles;
  readonly closest100: Percentiles;
  readonly all: Percentiles;
}

/** What the bots saw over the measured time. */
export interface Measured {
  readonly seconds: number;
  readonly snapshotHz: { readonly p50: Figure; readonly min: Figure };
  readonly longestGapMs: Figure;
  readonly kbitDown: { readonly p50: Figure; readonly max: Figure };
  readonly maxDatagramBytes: Figure;
  readonly visible: { readonly p50: Figure };
  readonly updateAgeMs: ByRank;
  readonly positionErrorM: ByRank;
  readonly viewSamples: {
    /** The samples of `updateAgeMs.all`, and those for which the client did not hold the bot. */
    readonly total: number;
    readonly missing: number;
    /** The samples of `positionErrorM.all`, and those left out of it because the true position was unknown. */
    readonly positions: number;
    readonly withoutTruth: number;
    /** How often a client ceased to hold a bot that it should still have seen. */
    readonly despawns: number;
  };
  readonly eventsPerSecond: { readonly p50: Figure };
  readonly inputHz: { readonly p50: Figure; readonly min: Figure };
  readonly inputToAckMs: Percentiles;
  readonly missedInputRatio: Figure;
  readonly correctionsPerMinute: Figure;
  readonly commands: Readonly<CommandCounts>;
  readonly churn: { readonly left: number; readonly rejoined: number; readonly rejoinMs: Percentiles };
}

/** What the bots' clients have counted. */
export interface SessionTotals {
  duplicateReplies: number;
  resumed: number;
  handoffs: number;
  matched: number;
}

export function blankTotals(): SessionTotals {
  return { duplicateReplies: 0, resumed: 0, handoffs: 0, matched: 0 };
}

/** docs/reference/load-testing.md says how each field is measured. */
export interface Figures extends Readonly<Attendance>, Measured {
  readonly resumed: number;
  readonly handoffs: number;
  readonly matched: number;
  /** The load test's own part in the figures. */
  readonly tester: {
    readonly udp: string;
    readonly processes: number;
    /** How many of those could not keep up. */
    readonly bottlenecks: number;
    readonly cpuCores: Figure;
    /** These are of the process that was worst in each. */
    readonly busyRatio: Figure;
    readonly stalledRatio: Figure;
    readonly longestStallMs: Figure;
    readonly drops: Readonly<Record<string, number>>;
  };
}

export interface Verdict {
  /** The threshold, such as `dropped==0`. */
  readonly expect: string;
  readonly actual: Figure;
  readonly passed: boolean;
}

export interface BotReport extends Figures {
  readonly format: number;
  readonly warnings: readonly string[];
  readonly thresholds: readonly Verdict[];
  readonly runs: readonly RunRecord[];
}
