/*
 * Brings each effect, and each task's outcome, to its entity. Durable mail is never dropped on the way:
 *
 *   the entity is here                    its handler runs; if that throws, the mail is kept and tried again
 *   it has gone to another region         the mail follows it
 *   it is a player who has logged out     the mail is kept until the host has found the account, or loaded its save
 *   it is dormant, or the mail is unfit   the mail is kept until a build that can read both takes the region
 *   it is unknown, and the mail is new    it is kept, since the entity's handoff may be behind it after a crash
 *   it is gone for good                   an effect has no target, and a task's `done` runs without an entity
 */
import { bytesOf, lanesOf, MalformedRowsError, type Effect, type RegionMessage, type TaskDone } from '@fraynet/bus';
import { jsonOfLanes, MalformedError, shapeOf, toJson, type EffectLayout, type Misfit } from '@fraynet/schema';
import { MAX_ENTITIES, type TaskOutcome } from '@fraynet/world';
import { misfitText, readMessage, withoutIndexes } from '../../patches/misfits.ts';
import type { EntityHandle } from '../entities/entities.ts';
import type { Turn } from '../game/game-calls.ts';
import { Act, type Whereabouts } from '../ports.ts';
import type { RegionParts } from '../region-parts.ts';
import type { RegionState } from '../region-state.ts';
import { parseJson } from '../stored/plain-entity.ts';
import { rowTypeOf } from '../stored/stored-rows.ts';
import { BacklogError, handlerOf, UNTIL_FOUND } from './kept-messages.ts';
import { readOutcome, StoredResult, UnfitOutcome, unfitResult, type PendingTask } from './tasks.ts';

/** Only mail for an entity that has gone gets this far, between two regions that each think the other has it. */
const MAX_HOPS = 64;
const UNKNOWN_ENTITY_SECONDS = 0.25;
/** The wait after a failure doubles from a second up to this, which is less than a region remembers a departure. */
const MAX_RETRY_SECONDS = 30;
/** A player can be found at any time, and a try for one who is away costs two writes. */
const MAX_PLAYER_RETRY_SECONDS = 300;

/** Calls a handler with what the mail holds. */
type Call = (entity: EntityHandle | undefined) => unknown;

export class Deliveries {
  readonly #parts: RegionParts;
  /** The fields for which kept mail has been reported as unfit. */
  readonly #reported = new Set<string>();

  constructor(parts: RegionParts) {
    this.#parts = parts;
  }

  /** `call` spares reading the mail, where it was made just now. */
  *deliver(message: RegionMessage, failures = 0, call?: Call): Turn {
    const { state } = this.#parts;
    const { entity: id, hops, account = '', tick = 0 } = message;
    const entity = state.entities.owned(id) ?? state.sessions.byAccount.get(account)?.entity;
    const region = entity || hops >= MAX_HOPS ? undefined : state.regionOf(id);
    if (entity) yield* this.#run(message, entity, failures, call);
    else if (tick > 0 && state.carried.dormant.has(id)) this.#keep(message, MAX_RETRY_SECONDS, failures);
    else if (region !== undefined) this.#send(region, { ...message, hops: hops + 1 });
    else if (account !== '') state.kept.add(message, UNTIL_FOUND, failures);
    else if (hops > 0 && tick > state.conditions.settledTick) this.#keep(message, UNKNOWN_ENTITY_SECONDS, failures);
    else yield* this.#run(message, undefined, failures, call);
  }

  /** Has a task's `done` called, wherever its entity is by now. */
  *settleTask(id: number, given: TaskOutcome<unknown>): Turn {
    const { state, handlers, world, counters } = this.#parts;
    const pending = state.tasks.take(id);
    if (!pending) {
      counters.drop('task-too-late');
      return;
    }
    // Until this is stored, a crash would report the task as lost, though it has run.
    state.wantsCommit = true;
    const { task, entity, account, lanes } = pending;
    const unfit = given.ok && given.value instanceof UnfitOutcome ? given.value : undefined;
    const outcome = unfit ? given : this.#quantized(pending, given);
    const data = task.payload.load(lanes);
    const outcomeJson = unfit?.json ?? JSON.stringify(toJson(outcome));
    const taskDone = { name: task.name, data: JSON.stringify(toJson(data)), outcome: outcomeJson };
    const tick = Math.max(1, state.tasks.tickOf(pending));
    const message = { entity, hops: 0, account, tick, taskDone, migration: state.version.migration };
    const done: Call = (target) => handlers.tasks[task.name].done(world, target, outcome, data);
    yield* this.deliver(message, 0, unfit ? undefined : done);
  }

  /** Tries the kept mail again that is due. */
  *retry(): Turn {
    const { kept, time } = this.#parts.state;
    for (const { message, failures } of kept.takeDue(time.tick)) yield* this.deliver(message, failures);
  }

  /** The host has found out where a player is for whom mail is kept. */
  *takeWhereabouts({ account, region, saved }: Whereabouts): Turn {
    const { state, output, effects, post } = this.#parts;
    const { entities, timers } = state;
    const waiting = state.kept.takeFor(account);
    if (region !== undefined) {
      // The entity that it names is that of an earlier login, and would only lead it back here.
      for (const { message, failures } of waiting) {
        if (region === state.region) yield* this.deliver({ ...message, entity: 0 }, failures);
        else this.#send(region, { ...message, entity: 0, hops: 1 });
      }
    } else if (saved.components === null) {
      for (const { message, failures } of waiting) yield* this.#run({ ...message, account: '' }, undefined, failures);
    } else if (entities.store.size >= MAX_ENTITIES) {
      for (const { message, failures } of waiting) this.#keep(message, MAX_RETRY_SECONDS, failures);
      output.offlineSaved(account, saved);
    } else {
      // The player is in the world for the length of these handlers, and gone again before anyone is shown it.
      const entity = state.spawnPlayer(account, saved);
      for (const { message, failures } of waiting) yield* this.#run(message, entity, failures);
      yield* effects.flush();
      output.offlineSaved(account, state.savedOf(entity));
      yield () => post.noteDespawn(entity);
      timers.cancelAllOf(entity);
      entities.remove(entity);
      output.counters.add('offline_deliveries', waiting.length);
    }
  }

  #send(region: number, { entity, hops, account, tick, effect, taskDone, migration }: RegionMessage): void {
    this.#parts.output.regionMessage(region, { entity, hops, account, tick, effect, taskDone, migration });
  }

  #keep(message: RegionMessage, seconds: number, failures: number): void {
    const { kept, time, layout } = this.#parts.state;
    kept.add(message, time.tick + Math.ceil(seconds * layout.tickHz), failures);
  }

  /** The tick has run out of time. */
  #putOff(message: RegionMessage, failures: number): void {
    const { state, counters } = this.#parts;
    if (state.kept.isFull && !message.tick) counters.drop('mail-backlog');
    else state.kept.add({ ...message, tick: message.tick && state.time.tick }, state.time.tick + 1, failures);
  }

  *#run(message: RegionMessage, entity: EntityHandle | undefined, failures: number, given?: Call): Turn {
    const { state, calls, counters } = this.#parts;
    const isDurable = (message.tick ?? 0) > 0;
    if (message.effect && !entity) {
      if (isDurable) counters.drop('effect-without-target');
      return;
    }
    let call: Call | Misfit;
    try {
      call = given ?? this.#read(message, isDurable);
    } catch (error) {
      if (!(error instanceof MalformedError || error instanceof MalformedRowsError)) throw error;
      counters.drop('bus-malformed');
      return;
    }
    const subject = { entity: entity?.id ?? message.entity };
    if (typeof call !== 'function') this.#reportUnfit(call, subject.entity, isDurable);
    const hasRun =
      typeof call === 'function' && (yield* calls.unlessLate(handlerOf(message), subject, () => call(entity)));
    if (hasRun === undefined) this.#putOff({ ...message, entity: subject.entity, hops: 0 }, failures);
    if (hasRun !== false || !isDurable) return;
    const mostSeconds = message.account ? MAX_PLAYER_RETRY_SECONDS : MAX_RETRY_SECONDS;
    const kept = { ...message, entity: subject.entity, hops: 0, tick: state.time.tick };
    this.#keep(kept, Math.min(mostSeconds, 2 ** failures), failures + 1);
  }

  #reportUnfit(misfit: Misfit, entity: number, isDurable: boolean): void {
    const { counters, output } = this.#parts;
    if (!isDurable) counters.drop('effect-unfit');
    const field = withoutIndexes(misfit.path);
    if (!isDurable || this.#reported.has(field)) return;
    this.#reported.add(field);
    counters.add('stored_misfits');
    const fields = { entity, reason: misfitText(misfit), remedy: 'run a build that can read it, or add a migration' };
    output.log.error(fields, "an effect or a task's outcome does not fit this build, and is kept");
  }

  /** Its sender may run another version of the game. */
  #read(message: RegionMessage, isDurable: boolean): Call | Misfit {
    const { effect, taskDone, migration = 0 } = message;
    if (migration !== this.#parts.state.version.migration)
      return {
        path: handlerOf(message),
        value: undefined,
        problem: `cannot be brought here from migration ${migration}`,
      };
    if (effect) return this.#readEffect(effect, isDurable);
    if (taskDone) return this.#readTaskDone(taskDone);
    throw new MalformedError('the region message is empty');
  }

  #readEffect(stored: Effect, isDurable: boolean): Call | Misfit {
    const { state, handlers, world } = this.#parts;
    const { name, shape } = stored;
    const path = `effects.${name}`;
    const field = state.layout.effects.find(name)?.payload.field;
    if (!field) return { path, value: undefined, problem: undefined };
    const callWith =
      (data: unknown): Call =>
      (entity) =>
        entity && handlers.effects[name](world, entity, data);
    if (shape === shapeOf(field)) return callWith(field.load(lanesOf(stored.lanes, field.laneCount), 0));
    const { data, misfit } = readMessage(field, jsonOfLanes(rowTypeOf(stored).field, lanesOf(stored.lanes)), path);
    // A hit is better landed without a field that this build lacks than lost.
    return misfit && (isDurable || misfit.problem !== undefined) ? misfit : callWith(data);
  }

  #readTaskDone({ name, data: json, outcome: outcomeJson }: TaskDone): Call | Misfit {
    const { state, handlers, world } = this.#parts;
    const path = `tasks.${name}`;
    const task = state.layout.tasks.find(name);
    if (!task) return { path, value: undefined, problem: undefined };
    const { data, misfit } = readMessage(task.payload.field, parseJson(json), path);
    const read = readOutcome(task, outcomeJson);
    return misfit ?? read.misfit ?? ((entity) => handlers.tasks[name].done(world, entity, read.outcome, data));
  }

  /** A value is quantized like all else that enters the simulation, and so is not shared with the code that made it. */
  #quantized({ task, entity }: PendingTask, given: TaskOutcome<unknown>): TaskOutcome<unknown> {
    if (!given.ok) return given;
    try {
      const result = given.value instanceof StoredResult ? given.value.lanes : task.result.store(given.value);
      return { ok: true, value: task.result.load(result) };
    } catch (error) {
      this.#parts.calls.report(`tasks.${task.name}.run`, { entity }, error);
      return { ok: false, error: unfitResult(error) };
    }
  }
}

/** Also ends a chain of effects that cause each other without end. */
const MAX_PER_TICK = 1 << 16;

interface EffectsParts {
  readonly state: RegionState;
  readonly deliveries: { deliver(message: RegionMessage): Turn };
}

/** A tick's effects. They wait until the systems have run, wherever their entities are, so a border changes little. */
export class Effects {
  readonly #parts: EffectsParts;
  readonly #waiting: (() => Turn)[] = [];
  #countedTick = 0;
  #count = 0;

  constructor(parts: EffectsParts) {
    this.#parts = parts;
  }

  get isEmpty(): boolean {
    return this.#waiting.length === 0;
  }

  send({ name, index, payload, durable }: EffectLayout, entity: EntityHandle, data: unknown): void {
    const { state, deliveries } = this.#parts;
    const lanes = payload.store(data).slice();
    state.witness?.act(Act.effect, index, entity.id, lanes);
    if (durable) this.#checkRoom(name, entity);
    const effect = { name, shape: shapeOf(payload.field), lanes: bytesOf(lanes) };
    const promise = durable ? { account: state.accountOf(entity), tick: state.time.tick } : {};
    const { migration } = state.version;
    this.later(() => deliveries.deliver({ entity: entity.id, hops: 0, effect, migration, ...promise }));
  }

  /** Runs `call` in its turn among the tick's effects. */
  later(call: () => Turn): void {
    const { time } = this.#parts.state;
    if (this.#countedTick !== time.tick) this.#count = 0;
    this.#countedTick = time.tick;
    if (this.#count >= MAX_PER_TICK) throw new RangeError(`a tick has at most ${MAX_PER_TICK} effects`);
    this.#count++;
    this.#waiting.push(call);
    time.undo?.push(() => {
      this.#waiting.pop();
      this.#count--;
    });
  }

  *flush(): Turn {
    for (const call of this.#waiting) yield* call();
    this.#waiting.length = 0;
  }

  /** A durable effect is never dropped, so under a backlog it is refused here, while its cause can still be undone. */
  #checkRoom(name: string, entity: EntityHandle): void {
    const { state } = this.#parts;
    const { backlogged } = state.conditions;
    state.kept.checkRoom(`effects.${name}`, { entity: entity.id, account: state.accountOf(entity) });
    const region = backlogged.length > 0 ? state.regionOf(entity.id) : undefined;
    if (region !== undefined && backlogged.includes(region))
      throw new BacklogError(`too many effects wait for region ${region} or for the store; try again later`);
  }
}
