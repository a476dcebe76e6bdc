import { differs } from '@fraynet/replication';
import type { EventLayout, GameLayout } from '@fraynet/schema';

/** Two events with the same name and data are one if their ticks are this close. */
const SAME_WITHIN_MS = 100;
/** An event is remembered for this long, since its confirmation may come that much later than the state of its tick. */
const KEPT_MS = 1000;
/** With this many unsettled, a further event is not predicted, and fires when the server sends it. */
const MAX_EVENTS = 1024;

type Rates = Pick<GameLayout, 'tickMs' | 'ticksPerSend'>;

export interface EventPorts {
  onEvent(event: EventLayout, data: unknown, tick: number): void;
  onCancel(event: EventLayout, data: unknown, tick: number): void;
}

interface Fired {
  readonly event: EventLayout;
  readonly lanes: Int32Array;
  readonly firedTick: number;
  /** The tick that the latest prediction gave it. */
  tick: number;
  isConfirmed: boolean;
  /** Its tick has been rolled back, and no step has emitted it since. */
  isUndone: boolean;
  /** The batch that would have confirmed it has come. */
  isHeard: boolean;
  /** The server's state at its tick was not what had been predicted. */
  isDoubted: boolean;
}

/** Fires each predicted event once, whether a step, a replay or the server tells of it, and cancels the wrong ones. */
export class PredictedEvents {
  readonly #layout: Rates;
  readonly #ports: EventPorts;
  readonly #sameTicks: number;
  #fired: Fired[] = [];

  constructor(layout: Rates, ports: EventPorts) {
    this.#layout = layout;
    this.#ports = ports;
    this.#sameTicks = Math.ceil(SAME_WITHIN_MS / layout.tickMs);
  }

  /** Returns false if too many are unsettled, so that this one has not fired. */
  predict(event: EventLayout, lanes: Int32Array, tick: number): boolean {
    const same = this.#find(event, lanes, tick, ({ isUndone }) => isUndone);
    if (same) Object.assign(same, { tick, isUndone: false });
    else if (this.#fired.length < MAX_EVENTS) this.#fire(event, lanes, tick, false);
    else return false;
    return true;
  }

  confirm(event: EventLayout, data: unknown, tick: number): void {
    const lanes = event.payload.store(data);
    const same = this.#find(event, lanes, tick, ({ isConfirmed }) => !isConfirmed);
    if (same) same.isConfirmed = true;
    else this.#fire(event, lanes, tick, true);
  }

  /** The ticks after this one are about to be run again. */
  rollBack(tick: number): void {
    for (const fired of this.#fired) {
      if (fired.tick > tick) fired.isUndone = true;
      else if (tick - fired.tick <= this.#sameTicks) fired.isDoubted = true;
    }
  }

  /** Call for each own state. */
  noteState(serverTick: number): void {
    for (const fired of this.#fired)
      fired.isHeard ||= serverTick >= fired.tick && serverTick - fired.tick < this.#layout.ticksPerSend;
  }

  /** Call once the prediction has been put right by the state of `serverTick`. */
  settle(serverTick: number, tick: number): void {
    if (this.#fired.length === 0) return;
    const { tickMs } = this.#layout;
    this.#fired = this.#fired.filter((fired) => {
      const ageTicks = serverTick - fired.tick;
      const isRefuted = fired.isHeard && fired.isDoubted && ageTicks > this.#sameTicks;
      const isGone = fired.isUndone && tick - fired.tick > this.#sameTicks;
      if (fired.isConfirmed || !(isRefuted || isGone)) return ageTicks * tickMs < KEPT_MS;
      this.#ports.onCancel(fired.event, fired.event.payload.load(fired.lanes), fired.firedTick);
      return false;
    });
  }

  #fire(event: EventLayout, lanes: Int32Array, tick: number, isConfirmed: boolean): void {
    const flags = { isConfirmed, isUndone: false, isHeard: false, isDoubted: false };
    if (this.#fired.length < MAX_EVENTS)
      this.#fired.push({ event, lanes: lanes.slice(), firedTick: tick, tick, ...flags });
    this.#ports.onEvent(event, event.payload.load(lanes), tick);
  }

  /** The earliest that fits, so that a run of like events is matched in order. */
  #find(event: EventLayout, lanes: Int32Array, tick: number, isFree: (fired: Fired) => boolean): Fired | undefined {
    return this.#fired.find(
      (fired) =>
        fired.event === event &&
        Math.abs(fired.tick - tick) <= this.#sameTicks &&
        isFree(fired) &&
        !differs(fired.lanes, 0, lanes, 0, lanes.length),
    );
  }
}
