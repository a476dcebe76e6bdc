import type { EntityId, Named } from '@fraynet/schema';
import type { EntityHandle } from './entities.ts';
import type { IdCounter } from './id-counter.ts';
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
  readonly #byId = new Map<number, WaitingTimer>();
  readonly #byTick = new Map<number, Set<WaitingTimer>>();
  readonly #byEntity = new Map<EntityId, Set<WaitingTimer>>();
  readonly #ids: IdCounter;
  readonly #rows = new TimerRows();

  constructor(ids: IdCounter) {
    this.#ids = ids;
  }

  get size(): number {
    return this.#byId.size;
  }

  /** All of them, valid until the next change; or those of some entities. */
  pack(entities?: readonly EntityHandle[]): PackedTimers {
    if (!entities) return this.#rows.pack();
    const rows = new TimerRows();
    for (const entity of entities) for (const waiting of this.#of(entity)) rows.add(waiting);
    return rows.pack();
  }

  get(id: number): WaitingTimer | undefined {
    return this.#byId.get(id);
  }

  idsOf(entity: EntityHandle): number[] {
    return [...this.#of(entity)].map(({ id }) => id);
  }

  #of(entity: EntityHandle): Iterable<WaitingTimer> {
    return this.#byEntity.get(entity.id) ?? [];
  }

  set(dueTick: number, timer: Named, entity: EntityHandle, lanes: Int32Array): number {
    if (this.#byId.size >= MAX_TIMERS) throw new RangeError(`a region holds at most ${MAX_TIMERS} timers`);
    const id = this.#ids.take();
    if (entity.alive) this.add({ id, dueTick, timer, entity, lanes });
    return id;
  }

  cancel(id: number): boolean {
    const waiting = this.#byId.get(id);
    if (!waiting) return false;
    this.#byId.delete(id);
    this.#rows.remove(waiting.row);
    removeFrom(this.#byTick, waiting.dueTick, waiting);
    removeFrom(this.#byEntity, waiting.entity.id, waiting);
    return true;
  }

  cancelAllOf(entity: EntityHandle): void {
    for (const { id } of this.#of(entity)) this.cancel(id);
  }

  /** Fires those due after `lastTick` and up to `tick`, which is more than one tick when the zone has skipped some. */
  fire(lastTick: number, tick: number, run: (waiting: WaitingTimer) => void): void {
    const dueTicks =
      tick === lastTick + 1 ? [tick] : [...this.#byTick.keys()].filter((due) => due <= tick).sort((a, b) => a - b);
    for (const dueTick of dueTicks) {
      for (const waiting of this.#byTick.get(dueTick) ?? []) {
        this.cancel(waiting.id);
        run(waiting);
      }
    }
  }

  add(given: Omit<WaitingTimer, 'row'>): void {
    const { id, dueTick, timer, entity, lanes } = given;
    this.cancel(id);
    const waiting = { id, dueTick, timer, entity, lanes, row: this.#rows.add(given) };
    this.#byId.set(waiting.id, waiting);
    addTo(this.#byTick, waiting.dueTick, waiting);
    addTo(this.#byEntity, waiting.entity.id, waiting);
  }
}
