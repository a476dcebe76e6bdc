import { TIMELINE_LOST_MS, UPLINK_LEAD_MS, type ZoneBeacon } from '@fraynet/bus';
import { Timeline } from '@fraynet/cluster';

/** A backlog drains in a moment, so messages that stay late for longer mean that the timeline has moved. */
export const TIMELINE_LIMITS = { memoryMs: 1000, jumpAfterMs: 200 };
const MIN_TICK_HZ = 5;
const MAX_TICK_HZ = 240;

export function hasValidTiming({ tickTime, tickHz, sendHz }: ZoneBeacon): boolean {
  const validRates = tickHz >= MIN_TICK_HZ && tickHz <= MAX_TICK_HZ && sendHz >= 1 && sendHz <= tickHz;
  return validRates && Math.abs(tickTime) <= 2 ** 40;
}

/** When the gateway's ticks are due: just ahead of the zone's. It runs on while the zone is silent. */
export class TickSchedule {
  readonly tickHz: number;
  readonly sendHz: number;
  readonly #timeline = new Timeline(TIMELINE_LIMITS);
  readonly #tickMs: number;
  #lastTick: number;

  constructor(beacon: ZoneBeacon, nowMs: number) {
    this.tickHz = beacon.tickHz;
    this.sendHz = beacon.sendHz;
    this.#tickMs = 1000 / beacon.tickHz;
    this.#lastTick = Math.floor(beacon.tickTime);
    this.observe(beacon, nowMs);
  }

  get nextDueMs(): number {
    return (this.#lastTick + 1) * this.#tickMs - this.#timeline.offsetMs - UPLINK_LEAD_MS;
  }

  timeAt(nowMs: number): number {
    return (nowMs + this.#timeline.offsetMs) / this.#tickMs;
  }

  /** Follows a zone's beacon, unless that zone has lost the timeline. */
  observe(beacon: ZoneBeacon, nowMs: number): void {
    if ((this.timeAt(nowMs) - beacon.tickTime) * this.#tickMs > TIMELINE_LOST_MS) return;
    this.#timeline.observe(beacon.tickTime * this.#tickMs, nowMs);
    const tick = this.#tickAt(nowMs);
    // A small correction must not repeat a tick, and a jump back must not leave a long wait.
    if (tick < this.#lastTick - 1) this.#lastTick = tick;
  }

  /** Moves to the tick that is due, skipping any that were missed. Returns whether a send is due with it. */
  advance(nowMs: number): boolean {
    const lastSend = this.#sendOf(this.#lastTick);
    this.#lastTick = Math.max(this.#lastTick + 1, this.#tickAt(nowMs));
    return this.#sendOf(this.#lastTick) > lastSend;
  }

  #tickAt(nowMs: number): number {
    return Math.floor((nowMs + this.#timeline.offsetMs + UPLINK_LEAD_MS) / this.#tickMs);
  }

  #sendOf(tick: number): number {
    return Math.floor((tick * this.sendHz) / this.tickHz);
  }
}
