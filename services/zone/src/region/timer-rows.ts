import { grown } from '@fraynet/world';

/** A timer's id, its tick, its entity and its sort, as in store.proto. */
export const TIMER_NUMBERS = 4;
const FIRST_COMPACTION_ROWS = 1024;

export interface PackedTimers {
  readonly numbers: Float64Array;
  readonly lanes: Int32Array;
}

export interface TimerData {
  readonly id: number;
  readonly dueTick: number;
  readonly entity: { readonly id: number };
  readonly timer: { readonly index: number; readonly payload: { readonly laneCount: number } };
  readonly lanes: Int32Array;
}

/** Timers as a checkpoint holds them, in the order that they were set, so that one needs no walk over their objects. */
export class TimerRows {
  #numbers = new Float64Array(0);
  #lanes = new Int32Array(0);
  /** By row. They only rise, so a row can be found by its serial after others have been squeezed out. */
  #serials = new Float64Array(0);
  /** By row: how many lanes it has, or that less one and negated once it has been removed. */
  #laneCounts = new Int32Array(0);
  #rows = 0;
  #removed = 0;
  #usedLanes = 0;
  #nextSerial = 0;

  /** Returns what to remove it by. */
  add({ id, dueTick, entity, timer, lanes }: TimerData): number {
    if (this.#rows >= FIRST_COMPACTION_ROWS && 2 * this.#removed > this.#rows) this.#compact();
    const row = this.#rows++;
    const { laneCount } = timer.payload;
    const numbers = (this.#numbers = grown(this.#numbers, TIMER_NUMBERS * this.#rows));
    numbers[TIMER_NUMBERS * row] = id;
    numbers[TIMER_NUMBERS * row + 1] = dueTick;
    numbers[TIMER_NUMBERS * row + 2] = entity.id;
    numbers[TIMER_NUMBERS * row + 3] = timer.index;
    this.#lanes = grown(this.#lanes, this.#usedLanes + laneCount);
    for (let i = 0; i < laneCount; i++) this.#lanes[this.#usedLanes++] = lanes[i];
    this.#laneCounts = grown(this.#laneCounts, this.#rows);
    this.#laneCounts[row] = laneCount;
    this.#serials = grown(this.#serials, this.#rows);
    return (this.#serials[row] = this.#nextSerial++);
  }

  remove(serial: number): void {
    let low = 0;
    for (let high = this.#rows - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (this.#serials[middle] < serial) low = middle + 1;
      else high = middle;
    }
    this.#laneCounts[low] = ~this.#laneCounts[low];
    this.#removed++;
  }

  /** Views, which are valid until the next change. */
  pack(): PackedTimers {
    if (this.#removed > 0) this.#compact();
    return {
      numbers: this.#numbers.subarray(0, TIMER_NUMBERS * this.#rows),
      lanes: this.#lanes.subarray(0, this.#usedLanes),
    };
  }

  #compact(): void {
    const [numbers, lanes, serials, laneCounts] = [this.#numbers, this.#lanes, this.#serials, this.#laneCounts];
    let kept = 0;
    let keptLanes = 0;
    for (let row = 0, at = 0; row < this.#rows; row++) {
      const laneCount = laneCounts[row];
      if (laneCount < 0) {
        at += ~laneCount;
        continue;
      }
      for (let i = 0; i < TIMER_NUMBERS; i++) numbers[TIMER_NUMBERS * kept + i] = numbers[TIMER_NUMBERS * row + i];
      for (let i = 0; i < laneCount; i++) lanes[keptLanes++] = lanes[at++];
      serials[kept] = serials[row];
      laneCounts[kept++] = laneCount;
    }
    this.#rows = kept;
    this.#usedLanes = keptLanes;
    this.#removed = 0;
  }
}
