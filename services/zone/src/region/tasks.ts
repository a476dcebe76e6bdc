import { itemAt } from '@fraynet/replication';
import type { EntityId, GameLayout, TaskLayout } from '@fraynet/schema';
import type { SnapshotReader, SnapshotWriter } from './snapshot-io.ts';

const MAX_TASKS = 10_000;
export const TASK_TIMEOUT_SECONDS = 30;

export interface PendingTask {
  readonly id: number;
  readonly task: TaskLayout;
  readonly entity: EntityId;
  readonly deadlineTick: number;
  readonly lanes: Int32Array;
}

/** The tasks whose results have yet to enter the simulation, oldest first. */
export class Tasks {
  readonly #layout: GameLayout;
  readonly #pending = new Map<number, PendingTask>();
  #nextId = 1;

  constructor(layout: GameLayout) {
    this.#layout = layout;
  }

  add(task: TaskLayout, entity: EntityId, data: unknown, tick: number): PendingTask {
    if (this.#pending.size >= MAX_TASKS) throw new RangeError(`a region runs at most ${MAX_TASKS} tasks at once`);
    const lanes = task.payload.store(data).slice();
    const deadlineTick = tick + TASK_TIMEOUT_SECONDS * this.#layout.tickHz;
    const pending = { id: this.#nextId++, task, entity, deadlineTick, lanes };
    this.#pending.set(pending.id, pending);
    return pending;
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

  save(out: SnapshotWriter): void {
    out.varuint(this.#nextId);
    out.list(this.#pending.values(), ({ id, task, entity, deadlineTick, lanes }) => {
      for (const number of [id, task.index, entity, deadlineTick]) out.varuint(number);
      out.lanes(lanes);
    });
  }

  load(input: SnapshotReader): void {
    this.#nextId = input.varuint();
    input.list(() => {
      const id = input.varuint();
      const task = itemAt(this.#layout.tasks.list, input.varuint(), 'task');
      const entity = input.varuint();
      const deadlineTick = input.varuint();
      this.#pending.set(id, {
        id,
        task,
        entity,
        deadlineTick,
        lanes: input.lanes(new Int32Array(task.payload.laneCount)),
      });
    });
  }
}
