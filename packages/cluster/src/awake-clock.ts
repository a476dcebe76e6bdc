/** After an outage, other processes get this long to connect again before their silence means anything. */
const RECONNECT_MS = 2000;
/** How long a stall counts as recent. By then the packets that it held up on their way out have been acked. */
const AFTERMATH_MS = 1000;

export interface AwakeClockLimits {
  /** The most that the clock moves in one call of `advance`. */
  readonly maxStepMs: number;
  /** A longer gap between two calls is a stall. The default is `maxStepMs`. */
  readonly stallMs?: number;
  /** The bus counts as down once the newest echo is older than this. Without it, the clock ignores the bus. */
  readonly echoMs?: number;
}

/**
 * Time that passes only while this process runs and, if it has an `echoMs`, only while its bus works. A service
 * measures the silence of others on this clock, so that a stall or an outage here is never taken for a crash there.
 *
 * Call `advance` whenever the core is given the time, and `hearEcho` whenever one of its own beacons comes back.
 */
export class AwakeClock {
  /** The time on this clock. */
  ms = 0;
  /** The host's time, as it was last given to `advance`. */
  nowMs = -Infinity;
  /** Whether the bus works. */
  isUp: boolean;
  readonly #maxStepMs: number;
  readonly #stallMs: number;
  readonly #echoMs: number;
  /** On the host's clock: when the newest echo was sent, and when the last stall ended. */
  #echoedAtMs = -Infinity;
  #wokeAtMs = -Infinity;
  #recentStallMs = 0;
  /** On this clock. */
  #aftermathEndMs = 0;
  #steadyFromMs = 0;

  constructor({ maxStepMs, stallMs = maxStepMs, echoMs = Infinity }: AwakeClockLimits) {
    this.#maxStepMs = maxStepMs;
    this.#stallMs = stallMs;
    this.#echoMs = echoMs;
    this.isUp = echoMs === Infinity;
  }

  /** True after a stall, until an echo shows that the process has read all that was published meanwhile. */
  get isInDoubt(): boolean {
    return this.#echoedAtMs < this.#wokeAtMs;
  }

  /** Whether the bus has worked for long enough that every live process has been heard. */
  get isSteady(): boolean {
    return this.isUp && this.ms >= this.#steadyFromMs;
  }

  /** The length of the longest recent stall, or 0. */
  get recentStallMs(): number {
    return this.ms < this.#aftermathEndMs ? this.#recentStallMs : 0;
  }

  /** Returns the length of the stall that has just ended, or 0 if there was none. */
  advance(nowMs: number): number {
    const gapMs = this.nowMs === -Infinity ? 0 : Math.max(0, nowMs - this.nowMs);
    this.nowMs = nowMs;
    if (this.isUp && nowMs - this.#echoedAtMs > this.#echoMs) {
      this.isUp = false;
      this.#steadyFromMs = this.ms + RECONNECT_MS;
    }
    if (this.isUp) this.ms += Math.min(gapMs, this.#maxStepMs);
    if (gapMs <= this.#stallMs) return 0;
    this.#wokeAtMs = nowMs;
    this.#recentStallMs = Math.max(this.recentStallMs, gapMs);
    this.#aftermathEndMs = this.ms + AFTERMATH_MS;
    return gapMs;
  }

  /** Takes note that a message which this process sent at `sentMs` has come back over the bus. */
  hearEcho(sentMs: number, nowMs: number): void {
    // An echo from the future was not sent by this process, and would vouch for the bus for ever.
    if (sentMs > nowMs) return;
    this.#echoedAtMs = Math.max(this.#echoedAtMs, sentMs);
    this.isUp = nowMs - this.#echoedAtMs <= this.#echoMs;
  }
}
