import type { EntityId, Named } from '@fraynet/schema';
import type { EntityHandle } from './entities.ts';
import type { IdCounter } from './id-counter.ts';

const MAX_TIMERS = 1 << 20;

export interface WaitingTimer {
  readonly id: number;
  readonly dueTick: number;
  readonly timer: Named;
  readonly entity: EntityHandle;
  readonly lanes: Int32Array;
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

  constructor(ids: IdCounter) {
    this.#ids = ids;
  }

  all(): Iterable<WaitingTimer> {
    return this.#byId.values();
  }

  of(entity: EntityHandle): Iterable<WaitingTimer> {
    return this.#byEntity.get(entity.id) ?? [];
  }

  set(dueTick: number, timer: Named, entity: EntityHandle, data: unknown): number {
    if (this.#byId.size >= MAX_TIMERS) throw new RangeError(`a region holds at most ${MAX_TIMERS} timers`);
    const lanes = timer.payload.store(data).slice();
    const id = this.#ids.take();
    if (entity.alive) this.add({ id, dueTick, timer, entity, lanes });
    return id;
  }

  cancel(id: number): boolean {
    const waiting = this.#byId.get(id);
    if (!waiting) return false;
    this.#byId.delete(id);
    removeFrom(this.#byTick, waiting.dueTick, waiting);
    removeFrom(this.#byEntity, waiting.entity.id, waiting);
    return true;
  }

  cancelAllOf(entity: EntityHandle): void {
    for (const { id } of this.of(entity)) this.cancel(id);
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

  add(waiting: WaitingTimer): void {
    this.cancel(waiting.id);
    this.#byId.set(waiting.id, waiting);
    addTo(this.#byTick, waiting.dueTick, waiting);
    addTo(this.#byEntity, waiting.entity.id, waiting);
  }
}
