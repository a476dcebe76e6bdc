import type { DisconnectReason } from '@fraynet/transport';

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

export interface CommandCounts {
  sent: number;
  answered: number;
  /** The answers that were a failure, such as `rate-limited`. */
  refused: number;
  unknown: number;
  duplicated: number;
  /** Turned down by the client itself, and not part of `sent`. */
  unsent: number;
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
  };
  readonly eventsPerSecond: { readonly p50: Figure };
  readonly inputHz: { readonly p50: Figure; readonly min: Figure };
  readonly inputToAckMs: Percentiles;
  readonly missedInputRatio: Figure;
  readonly correctionsPerMinute: Figure;
  readonly commands: Readonly<CommandCounts>;
}

/** What the bots' clients have counted. */
export interface SessionTotals {
  duplicateReplies: number;
  resumed: number;
  handoffs: number;
}

export type ReasonCounts = Partial<Record<DisconnectReason, number>>;

/** What became of the bots' sessions over the whole run. */
export interface Attendance {
  readonly count: number;
  readonly fullClients: number;
  readonly connected: number;
  readonly dropped: number;
  readonly failedReasons: Readonly<ReasonCounts>;
  readonly droppedReasons: Readonly<ReasonCounts>;
}

/** docs/load-testing.md says how each field is measured. */
export interface BotReport extends Attendance, Measured {
  readonly resumed: number;
  readonly handoffs: number;
  readonly matched: number;
  /** The load test's own part in the figures. */
  readonly tester: {
    readonly udp: string;
    readonly cpuCores: Figure;
    readonly longestStallMs: Figure;
    readonly drops: Readonly<Record<string, number>>;
  };
}
