import { bytesOf, lanesOf } from '@fraynet/bus';
import {
  FieldError,
  isRecord,
  MalformedError,
  shapeOf,
  type EntityId,
  type GameLayout,
  type Misfit,
  type TaskLayout,
} from '@fraynet/schema';
import type { StoredTask } from '@fraynet/store';
import type { TaskOutcome } from '@fraynet/world';
import { readMessage } from '../../patches/misfits.ts';
import type { IdCounter } from '../entities/id-counter.ts';
import { KeyChanges } from '../stored/key-changes.ts';
import { parseJson } from '../stored/plain-entity.ts';
import { BacklogError, type TickState } from '../tick-state.ts';

const MAX_TASKS = 10_000;
const TASK_TIMEOUT_SECONDS = 30;
export const TIMED_OUT: TaskOutcome<never> = { ok: false, error: `timed out after ${TASK_TIMEOUT_SECONDS} s` };
export const ZONE_LOST: TaskOutcome<never> = { ok: false, error: 'its zone was lost' };
const UNREADABLE = 'its result could not be read';

export interface PendingTask {
  readonly id: number;
  readonly task: TaskLayout;
  readonly entity: EntityId;
  /** Empty unless the entity is a player's. */
  readonly account: string;
  readonly deadlineTick: number;
  readonly lanes: Int32Array;
}

/** What a task's `run` is started with. Its outcome comes back as an arrival. */
export interface TaskStart {
  readonly name: string;
  readonly entity: EntityId;
  readonly data: unknown;
}

/** A task's value from a replay. It has been quantized already, and doing so again might change it. */
export class StoredResult {
  readonly lanes: Int32Array;

  constructor(lanes: Int32Array) {
    this.lanes = lanes;
  }
}

/** Stands for the value of an outcome that another build has made, and that this build cannot hold. */
export class UnfitOutcome {
  readonly json: string;

  constructor(json: string) {
    this.json = json;
  }
}

/** What `done` is told when a task's value does not fit its declaration. */
export function unfitResult(error: unknown): string {
  return error instanceof FieldError ? error.message : UNREADABLE;
}

export function readOutcome(task: TaskLayout, json: string): { outcome: TaskOutcome<unknown>; misfit?: Misfit } {
  const outcome = parseJson(json);
  if (!isRecord(outcome)) return { outcome: { ok: false, error: UNREADABLE } };
  if (outcome.ok !== true) return { outcome: { ok: false, error: String(outcome.error) } };
  const { data: value, misfit } = readMessage(task.result.field, outcome.value, `tasks.${task.name}'s result`);
  return { outcome: { ok: true, value }, misfit };
}

/** The tasks whose results have yet to enter the simulation, oldest first. Each starts once its tick is stored. */
export class Tasks {
  readonly changes = new KeyChanges();
  readonly #layout: GameLayout;
  readonly #ids: IdCounter;
  readonly #time: TickState;
  readonly #pending = new Map<number, PendingTask>();
  readonly #unstarted = new Set<PendingTask>();

  constructor(layout: GameLayout, ids: IdCounter, time: TickState) {
    this.#ids = ids;
    this.#layout = layout;
    this.#time = time;
  }

  get size(): number {
    return this.#pending.size;
  }

  get oldestTick(): number {
    const oldest = this.#pending.values().next().value;
    return oldest ? this.tickOf(oldest) : Infinity;
  }

  add(task: TaskLayout, entity: EntityId, account: string, data: unknown): PendingTask {
    if (this.#pending.size >= MAX_TASKS) throw new BacklogError(`a region runs at most ${MAX_TASKS} tasks at once`);
    const lanes = task.payload.store(data).slice();
    const deadlineTick = this.#time.tick + TASK_TIMEOUT_SECONDS * this.#layout.tickHz;
    const pending = { id: this.#ids.takeTicket(), task, entity, account, deadlineTick, lanes };
    this.#pending.set(pending.id, pending);
    this.#unstarted.add(pending);
    this.changes.noteAdded(pending.id);
    this.#time.undo?.push(() => this.take(pending.id));
    return pending;
  }

  all(): Iterable<PendingTask> {
    return this.#pending.values();
  }

  get(id: number): PendingTask | undefined {
    return this.#pending.get(id);
  }

  /** The tick in which the game asked for it. */
  tickOf({ deadlineTick }: PendingTask): number {
    return deadlineTick - TASK_TIMEOUT_SECONDS * this.#layout.tickHz;
  }

  /** Undefined if the task has been settled already. */
  take(id: number): PendingTask | undefined {
    const pending = this.#pending.get(id);
    if (!pending) return undefined;
    this.#pending.delete(id);
    this.#unstarted.delete(pending);
    this.changes.noteRemoved(id);
    return pending;
  }

  /** Calls `start` for each that has yet to start, and whose tick is stored. */
  startStored(storedTick: number, start: (id: number, start: TaskStart) => void): void {
    for (const pending of this.#unstarted) {
      if (this.tickOf(pending) > storedTick) return;
      this.#unstarted.delete(pending);
      const { id, task, entity, lanes } = pending;
      start(id, { name: task.name, entity, data: task.payload.load(lanes) });
    }
  }

  overdue(tick: number): number[] {
    const ids: number[] = [];
    for (const { id, deadlineTick } of this.#pending.values()) {
      if (deadlineTick > tick) break;
      ids.push(id);
    }
    return ids;
  }

  /** All of them, or those with the given ids. */
  save(ids: Iterable<number> = this.#pending.keys()): StoredTask[] {
    const chosen = [...ids].flatMap((id) => this.#pending.get(id) ?? []);
    return chosen.map((pending) => {
      const { task, lanes, ...rest } = pending;
      const value = { name: task.name, shape: shapeOf(task.payload.field), lanes: bytesOf(lanes) };
      return { value, isWaiting: this.#unstarted.has(pending), ...rest };
    });
  }

  /** Unless the region was released (`isFinal`), any of them may have started. Throws `MalformedError`. */
  load(stored: readonly StoredTask[], isFinal: boolean): void {
    for (const { id, entity, account, deadlineTick, value, isWaiting } of stored) {
      const task = this.#layout.tasks.find(value?.name ?? '');
      if (!task || value?.shape !== shapeOf(task.payload.field))
        throw new MalformedError(`the stored task ${id} is not as its schema says`);
      const pending = { id, task, entity, account, deadlineTick, lanes: lanesOf(value.lanes, task.payload.laneCount) };
      this.#pending.set(id, pending);
      if (isWaiting && isFinal) this.#unstarted.add(pending);
    }
  }
}
