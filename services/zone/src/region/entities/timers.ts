import type { EntityId, Named } from '@fraynet/schema';
import { grown } from '@fraynet/world';
import { KeyChanges } from '../stored/key-changes.ts';
import type { TickState } from '../tick-state.ts';
import type { EntityHandle } from './entities.ts';
import type { IdCounter } from './id-counter.ts';

const MAX_TIMERS = 1 << 20;
/** A timer's id, its tick, its entity and its type, as in store.proto. */
export const TIMER_NUMBERS = 4;
const FIRST_COMPACTION_ROWS = 1024;

interface WaitingTimer {
  readonly id: number;
  readonly dueTick: number;
  readonly timer: Named;
  readonly entity: EntityHandle;
  readonly lanes: Int32Array;
  /** What `TimerRows` removes it by. */
  readonly row: number;
  /** Its place in the order of setting, which outlasts being taken out and put back by an undo. */
  readonly order: number;
}

export interface PackedTimers {
  readonly numbers: Float64Array;
  readonly lanes: Int32Array;
}

type TimerData = Omit<WaitingTimer, 'row' | 'order'>;

function addTo<Key>(index: Map<Key, Set<WaitingTimer>>, key: Key, waiting: WaitingTimer): void {
  const set = index.get(key);
  if (set) set.add(waiting);
  else index.set(key, new Set<WaitingTimer>().add(waiting));
}

function removeFrom<Key>(index: Map<Key, Set<WaitingTimer>>, key: Key, waiting: WaitingTimer): void {
  const set = index.get(key);
  if (set?.delete(waiting) && set.size === 0) index.delete(key);
}

/** Timers as data: a name, an entity, a tick and a payload. Those due on one tick fire in the order they were set. */
export class Timers {
  readonly changes = new KeyChanges();
  readonly #byId = new Map<number, WaitingTimer>();
  readonly #byTick = new Map<number, Set<WaitingTimer>>();
  readonly #byEntity = new Map<EntityId, Set<WaitingTimer>>();
  readonly #ids: IdCounter;
  readonly #time: TickState;
  readonly #rows = new TimerRows();
  readonly #someRows = new TimerRows();
  #nextOrder = 0;

  constructor(ids: IdCounter, time: TickState) {
    this.#ids = ids;
    this.#time = time;
  }

  get size(): number {
    return this.#byId.size;
  }

  /** All of them, or those with the given ids. The result is valid until the next change or call. */
  pack(ids?: readonly number[]): PackedTimers {
    if (!ids) return this.#rows.pack();
    this.#someRows.clear();
    for (const id of ids) {
      const waiting = this.#byId.get(id);
      if (waiting) this.#someRows.add(waiting);
    }
    return this.#someRows.pack();
  }

  get(id: number): WaitingTimer | undefined {
    return this.#byId.get(id);
  }

  /** In the order in which they were set. */
  of(entity: EntityHandle): WaitingTimer[] {
    return [...(this.#byEntity.get(entity.id) ?? [])];
  }

  idsOf(entity: EntityHandle): number[] {
    return this.of(entity).map(({ id }) => id);
  }

  set(dueTick: number, timer: Named, entity: EntityHandle, lanes: Int32Array): number {
    if (this.#byId.size >= MAX_TIMERS) throw new RangeError(`a region holds at most ${MAX_TIMERS} timers`);
    const id = this.#ids.takeTicket();
    if (entity.alive) this.add({ id, dueTick, timer, entity, lanes });
    this.#time.undo?.push(() => this.cancel(id));
    return id;
  }

  cancel(id: number): boolean {
    const waiting = this.#byId.get(id);
    if (!waiting) return false;
    this.#time.undo?.push(() => this.#putBack(waiting));
    this.changes.noteRemoved(id);
    this.#byId.delete(id);
    this.#rows.remove(waiting.row);
    removeFrom(this.#byTick, waiting.dueTick, waiting);
    removeFrom(this.#byEntity, waiting.entity.id, waiting);
    return true;
  }

  cancelAllOf(entity: EntityHandle): void {
    for (const { id } of this.#byEntity.get(entity.id) ?? []) this.cancel(id);
  }

  /** The first tick up to `lastTick` on which one is due, or else that tick. */
  nextDueTick(lastTick: number): number {
    let tick = this.#time.tick + 1;
    while (tick < lastTick && !this.#byTick.has(tick)) tick++;
    return tick;
  }

  /** Takes out, one by one, those due after `lastTick` and up to `tick`. That is several ticks if some were skipped. */
  *takeDue(lastTick: number, tick: number): Generator<WaitingTimer, void> {
    const dueTicks =
      tick - lastTick <= this.#byTick.size
        ? Array.from({ length: tick - lastTick }, (_, i) => lastTick + 1 + i)
        : [...this.#byTick.keys()].filter((due) => due <= tick).sort((a, b) => a - b);
    for (const dueTick of dueTicks) {
      // A handler that is undone may put back one that it had cancelled, into a new set.
      for (let due = this.#byTick.get(dueTick); due; due = this.#byTick.get(dueTick)) {
        for (const waiting of due) {
          this.cancel(waiting.id);
          yield waiting;
        }
      }
    }
  }

  add(given: TimerData, order = this.#nextOrder++): void {
    const { id, dueTick, timer, entity, lanes } = given;
    this.cancel(id);
    const waiting = { id, dueTick, timer, entity, lanes, order, row: this.#rows.add(given) };
    this.#byId.set(waiting.id, waiting);
    this.changes.noteAdded(id);
    addTo(this.#byTick, waiting.dueTick, waiting);
    addTo(this.#byEntity, waiting.entity.id, waiting);
  }

  /** Those of its tick that were set after it are added again, so that they still come after it. */
  #putBack(waiting: WaitingTimer): void {
    const later = [...(this.#byTick.get(waiting.dueTick) ?? [])].filter(({ order }) => order > waiting.order);
    for (const each of [waiting, ...later]) this.add(each, each.order);
  }
}

/** Timers as a checkpoint holds them, in the order that they were set, so that taking one visits no objects. */
export class TimerRows {
  #numbers = new Float64Array(0);
  #lanes = new Int32Array(0);
  /** By row. Serials only rise, so a binary search finds a row even after a compaction has moved it. */
  #serials = new Float64Array(0);
  /** By row: how many lanes it has, or the bitwise complement of that once it has been removed. */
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

  clear(): void {
    this.#rows = this.#removed = this.#usedLanes = 0;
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
