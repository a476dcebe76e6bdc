import { RecentMax } from '@fraynet/transport';

const WINDOW_MS = 2000;

/** The cluster's timeline in ms, by the promptest of the world's recent states. */
export class ClusterClock {
  readonly #offsetMs = new RecentMax(WINDOW_MS);
  #tick = 0;

  observe(tick: number, tickMs: number, rttMs: number, nowMs: number): void {
    if (tick === this.#tick) return;
    this.#tick = tick;
    this.#offsetMs.note(tick * tickMs + rttMs / 2 - nowMs, nowMs);
  }

  at(nowMs: number): number {
    return nowMs + this.#offsetMs.value;
  }
}
