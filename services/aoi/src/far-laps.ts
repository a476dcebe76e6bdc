import { SlotList } from '@fraynet/world';

/** Slots that wait for their turn. */
export class SlotQueue extends SlotList {
  cursor = 0;

  get isWaiting(): boolean {
    return this.cursor < this.length;
  }

  /** Forgets those that have had their turn. */
  trim(): void {
    this.dropFront(this.cursor);
    this.cursor = 0;
  }
}

/**
 * A viewer's far tier, which it goes through in laps. It keeps only a slot for each entity: what has changed since
 * the last lap began is sent, so a crowd costs a viewer little memory, and time only as its budget allows.
 */
export class FarLaps {
  lap = new SlotQueue();
  /** An entity that is still in the tier after its turn goes here. */
  nextLap = new SlotQueue();
  /** New to the tier. They do not wait for a lap. */
  readonly newcomers = new SlotQueue();
  /** When the lap before this one began. */
  knownTick = 0;
  /** Sends since this lap began; at first, more than any lap takes. */
  age = 1 << 20;
  #beganTick = 0;

  /** How many turns the next send is due, for a lap to take `everySends` sends. */
  turnsForSend(everySends: number): number {
    return Math.ceil(this.lap.length / everySends);
  }

  /** Call only once none is waiting in the lap. */
  begin(tick: number): void {
    const finished = this.lap;
    this.lap = this.nextLap;
    this.nextLap = finished;
    finished.trim();
    this.newcomers.trim();
    this.age = 0;
    this.knownTick = this.#beganTick;
    this.#beganTick = tick;
  }
}
