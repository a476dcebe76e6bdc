import type { SessionTotals } from './report.ts';
import type { Swarm } from './swarm.ts';

const WARM_UP_MS = 3000;
/** How long commands in flight are waited for. Whoever interrupts a run wants it to end. */
const DRAIN_MS = 5000;
const INTERRUPTED_DRAIN_MS = 1000;

export interface BotProgress {
  readonly phase: 'joining' | 'warming' | 'measuring' | 'draining';
  readonly text: string;
}

type Crowd = Pick<
  Swarm,
  'measurements' | 'count' | 'connected' | 'failed' | 'dropped' | 'totals' | 'admit' | 'stopCommands'
>;

/** Takes a run from joining through warming and measuring to draining, and says when it is over. */
export class RunPhases {
  phase: BotProgress['phase'] = 'joining';
  /** Over the measured time. */
  moves = { resumed: 0, handoffs: 0 };
  readonly #swarm: Crowd;
  readonly #seconds: number;
  #phaseEndMs = Infinity;
  #earlier: SessionTotals | undefined;

  constructor(swarm: Crowd, seconds: number) {
    this.#swarm = swarm;
    this.#seconds = seconds;
  }

  /** Returns true once the figures are final. */
  update(nowMs: number, isInterrupted: boolean): boolean {
    const swarm = this.#swarm;
    const { time, commands } = swarm.measurements;
    if (this.phase === 'draining') {
      if (commands.inFlight > 0 && nowMs < this.#phaseEndMs) return false;
      commands.counts.duplicated = this.measuredTotals().duplicateReplies;
      return true;
    }
    if (isInterrupted) {
      this.#drain(nowMs, INTERRUPTED_DRAIN_MS);
    } else if (this.phase === 'joining') {
      if (swarm.admit(nowMs)) this.#enter('warming', nowMs + WARM_UP_MS);
    } else if (swarm.connected === swarm.dropped || (this.phase === 'measuring' && nowMs >= this.#phaseEndMs)) {
      this.#drain(nowMs, DRAIN_MS);
    } else if (nowMs >= this.#phaseEndMs) {
      this.#earlier = swarm.totals();
      time.start(nowMs);
      this.#enter('measuring', nowMs + 1000 * this.#seconds);
    }
    return false;
  }

  /** What the bots have counted since the measured time began. */
  measuredTotals(): SessionTotals {
    const now = this.#swarm.totals();
    const since = (total: keyof SessionTotals): number => now[total] - (this.#earlier ?? now)[total];
    return { duplicateReplies: since('duplicateReplies'), resumed: since('resumed'), handoffs: since('handoffs') };
  }

  progress(nowMs: number): BotProgress {
    const { count, connected, failed, dropped, measurements } = this.#swarm;
    const parts = [`${connected - dropped} of ${count} bots in the world`];
    if (failed > 0) parts.push(`${failed} failed`);
    if (dropped > 0) parts.push(`${dropped} dropped`);
    if (this.phase === 'draining') parts.push(`${measurements.commands.inFlight} commands in flight`);
    if (this.phase === 'measuring') {
      const elapsedSeconds = Math.floor((nowMs - measurements.time.startMs) / 1000);
      parts.push(Number.isFinite(this.#seconds) ? `${elapsedSeconds} of ${this.#seconds} s` : `${elapsedSeconds} s`);
    }
    return { phase: this.phase, text: parts.join(', ') };
  }

  #drain(nowMs: number, forMs: number): void {
    this.#swarm.measurements.time.stop(nowMs);
    const { resumed, handoffs } = this.measuredTotals();
    this.moves = { resumed, handoffs };
    this.#swarm.stopCommands();
    this.#enter('draining', nowMs + forMs);
  }

  #enter(phase: BotProgress['phase'], endMs: number): void {
    this.phase = phase;
    this.#phaseEndMs = endMs;
  }
}
