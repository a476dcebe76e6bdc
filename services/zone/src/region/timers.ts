import type { EntityId, Named } from '@fraynet/schema';
import type { EntityHandle } from './entities.ts';
import type { IdCounter } from './id-counter.ts';
import { KeyChanges } from './key-changes.ts';
import type { TickState } from './tick-state.ts';
import { TimerRows, type PackedTimers } from './timer-rows.ts';

const MAX_TIMERS = 1 << 20;

export interface WaitingTimer {
  readonly id: number;
  readonly dueTick: number;
  readonly timer: Named;
  readonly entity: EntityHandle;
  readonly lanes: Int32Array;
  /** Its serial in the rows. */
  readonly row: number;
  /** Its place in the order of setting, which outlasts being taken out and put back by an undo. */
  readonly order: number;
}

function addTo<Key>(index: Map<Key, Set<WaitingTimer>>, key: Key, waiting: WaitingTimer): void {
  const set = index.get(key);
  if (set) set.add(waiting);
  else index.set(key, new Set([waiting]));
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
  #nextOrder = 0;

  constructor(ids: IdCounter, time: TickState) {
    this.#ids = ids;
    this.#time = time;
  }

  get size(): number {
    return this.#byId.size;
  }

  /** All of them, valid until the next change; or those with the given ids. */
  pack(ids?: readonly number[]): PackedTimers {
    if (!ids) return this.#rows.pack();
    const rows = new TimerRows();
    for (const waiting of ids.flatMap((id) => this.#byId.get(id) ?? [])) rows.add(waiting);
    return rows.pack();
  }

  get(id: number): WaitingTimer | undefined {
    return this.#byId.get(id);
  }

  /** In the order in which they were set. */
  of(entity: EntityHandle): WaitingTimer[] {
    return [...this.#of(entity)];
  }

  idsOf(entity: EntityHandle): number[] {
    return this.of(entity).map(({ id }) => id);
  }

  #of(entity: EntityHandle): Iterable<WaitingTimer> {
    return this.#byEntity.get(entity.id) ?? [];
  }

  set(dueTick: number, timer: Named, entity: EntityHandle, lanes: Int32Array): number {
    if (this.#byId.size >= MAX_TIMERS) throw new RangeError(`a region holds at most ${MAX_TIMERS} timers`);
    const id = this.#ids.take();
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
    for (const { id } of this.#of(entity)) this.cancel(id);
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

  add(given: Omit<WaitingTimer, 'row' | 'order'>, order = this.#nextOrder++): void {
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
