import type { GatewayBeacon } from '@fraynet/bus';
import { RecentMax } from '@fraynet/transport';

/** The core is updated ten times a second, so a longer gap means that the process was stalled. */
const MAX_STEP_MS = 250;
const ECHO_MS = 500;
const WINDOW_MS = 1000;

/** A lobby's times: its host's, the cluster's, and one by which it may judge others' silence. */
export class LobbyClock {
  nowMs = -Infinity;
  /** It passes only while this process runs and hears its own beacons, so an outage here is never held against others. */
  steadyMs = 0;
  #echoMs = -Infinity;
  /** How far the cluster's timeline is ahead, by the promptest beacon of this window and of the last. */
  readonly #offsetMs = new RecentMax(WINDOW_MS);

  get hasTimeline(): boolean {
    return this.#offsetMs.value > -Infinity;
  }

  get clusterMs(): number {
    return this.hasTimeline ? this.nowMs + this.#offsetMs.value : 0;
  }

  advance(nowMs: number): void {
    if (nowMs - this.#echoMs < ECHO_MS) this.steadyMs += Math.min(Math.max(nowMs - this.nowMs, 0), MAX_STEP_MS);
    this.nowMs = nowMs;
  }

  hearEcho(): void {
    this.#echoMs = this.nowMs;
  }

  hearGateway({ tickTime, tickHz }: GatewayBeacon): void {
    if (tickHz === 0 || Math.abs(tickTime) > 2 ** 40) return;
    this.#offsetMs.note((1000 * tickTime) / tickHz - this.nowMs, this.nowMs);
  }
}
