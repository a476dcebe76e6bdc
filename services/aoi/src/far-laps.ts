import { SlotList } from '@fraynet/world';

/**
 * A viewer's far tier, which it goes through in laps. It keeps only a slot for each entity: what has changed since
 * the last lap began is sent, so a crowd costs a viewer little memory, and time only as its budget allows.
 */
export class FarLaps {
  /** When the lap before this one began. */
  knownTick = 0;
  /** Sends since this lap began. */
  age = Infinity;
  #beganTick = 0;
  #lap = new SlotList();
  #nextLap = new SlotList();
  #cursor = 0;
  readonly #newcomers = new SlotList();
  #newcomerCursor = 0;

  get hasTurns(): boolean {
    return this.#cursor < this.#lap.length;
  }

  get hasNewcomers(): boolean {
    return this.#newcomerCursor < this.#newcomers.length;
  }

  /** How many turns the next send is due, for a lap to take `everySends` sends. */
  turnsForSend(everySends: number): number {
    return Math.ceil(this.#lap.length / everySends);
  }

  /** Call only once the lap has no turns left. */
  begin(tick: number): void {
    const finished = this.#lap;
    this.#lap = this.#nextLap;
    this.#nextLap = finished;
    finished.length = this.#cursor = this.age = 0;
    this.#newcomers.dropFront(this.#newcomerCursor);
    this.#newcomerCursor = 0;
    this.knownTick = this.#beganTick;
    this.#beganTick = tick;
  }

  add(slot: number): void {
    this.#newcomers.push(slot);
  }

  peek(newcomer: boolean): number {
    return newcomer ? this.#newcomers.items[this.#newcomerCursor] : this.#lap.items[this.#cursor];
  }

  /** Ends the turn of what `peek` gave, and says whether it is to have another in the next lap. */
  pass(newcomer: boolean, stays: boolean): void {
    if (stays) this.#nextLap.push(this.peek(newcomer));
    if (newcomer) this.#newcomerCursor++;
    else this.#cursor++;
  }
}
