import type { ProcessRecord, RunRecord } from './run-record.ts';

/** A wait this long from one reading of the sockets to the next is a stall. */
export const STALL_MS = 50;
/** Near saturation a thread falls behind at every tick, well before it is never idle. */
const MAX_BUSY_RATIO = 0.9;
/** Past this share of the time, a p99 can consist of the stalls alone. */
const MAX_STALLED_RATIO = 0.01;
/** Of the ticks that its bots played, each of which is about a datagram each way. */
const MAX_LOST_RATIO = 0.001;

/** Each way in which a process of bots failed to keep up, as the rest of a sentence about it. */
export function bottleneckSigns({ effort, samples, drops }: ProcessRecord): string[] {
  if (samples.seconds === 0) return [];
  const share = (seconds: number): string => `${Math.min(100, (100 * seconds) / samples.seconds).toFixed(0)}%`;
  const lost = Object.values(drops).reduce((sum, count) => sum + count, 0);
  const signs: string[] = [];
  if (effort.busySeconds > MAX_BUSY_RATIO * samples.seconds)
    signs.push(`was busy for ${share(effort.busySeconds)} of the time`);
  if (effort.stalledSeconds > MAX_STALLED_RATIO * samples.seconds) {
    const longestMs = effort.longestStallMs.toFixed(0);
    signs.push(`stalled for ${share(effort.stalledSeconds)} of the time (up to ${longestMs} ms at once)`);
  }
  if (lost > MAX_LOST_RATIO * samples.totals.ticks)
    signs.push(`lost ${lost} datagrams (${Object.keys(drops).join(', ')})`);
  return signs;
}

/** One for each run whose bots could not keep up. It describes the process with the most signs of that. */
export function bottleneckWarnings(runs: readonly RunRecord[]): string[] {
  return runs.flatMap(({ host, processes }) => {
    const strained = processes.map(bottleneckSigns).filter((signs) => signs.length > 0);
    const worst = strained.sort((a, b) => b.length - a.length).at(0);
    if (worst === undefined) return [];
    const which =
      processes.length === 1
        ? 'their process'
        : `${strained.length} of ${processes.length} workers fell behind, and one`;
    return (
      `The bots on ${host} were a bottleneck: ${which} ${worst.join(', and ')}. Gaps, ages and missed inputs may ` +
      "be theirs, not the servers'. Give them more cores and --workers, or more machines."
    );
  });
}
