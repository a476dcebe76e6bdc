import type { Recent } from './measure/bot-meters.ts';
import type { SessionTotals } from './report/report.ts';
import type { CommandCounts } from './report/run-record.ts';
import type { Swarm } from './swarm.ts';

/** How a run stands at one moment of its measured time. Counts are from the start of that time. */
export interface Pulse {
  readonly seconds: number;
  /** Over the whole run. */
  readonly dropped: number;
  readonly resumed: number;
  readonly handoffs: number;
  readonly corrections: number;
  /** The first `settled` of those sent have all had their outcome. */
  readonly commands: Readonly<CommandCounts> & { readonly settled: number };
  /** The age of the oldest of the bots' newest states. */
  readonly openGapMs: number;
  /** These two cover only the time since the last pulse. */
  readonly longestGapMs: number;
  readonly longestStallMs: number;
}

/** `since` are the bots' totals over the measured time so far. */
export function pulseOf(
  swarm: Swarm,
  since: SessionTotals,
  recent: Recent,
  longestStallMs: number,
  nowMs: number,
): Pulse {
  const { time, commands } = swarm.measurements;
  const { corrections, openGapMs, longestGapMs } = recent;
  return {
    seconds: Math.round(nowMs - time.startMs) / 1000,
    dropped: swarm.dropped,
    resumed: since.resumed,
    handoffs: since.handoffs,
    corrections,
    commands: { ...commands.counts, duplicated: since.duplicateReplies, settled: commands.settled },
    openGapMs: Math.ceil(openGapMs),
    longestGapMs: Math.ceil(longestGapMs),
    longestStallMs: Math.ceil(longestStallMs),
  };
}
