// What a benchmark and the probe in each of its processes say to each other.

/** Names the file to which a probe writes a CPU profile. */
export const PROFILE_VARIABLE = 'FRAYNET_BENCH_PROFILE';

export interface Holdings {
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
  holdings: Holdings;
}
