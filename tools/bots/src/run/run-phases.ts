import { sums } from '../report/figures.ts';
import type { SessionTotals } from '../swarm/bot-client.ts';
import type { Swarm } from '../swarm/swarm.ts';

const WARM_UP_MS = 3000;
/** How long commands in flight, and bots that are joining again, are waited for. Whoever interrupts a run wants it to end. */
const DRAIN_MS = 5000;
const INTERRUPTED_DRAIN_MS = 1000;

const PHASES = ['joining', 'warming', 'measuring', 'draining'] as const;

export interface BotProgress {
  readonly phase: (typeof PHASES)[number];
  readonly count: number;
  readonly inWorld: number;
  readonly failed: number;
  readonly dropped: number;
  readonly commandsInFlight: number;
  /** Of the measured time. */
  readonly elapsedSeconds: number;
}

type PhasedSwarm = Pick<
  Swarm,
  'measurements' | 'count' | 'connected' | 'failed' | 'dropped' | 'totals' | 'admit' | 'churn' | 'stopCommands'
>;

/** Takes a run from joining through warming and measuring to draining, and says when it is over. */
export class RunPhases {
  phase: BotProgress['phase'] = 'joining';
  /** Over the measured time. */
  moves = { resumed: 0, handoffs: 0, matched: 0 };
  readonly #swarm: PhasedSwarm;
  readonly #seconds: number;
  readonly #mayMeasure: () => boolean;
  #phaseEndMs = Infinity;
  #earlier: SessionTotals | undefined;

  /** `mayMeasure` is asked from the end of the warm-up, which goes on until it agrees. */
  constructor(swarm: PhasedSwarm, seconds: number, mayMeasure = (): boolean => true) {
    this.#mayMeasure = mayMeasure;
    this.#swarm = swarm;
    this.#seconds = seconds;
  }

  /** Returns true once the figures are final. */
  update(nowMs: number, isInterrupted: boolean): boolean {
    const swarm = this.#swarm;
    const { time, commands, bots } = swarm.measurements;
    if (this.phase === 'draining') {
      if (commands.inFlight + bots.awaited.size > 0 && nowMs < this.#phaseEndMs) return false;
      commands.counts.duplicated = this.measuredTotals().duplicateReplies;
      return true;
    }
    if (isInterrupted) {
      this.#drain(nowMs, INTERRUPTED_DRAIN_MS);
    } else if (this.phase === 'joining') {
      if (swarm.admit(nowMs)) this.#enter('warming', nowMs + WARM_UP_MS);
    } else if (swarm.connected === swarm.dropped || (this.phase === 'measuring' && nowMs >= this.#phaseEndMs)) {
      this.#drain(nowMs, DRAIN_MS);
    } else if (nowMs >= this.#phaseEndMs && this.#mayMeasure()) {
      this.#earlier = swarm.totals();
      time.start(nowMs);
      this.#enter('measuring', nowMs + 1000 * this.#seconds);
    } else {
      swarm.churn(nowMs);
    }
    return false;
  }

  /** What the bots have counted since the measured time began. */
  measuredTotals(): SessionTotals {
    const now = this.#swarm.totals();
    const since = (total: keyof SessionTotals): number => now[total] - (this.#earlier ?? now)[total];
    const moves = { resumed: since('resumed'), handoffs: since('handoffs') };
    // A bot that has a room by the end counts, whenever it got it.
    return { duplicateReplies: since('duplicateReplies'), ...moves, matched: now.matched };
  }

  progress(nowMs: number): BotProgress {
    const { count, failed, dropped, measurements } = this.#swarm;
    const { time, truth, commands } = measurements;
    const elapsedSeconds = time.isRunning ? (nowMs - time.startMs) / 1000 : time.seconds;
    const bots = { count, inWorld: truth.inWorld, failed, dropped };
    return { phase: this.phase, ...bots, commandsInFlight: commands.inFlight, elapsedSeconds };
  }

  #drain(nowMs: number, forMs: number): void {
    this.#swarm.measurements.time.stop(nowMs);
    const { resumed, handoffs, matched } = this.measuredTotals();
    this.moves = { resumed, handoffs, matched };
    this.#swarm.stopCommands();
    this.#enter('draining', nowMs + forMs);
  }

  #enter(phase: BotProgress['phase'], endMs: number): void {
    this.phase = phase;
    this.#phaseEndMs = endMs;
  }
}

/** Workers together are in the earliest phase that any of them is in. */
export function joinProgress(workers: readonly BotProgress[]): BotProgress {
  const { phase, elapsedSeconds } = workers.reduce((a, b) =>
    PHASES.indexOf(b.phase) < PHASES.indexOf(a.phase) ? b : a,
  );
  return { phase, elapsedSeconds, ...sums(workers, ['count', 'inWorld', 'failed', 'dropped', 'commandsInFlight']) };
}

/** `seconds` is the measured time that was asked for. */
export function progressText(progress: BotProgress, seconds: number): string {
  const { phase, count, inWorld, failed, dropped, commandsInFlight, elapsedSeconds } = progress;
  const parts = [`${inWorld} of ${count} bots in the world`];
  if (failed > 0) parts.push(`${failed} failed`);
  if (dropped > 0) parts.push(`${dropped} dropped`);
  if (phase === 'draining') parts.push(`${commandsInFlight} commands in flight`);
  if (phase === 'measuring')
    parts.push(`${Math.floor(elapsedSeconds)}${Number.isFinite(seconds) ? ` of ${seconds}` : ''} s`);
  return parts.join(', ');
}
