// What a benchmark asks the probe in each of its processes, and the answers. The release's processes have the release's
// probe, so none of this may change while that is a baseline.
import type { Profiler } from 'node:inspector';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Names the file to which a probe writes a CPU profile. */
export const PROFILE_VARIABLE = 'FRAYNET_BENCH_PROFILE';

export interface MemoryUse {
  /** The heap, and the buffers outside it. */
  readonly liveBytes: number;
  readonly rssBytes: number;
  /** Sockets, timers and requests. */
  readonly handles: number;
}

/** What a process did from `start` to `stop`. */
export interface Usage {
  readonly seconds: number;
  readonly cpuSeconds: number;
  readonly gcPausesMs: readonly number[];
  /** By the role of each service in it. */
  readonly ticksMs: Readonly<Record<string, readonly number[]>>;
  readonly datagramsSent: number;
  readonly bytesSent: number;
}

/** By question. */
export interface ProbeAnswers {
  start: true;
  stop: Usage;
  /** Writes the profile of that time, which stops the process for a moment. */
  saveProfile: true;
  /** Collects its garbage first, which stops it for some tens of milliseconds. */
  holdings: MemoryUse;
}

let collect: (() => void) | undefined;

/** This process's heap and buffers, after a full collection. */
export function liveBytes(): number {
  setFlagsFromString('--expose-gc');
  collect ??= runInNewContext('gc') as () => void;
  // Buffers are freed after the collection that finds them dead, and the next one waits for that.
  collect();
  collect();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** The samples from `startUs` to `endUs`. V8 gives the counts by line for the whole profile alone, so they are left out. */
export function partOf(profile: Profiler.Profile, startUs: number, endUs: number): Profiler.Profile {
  const samples: number[] = [];
  const timeDeltas: number[] = [];
  const hits = new Map<number, number>();
  let atUs = profile.startTime;
  let keptUs = startUs;
  profile.samples?.forEach((node, index) => {
    atUs += profile.timeDeltas?.[index] ?? 0;
    if (atUs < startUs || atUs > endUs) return;
    samples.push(node);
    timeDeltas.push(atUs - keptUs);
    keptUs = atUs;
    hits.set(node, (hits.get(node) ?? 0) + 1);
  });
  const nodes = profile.nodes.map((node) => ({ ...node, hitCount: hits.get(node.id) ?? 0, positionTicks: undefined }));
  return { nodes, startTime: startUs, endTime: Math.min(endUs, profile.endTime), samples, timeDeltas };
}
