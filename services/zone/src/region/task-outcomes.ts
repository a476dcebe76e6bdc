import type { TaskDone } from '@fraynet/proto';
import { FieldError, fromJson, isRecord, toJson, type EntityId, type TaskLayout } from '@fraynet/schema';
import type { TaskOutcome } from '@fraynet/world';
import { parseJson } from './contents.ts';
import type { RegionParts } from './region-parts.ts';

export const ZONE_LOST: TaskOutcome<never> = { ok: false, error: 'its zone was lost' };

/** A task's value that has been quantized already, which doing again might change. */
export class StoredResult {
  readonly lanes: Int32Array;

  constructor(lanes: Int32Array) {
    this.lanes = lanes;
  }
}

/** What `done` is told when a task's value does not fit its declaration. */
export function unfitResult(error: unknown): string {
  return error instanceof FieldError ? error.message : 'its result could not be read';
}

/** Calls a task's `done`, or sends its outcome after the entity if that has been handed off. */
export function settleTask(parts: RegionParts, id: number, given: TaskOutcome<unknown>): void {
  const { state, faults, output, counters } = parts;
  const pending = state.tasks.take(id);
  if (!pending) {
    counters.drop('task-too-late');
    return;
  }
  const { task, entity, lanes } = pending;
  let outcome = given;
  try {
    // Quantized like all else that enters the simulation, and no longer shared with the code that made it.
    if (given.ok) {
      const result = given.value instanceof StoredResult ? given.value.lanes : task.result.store(given.value);
      outcome = { ok: true, value: task.result.load(result) };
    }
  } catch (error) {
    faults.report(`tasks.${task.name}.run`, { entity }, error);
    outcome = { ok: false, error: unfitResult(error) };
  }
  const data = task.payload.load(lanes);
  const region = state.regionOf(entity);
  if (region === undefined) {
    callDone(parts, task, entity, outcome, data);
  } else {
    const taskDone = { name: task.name, data: JSON.stringify(toJson(data)), outcome: JSON.stringify(toJson(outcome)) };
    output.mail(region, { entity, hops: 0, taskDone });
  }
}

/** Takes the outcome of a task that began in another region. */
export function receiveTaskDone(parts: RegionParts, entity: EntityId, { name, data, outcome }: TaskDone): void {
  const { layout, onLoss } = parts.state;
  const task = layout.tasks.find(name);
  const onTaskLoss = (path: string): void => onLoss(`tasks.${name}${path}`);
  if (!task) onTaskLoss('');
  if (!task) return;
  const given = fromJson(task.payload.field, parseJson(data), onTaskLoss);
  callDone(parts, task, entity, readOutcome(task, outcome, onTaskLoss), given);
}

export function readOutcome(task: TaskLayout, json: string, onLoss: (path: string) => void): TaskOutcome<unknown> {
  const outcome = parseJson(json);
  if (!isRecord(outcome)) return { ok: false, error: 'its result could not be read' };
  if (outcome.ok !== true) return { ok: false, error: String(outcome.error) };
  return { ok: true, value: fromJson(task.result.field, outcome.value, onLoss) };
}

function callDone(
  { state, handlers, world, faults }: RegionParts,
  { name }: TaskLayout,
  entity: EntityId,
  outcome: TaskOutcome<unknown>,
  data: unknown,
): void {
  faults.guard(`tasks.${name}.done`, { entity }, () =>
    handlers.tasks[name].done(world, state.entities.owned(entity), outcome, data),
  );
}
