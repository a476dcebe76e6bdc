import { BEACON_MS } from '@fraynet/bus';

/** The bus is taken to be down when none of the beacons of this long has come back. */
const ECHO_MS = 700;
/** After an outage, others get this long to connect again before their silence means anything. */
const RECONNECT_MS = 2000;
/** A zone that has not run for this long may have lost its regions. */
const STALL_MS = 800;

/**
 * Time that passes only while this process runs and its bus works, which it knows by the echo of its own beacons.
 * Another's silence is measured on it, so that an outage or a pause here is never taken for a crash there.
 */
export class BusClock {
  ms = 0;
  isUp = false;
  #lastMs: number | undefined;
  #echoedMs = -Infinity;
  #doubtedMs = -Infinity;
  #trustedMs = 0;

  /** After a stall, until an echo shows that all that was said meanwhile has been read. It must not act until then. */
  get isInDoubt(): boolean {
    return this.#echoedMs < this.#doubtedMs;
  }

  /** Whether others have had the time to be heard. */
  get isSteady(): boolean {
    return this.isUp && this.ms >= this.#trustedMs;
  }

  /** Returns how long this process has stalled for, or 0. */
  advance(nowMs: number): number {
    const passedMs = nowMs - (this.#lastMs ?? nowMs);
    this.#lastMs = nowMs;
    if (passedMs > STALL_MS) this.#doubtedMs = nowMs;
    if (this.isUp && nowMs - this.#echoedMs > ECHO_MS) {
      this.isUp = false;
      this.#trustedMs = this.ms + RECONNECT_MS;
    }
    if (this.isUp) this.ms += Math.min(passedMs, BEACON_MS);
    return passedMs > STALL_MS ? passedMs : 0;
  }

  hearEcho(sentMs: number, nowMs: number): void {
    // One from the future is not this zone's, and would vouch for the bus for ever.
    if (sentMs > nowMs) return;
    this.#echoedMs = Math.max(this.#echoedMs, sentMs);
    this.isUp = nowMs - this.#echoedMs <= ECHO_MS;
  }
}
