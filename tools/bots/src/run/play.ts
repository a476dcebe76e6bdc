// Drives a swarm in real time, and keeps the record of its process.
import { runLoop } from '@fraynet/cluster/adapters';
import { errorMessage, type Log } from '@fraynet/telemetry';
import type { PacketBatch } from '@fraynet/transport';
import type { UdpPath } from '@fraynet/udp';
import { EffortMeter, processUsage, RunTimeline } from '../measure/timeline.ts';
import type { BotNetwork } from '../network/bot-network.ts';
import { rounded } from '../report/distribution.ts';
import { mapValues } from '../report/figures.ts';
import type { CommandCounts, ProcessRecord } from '../report/run-record.ts';
import type { Swarm } from '../swarm/swarm.ts';
import { RunPhases, type BotProgress } from './run-phases.ts';

/** Arrival times are no finer than this, and each wake costs a few system calls. */
const WAKE_MS = 3;
/** How often progress is told, and the timeline added to. */
const STRETCH_MS = 500;
/** A bot that runs at 5 m/s is then at most about a metre from where other workers rank it. */
const EXCHANGE_PLACES_MS = 100;
/** After a stall this long, the event loop gets a turn to read sockets before anything may time out. */
const LONG_STALL_MS = 1000;

export interface PlayOptions {
  /** The measured time. With Infinity, the run lasts until `signal` ends it or no bot is left. */
  readonly seconds: number;
  /** Ends the run early, with a record of the time so far. */
  readonly signal?: AbortSignal;
  /** Asked on every wake after the warm-up, which goes on until it agrees. */
  readonly mayMeasure?: () => boolean;
  /** Called when the phase changes, and twice a second. */
  readonly onProgress?: (progress: BotProgress) => void;
  /** Gets where this worker's bots are, and returns where those of the other workers last were. */
  readonly exchangePlaces?: (own: Float32Array) => Float32Array;
  readonly udp: UdpPath;
  readonly log: Log;
}

/** The bots' status in the measured time, which they log at the debug level. Counts are from the start of that time. */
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

/**
 * Plays until the figures are final, or something is in `thrown`. It returns before the bots leave, since leaving
 * would give each unanswered command an outcome.
 */
export async function play(
  swarm: Swarm,
  network: BotNetwork,
  options: PlayOptions,
  thrown: unknown[],
): Promise<ProcessRecord> {
  const { seconds, signal, mayMeasure, onProgress, exchangePlaces, udp, log } = options;
  const { time, bots, truth, views, commands } = swarm.measurements;
  const phases = new RunPhases(swarm, seconds, mayMeasure);
  const effort = new EffortMeter(processUsage());
  const timeline = new RunTimeline();
  // A gateway would take the time that the swarm leaves its sockets unread for a queue in the network.
  let drainedMs = performance.now();
  const receive = (batch: PacketBatch): void => {
    const nowMs = performance.now();
    swarm.receive(batch, nowMs, (nowMs - drainedMs) | 0);
  };
  let lastMs = drainedMs;
  let exchangedMs = drainedMs;
  let hasWaited = false;
  let startUnixMs: number | undefined;
  /** A stretch lies within one phase. */
  let stretch = { phase: phases.phase, startMs: drainedMs, botMs: 0 };

  function endStretch(nowMs: number): void {
    const { phase, startMs, botMs } = stretch;
    stretch = { phase: phases.phase, startMs: nowMs, botMs: 0 };
    if (time.isRunning) startUnixMs ??= Date.now();
    onProgress?.(phases.progress(nowMs));
    if (phase === 'draining') return;
    const isMeasured = phase === 'measuring';
    const { cpuSeconds, busySeconds, longestStallMs } = effort.take(processUsage(), isMeasured);
    const recent = bots.takeRecent(nowMs);
    const lengths = { seconds: Math.round(nowMs - startMs) / 1000, botSeconds: Math.round(botMs) / 1000 };
    const longestGapMs = rounded(recent.longestGapMs);
    timeline.add(
      { ...lengths, ...bots.takeTraffic(), cpuSeconds, busySeconds, longestGapMs, longestStallMs },
      isMeasured,
    );
    if (!isMeasured && !time.isRunning) return;
    const { resumed, handoffs, duplicateReplies } = phases.measuredTotals();
    const pulse: Pulse = {
      seconds: Math.round(nowMs - time.startMs) / 1000,
      dropped: swarm.dropped,
      resumed,
      handoffs,
      commands: { ...commands.counts, duplicated: duplicateReplies, settled: commands.settled },
      ...mapValues({ ...recent, longestStallMs: isMeasured ? longestStallMs : 0 }, Math.ceil),
    };
    log.debug({ pulse }, 'how the bots are');
  }

  onProgress?.(phases.progress(lastMs));
  await repeat(() => {
    const drainingMs = performance.now();
    network.drain(receive);
    drainedMs = drainingMs;
    const nowMs = performance.now();
    effort.noteWait(nowMs - lastMs);
    stretch.botMs += truth.inWorld * (nowMs - lastMs);
    hasWaited = !hasWaited && nowMs - lastMs > LONG_STALL_MS;
    lastMs = nowMs;
    if (hasWaited) return 'idle';

    const isOver = phases.update(nowMs, signal?.aborted ?? false);
    if (phases.phase !== stretch.phase || nowMs - stretch.startMs >= STRETCH_MS) endStretch(nowMs);
    if (exchangePlaces && nowMs - exchangedMs >= EXCHANGE_PLACES_MS) {
      exchangedMs = nowMs;
      truth.putBystanders(exchangePlaces(truth.ownPlaces()));
    }
    views.update(nowMs);
    const isBusy = swarm.update(nowMs);
    network.flush();
    if (thrown.length > 0) throw thrown[0];
    if (isOver) return 'done';
    return isBusy ? 'busy' : 'idle';
  });

  return {
    startUnixMs: startUnixMs ?? Date.now(),
    udp: udp.name,
    drops: Object.fromEntries(network.counters.drops),
    attendance: swarm.attendance(),
    moves: phases.moves,
    effort: effort.measured,
    samples: swarm.measurements.samples(),
    timeline: timeline.record(),
  };
}

/** Calls `step` every few milliseconds, or at once if it is busy, until it is done or throws. */
export function repeat(step: () => 'idle' | 'busy' | 'done'): Promise<void> {
  return new Promise((resolve, reject) => {
    const stop = runLoop((startMs) => {
      try {
        const state = step();
        if (state !== 'done') return state === 'busy' ? startMs : startMs + WAKE_MS;
        resolve();
      } catch (error) {
        reject(error instanceof Error ? error : new Error(errorMessage(error)));
      }
      stop();
      return Infinity;
    });
  });
}
