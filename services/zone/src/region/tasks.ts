import { bytesOf, lanesOf, type StoredTask } from '@fraynet/proto';
import { Migration, shapeOf, type EntityId, type GameLayout, type OnLoss, type TaskLayout } from '@fraynet/schema';
import type { IdCounter } from './id-counter.ts';

const MAX_TASKS = 10_000;
export const TASK_TIMEOUT_SECONDS = 30;

export interface PendingTask {
  readonly id: number;
  readonly task: TaskLayout;
  readonly entity: EntityId;
  readonly deadlineTick: number;
  readonly lanes: Int32Array;
  /** It was under way when its zone crashed. */
  isLost?: boolean;
}

/** The tasks whose results have yet to enter the simulation, oldest first. */
export class Tasks {
  readonly #layout: GameLayout;
  readonly #pending = new Map<number, PendingTask>();
  readonly #ids: IdCounter;

  constructor(layout: GameLayout, ids: IdCounter) {
    this.#ids = ids;
    this.#layout = layout;
  }

  add(task: TaskLayout, entity: EntityId, data: unknown, tick: number): PendingTask {
    if (this.#pending.size >= MAX_TASKS) throw new RangeError(`a region runs at most ${MAX_TASKS} tasks at once`);
    const lanes = task.payload.store(data).slice();
    const deadlineTick = tick + TASK_TIMEOUT_SECONDS * this.#layout.tickHz;
    const pending = { id: this.#ids.take(), task, entity, deadlineTick, lanes };
    this.#pending.set(pending.id, pending);
    return pending;
  }

  all(): Iterable<PendingTask> {
    return this.#pending.values();
  }

  idsOf(entity: EntityId): number[] {
    return [...this.#pending.values()].flatMap((pending) => (pending.entity === entity ? pending.id : []));
  }

  get(id: number): PendingTask | undefined {
    return this.#pending.get(id);
  }

  get size(): number {
    return this.#pending.size;
  }

  /** Undefined if the task has been settled already. */
  take(id: number): PendingTask | undefined {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    return pending;
  }

  overdue(tick: number): number[] {
    const ids: number[] = [];
    for (const { id, deadlineTick } of this.#pending.values()) {
      if (deadlineTick > tick) break;
      ids.push(id);
    }
    return ids;
  }

  save(): StoredTask[] {
    return [...this.#pending.values()].map(({ id, task, entity, deadlineTick, lanes }) => {
      const value = { name: task.name, shape: shapeOf(task.payload.field), lanes: bytesOf(lanes) };
      return { id, entity, deadlineTick, value };
    });
  }

  load(stored: readonly StoredTask[], onLoss: OnLoss): void {
    for (const { id, entity, deadlineTick, value } of stored) {
      const task = this.#layout.tasks.find(value?.name ?? '');
      if (!value || !task?.payload.field) {
        onLoss(`tasks.${value?.name ?? ''}`);
        continue;
      }
      const migration = new Migration(value.shape, task.payload.field, (path) => onLoss(`tasks.${task.name}${path}`));
      this.#pending.set(id, { id, task, entity, deadlineTick, lanes: migration.convert(lanesOf(value.lanes), 0) });
    }
  }
}
