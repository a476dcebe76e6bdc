/*
 * Brings each effect, and each task's outcome, to its entity as a region message. A tick's effects are queued until its
 * systems have run, wherever their entities are, so that a border changes little. A durable message is never dropped:
 *
 *   the entity is here                        its handler runs; if that throws, the message is kept and tried again
 *   it has gone to another region             the message follows it
 *   it is a player who has logged out         the message is kept until the host has found the player or its record
 *   it is dormant, or the message is unfit    the message is kept until a build that can read both takes the region
 *   it is unknown, and the message is recent  the message is kept, since after a crash it may overtake the handoff
 *   it is gone for good                       an effect is dropped, and a task's `done` runs without an entity
 */
import { bytesOf, lanesOf, type Effect, type RegionMessage, type TaskDone } from '@fraynet/bus';
import {
  jsonOfLanes,
  MalformedError,
  shapeOf,
  toJson,
  type EffectLayout,
  type EntityId,
  type Misfit,
} from '@fraynet/schema';
import type { TaskOutcome } from '@fraynet/world';
import { misfitText, readMessage, withoutIndexes } from '../../patches/misfits.ts';
import type { EntityHandle } from '../entities/entities.ts';
import type { EventDispatch } from '../events/event-dispatch.ts';
import { dropMalformed, type GameContext, type Turn } from '../game/game-calls.ts';
import type { RegionOutput, Whereabouts } from '../ports.ts';
import { parseJson } from '../stored/plain-entity.ts';
import { rowTypeOf } from '../stored/stored-rows.ts';
import { Act, BacklogError } from '../tick-state.ts';
import { handlerOf, UNTIL_FOUND, type Target } from './kept-messages.ts';
import { readOutcome, StoredResult, UnfitOutcome, unfitResult, type PendingTask } from './tasks.ts';

/** This also ends a chain of effects that cause each other without end. */
const MAX_PER_TICK = 1 << 16;
/** A message gets this far only if its entity has gone, and two regions each think that the other has it. */
const MAX_HOPS = 64;
const UNKNOWN_ENTITY_SECONDS = 0.25;
/** The wait after a failure doubles from a second up to this, which is less than a region remembers a departure. */
const MAX_RETRY_SECONDS = 30;
/** A player can be found at any time, and each try for one who is offline costs two writes. */
const MAX_PLAYER_RETRY_SECONDS = 300;

interface Parts extends GameContext {
  readonly output: Pick<RegionOutput, 'regionMessage' | 'offlineSaved' | 'log'>;
  readonly events: Pick<EventDispatch, 'noteDespawn'>;
}

/** Calls a message's handler with its data. */
type Call = (entity: EntityHandle | undefined) => unknown;

export class Deliveries {
  readonly #parts: Parts;
  readonly #queued: (() => Turn)[] = [];
  /** How many have been queued in `#countedTick`. */
  #count = 0;
  #countedTick = 0;
  /** The fields that have been logged as not fitting this build. */
  readonly #reported = new Set<string>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  get hasQueued(): boolean {
    return this.#queued.length > 0;
  }

  /** Under a backlog a durable effect is refused here, while its cause can still be undone. */
  queueEffect(declared: EffectLayout, entity: EntityHandle, data: unknown): void {
    const { state } = this.#parts;
    const { name, index, payload, durable } = declared;
    const lanes = payload.store(data).slice();
    state.onAct?.(Act.effect, index, entity.id, lanes);
    const target = { entity: entity.id, account: durable ? state.accountOf(entity) : undefined };
    if (durable) {
      const { backlogged } = state.conditions;
      state.kept.checkRoom(`effects.${name}`, target);
      const region = backlogged.length > 0 ? state.regionOf(entity.id) : undefined;
      if (region !== undefined && backlogged.includes(region))
        throw new BacklogError(`too many effects wait for region ${region} or for the store; try again later`);
    }
    this.queue(() => this.#deliverNew(declared, target, lanes));
  }

  /** Has `work` run in its turn among the tick's effects. */
  queue(work: () => Turn): void {
    const { time } = this.#parts.state;
    if (this.#countedTick !== time.tick) this.#count = 0;
    this.#countedTick = time.tick;
    if (this.#count >= MAX_PER_TICK) throw new RangeError(`a tick has at most ${MAX_PER_TICK} effects`);
    this.#count++;
    this.#queued.push(work);
    time.undo?.push(() => {
      this.#queued.pop();
      this.#count--;
    });
  }

  *flush(): Turn {
    for (const work of this.#queued) yield* work();
    this.#queued.length = 0;
  }

  /** For a message that was made just now, `call` saves decoding it. */
  *deliver(message: RegionMessage, failures = 0, call?: Call): Turn {
    const { state } = this.#parts;
    const { entity: id, hops, account = '', tick = 0 } = message;
    const entity = state.entities.owned(id) ?? state.sessionOf(account)?.entity;
    const region = entity || hops >= MAX_HOPS ? undefined : state.regionOf(id);
    if (entity) yield* this.#run(message, entity, failures, call);
    else if (tick > 0 && state.entities.dormant.has(id)) this.#keep(message, MAX_RETRY_SECONDS, failures);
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

  /** Delivers the kept messages whose wait is over. */
  *retry(): Turn {
    const { kept, tick } = this.#parts.state;
    for (const { message, failures } of kept.takeDue(tick)) yield* this.deliver(message, failures);
  }

  /** Delivers the messages that were kept for a player, whom the host has now found. */
  *takeWhereabouts({ account, region, saved }: Whereabouts): Turn {
    const { state, output, events, counters } = this.#parts;
    const waiting = state.kept.takeFor(account);
    if (region !== undefined) {
      // The entity that a message names is that of an earlier login, and would only lead it back here.
      for (const { message, failures } of waiting) {
        if (region === state.region) yield* this.deliver({ ...message, entity: 0 }, failures);
        else this.#send(region, { ...message, entity: 0, hops: 1 });
      }
    } else if (saved.components === null) {
      for (const { message, failures } of waiting) yield* this.#run({ ...message, account: '' }, undefined, failures);
    } else if (state.entities.isFull) {
      for (const { message, failures } of waiting) this.#keep(message, MAX_RETRY_SECONDS, failures);
      output.offlineSaved(account, saved);
    } else {
      // The player is in the world for the length of these handlers, and gone again before anyone is shown it.
      const entity = state.spawnPlayer(account, saved);
      for (const { message, failures } of waiting) yield* this.#run(message, entity, failures);
      yield* this.flush();
      output.offlineSaved(account, state.savedOf(entity));
      yield () => events.noteDespawn(entity);
      state.remove(entity);
      counters.add('offline_deliveries', waiting.length);
    }
  }

  /** Most effects are for an entity that is here, and run at the first try, so they never become a message. */
  *#deliverNew({ name, payload, durable }: EffectLayout, { entity: id, account }: Target, lanes: Int32Array): Turn {
    const { state, calls, handlers, world } = this.#parts;
    const entity = state.entities.owned(id);
    const run = (): unknown => entity && handlers.effects[name](world, entity, payload.load(lanes));
    const hasRun = entity && (yield* calls.unlessLate(`effects.${name}`, { entity: id }, run));
    if (hasRun) return;
    const effect = { name, shape: shapeOf(payload.field), lanes: bytesOf(lanes) };
    const tick = durable ? state.tick : undefined;
    const message = { entity: id, hops: 0, account, tick, effect, migration: state.version.migration };
    if (entity) this.#tryLater(message, id, hasRun === undefined, 0);
    else yield* this.deliver(message);
  }

  #send(region: number, { entity, hops, account, tick, effect, taskDone, migration }: RegionMessage): void {
    this.#parts.output.regionMessage(region, { entity, hops, account, tick, effect, taskDone, migration });
  }

  #keep(message: RegionMessage, seconds: number, failures: number): void {
    const { kept, tick, layout } = this.#parts.state;
    kept.add(message, tick + Math.ceil(seconds * layout.tickHz), failures);
  }

  *#run(message: RegionMessage, entity: EntityHandle | undefined, failures: number, given?: Call): Turn {
    const { calls, counters } = this.#parts;
    const isDurable = (message.tick ?? 0) > 0;
    if (message.effect && !entity) {
      if (isDurable) counters.drop('effect-without-target');
      return;
    }
    let call: Call | Misfit;
    try {
      call = given ?? this.#read(message, isDurable);
    } catch (error) {
      dropMalformed(counters, error, 'bus-malformed');
      return;
    }
    const subject = { entity: entity?.id ?? message.entity };
    if (typeof call !== 'function') this.#reportUnfit(call, subject.entity, isDurable);
    const hasRun =
      typeof call === 'function' && (yield* calls.unlessLate(handlerOf(message), subject, () => call(entity)));
    if (!hasRun) this.#tryLater(message, subject.entity, hasRun === undefined, failures);
  }

  /** For a message whose handler has failed, or was put off. */
  #tryLater(message: RegionMessage, entity: EntityId, wasPutOff: boolean, failures: number): void {
    const { state, counters } = this.#parts;
    const isDurable = (message.tick ?? 0) > 0;
    const again = { ...message, entity, hops: 0, tick: message.tick && state.tick };
    if (wasPutOff) {
      // The tick has run out of time, so the message waits for the next.
      if (state.kept.isFull && !isDurable) counters.drop('mail-backlog');
      else state.kept.add(again, state.tick + 1, failures);
    } else if (isDurable) {
      const mostSeconds = message.account ? MAX_PLAYER_RETRY_SECONDS : MAX_RETRY_SECONDS;
      this.#keep(again, Math.min(mostSeconds, 2 ** failures), failures + 1);
    }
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

  /** Decodes a message, whose sender may run another build of the game. */
  #read(message: RegionMessage, isDurable: boolean): Call | Misfit {
    const { effect, taskDone, migration = 0 } = message;
    if (migration !== this.#parts.state.version.migration) {
      const problem = `cannot be brought here from migration ${migration}`;
      return { path: handlerOf(message), value: undefined, problem };
    }
    if (effect) return this.#readEffect(effect, isDurable);
    if (taskDone) return this.#readTaskDone(taskDone);
    throw new MalformedError('the region message is empty');
  }

  #readEffect(stored: Effect, isDurable: boolean): Call | Misfit {
    const { state, handlers, world } = this.#parts;
    const path = `effects.${stored.name}`;
    const field = state.layout.effects.find(stored.name)?.payload.field;
    if (!field) return { path, value: undefined, problem: undefined };
    const { data, misfit } =
      stored.shape === shapeOf(field)
        ? { data: field.load(lanesOf(stored.lanes, field.laneCount), 0), misfit: undefined }
        : readMessage(field, jsonOfLanes(rowTypeOf(stored).field, lanesOf(stored.lanes)), path);
    // An effect that is not durable, such as a hit, is better run without a field that this build lacks than lost.
    if (misfit && (isDurable || misfit.problem !== undefined)) return misfit;
    return (entity) => entity && handlers.effects[stored.name](world, entity, data);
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

  /** A task's value is quantized like all else that enters the simulation, and so is not shared with its maker. */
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
