/*
 * Every call of a game's code on the server goes through here, so that bad code harms only itself.
 *
 * A call that throws is logged, and an atomic one is undone. A call that runs past its limit is stopped: first the
 * world throws at its next use, and if the call still goes on, the watchdog terminates it. A termination unwinds the
 * whole stack, with no catch or finally. So a tick is written as a generator, a `Turn`, which yields each piece of work
 * that calls game code. The generator is not on the stack while that work runs, and goes on from there whatever became
 * of it.
 */
import assert from 'node:assert';
import { MalformedRowsError } from '@fraynet/bus';
import type { Strikes, Watchdog } from '@fraynet/cluster';
import type { RecordedTick } from '@fraynet/replay';
import { MalformedError, shown, type EntityId, type Overflow } from '@fraynet/schema';
import type { Counters, Log, LogFields } from '@fraynet/telemetry';
import type { Handlers } from '@fraynet/world';
import type { RegionState } from '../region-state.ts';
import type { Session } from '../sessions/sessions.ts';
import { BacklogError, type Undo } from '../tick-state.ts';

/** `onStart` builds a whole world, and a migration may too, so they get this many times the limit. */
export const START_LIMIT_FACTOR = 20;
/** In a replay, a call that was stopped gets this long after its last use of the world. */
const REPLAYED_LIMIT_MS = 10;
/** A late tick still gives this long to timers and deliveries, so that slow systems do not starve them. */
const OVERTIME_MS = 10;
/** In place of a count of uses, for a call that no replay stops. */
const UNLIMITED = -1;

/** Part of a tick. Work that it yields ends early if a call in it is stopped. */
export type Turn<Result = void> = Generator<() => void, Result, undefined>;

/** Whom a call is for: an entity, or the fields for the log. */
type Subject = EntityId | LogFields;

export interface CallPorts {
  readonly log: Log;
  readonly counters: Counters;
  readonly watchdog: Watchdog;
  /** The zone shares these, so that a handler which is set aside in one region is set aside in all. */
  readonly strikes: Strikes;
}

/** What a part of the region needs in order to call the game. */
export interface GameContext {
  readonly state: RegionState;
  readonly handlers: Handlers;
  readonly world: object;
  readonly calls: GameCalls;
  readonly counters: Counters;
}

/** The calls that a tick has stopped, skipped or put off, which a replay must treat the same way. */
export type Stops = Pick<RecordedTick, 'stops' | 'setAside'> & { cutAt: number };

interface HandlerStats {
  readonly name: string;
  /** Whether it gets the longer limit of `onStart`. */
  readonly isStart: boolean;
  /** How often it has been called since `ticks` ticks had ended. */
  calls: number;
  ticks: number;
  quietUntilTick: number;
  unlogged: number;
}

const noStops = (): Stops => ({ stops: [], setAside: [], cutAt: 0 });
const NO_STOPS = noStops();

function usesUntilStop({ stops }: Stops, handler: string, call: number): number {
  return stops.find((stop) => stop.handler === handler && stop.call === call)?.uses ?? UNLIMITED;
}

class OverdueError extends Error {
  override readonly name = 'OverdueError';
}

/** Ends the work that a stopped call was part of, just as a termination would have. */
const STOPPED = new Error('a call was stopped');

export class GameCalls {
  /** Set in a replay, which stops these calls and no others. */
  script: Stops | undefined;
  /** Whether the last call failed because a queue was full, and so may succeed later as it is. */
  wasRefused = false;
  readonly #state: RegionState;
  readonly #ports: CallPorts;
  readonly #handlers = new Map<string, HandlerStats>();
  #lastNamed: HandlerStats | undefined;
  #stops: Stops | undefined;
  /** Handlers that were just stopped. They are skipped until the zone has sent its beacon, or it would seem dead. */
  #resting = new Set<string>();
  #turn: Turn | undefined;
  #ticks = 0;
  // These count the present tick's calls of `unlessLate`, and how long they have run since it became late.
  #deferrable = 0;
  #overtimeMs = 0;
  // These describe the call that is under way.
  #handler: HandlerStats | undefined;
  #subject: Subject = 0;
  #uses = 0;
  #maxUses = UNLIMITED;

  constructor(state: RegionState, ports: CallPorts) {
    this.#state = state;
    this.#ports = ports;
    state.time.calls = this;
  }

  /** Runs the turns that these have begun. Entering the watchdog costs more than an idle tick, so they share that. */
  static finish(all: readonly GameCalls[], watchdog: Watchdog): void {
    const resting = new Set<string>();
    let next = 0;
    const work = (): void => {
      for (; next < all.length; next++) all[next].#resume(resting);
    };
    for (let stack = watchdog.run(work); stack !== undefined; stack = watchdog.run(work)) {
      const error = new OverdueError('the call was terminated');
      error.stack = `${error.name}: ${error.message}\n${stack}`;
      all[next].#stop(error);
    }
  }

  /** Call `finish` next. */
  begin(turn: Turn): void {
    assert(!this.#turn, 'a region runs one turn at a time');
    this.#turn = turn;
  }

  /** Whether a call of the handler would fail without being made. */
  isSetAside(name: string): boolean {
    const isResting = this.#resting.size > 0 && this.#resting.has(name);
    if (!isResting && !(this.script?.setAside.includes(name) ?? this.#ports.strikes.isSetAside(name))) return false;
    this.#noteSkip(name);
    return true;
  }

  /** Calls a handler, and returns whether it came to its end. What it did until then stays done. */
  *call(name: string, subject: Subject, run: () => unknown): Turn<boolean> {
    let hasRun = false;
    yield () => (hasRun = this.attempt(name, subject, run));
    return hasRun;
  }

  /** As `call`, but a handler that does not come to its end leaves nothing behind. */
  *atomically(name: string, subject: Subject, run: () => unknown, overflow: Overflow = 'clamp'): Turn<boolean> {
    const { time } = this.#state;
    const undo: Undo = (time.undo = []);
    time.atomicCalls++;
    time.overflow = overflow;
    const hasRun = yield* this.call(name, subject, run);
    time.undo = undefined;
    time.overflow = 'clamp';
    if (!hasRun) for (const step of undo.reverse()) step();
    return hasRun;
  }

  /**
   * As `atomically`, for a call that could wait for the next tick. Returns undefined if it must wait, since this tick
   * has run for half the limit. Many slow calls, each within its limit, would otherwise silence one zone after another
   * as they took the region over, and the tick would never be stored.
   */
  *unlessLate(name: string, subject: Subject, run: () => unknown): Turn<boolean | undefined> {
    const { watchdog } = this.#ports;
    const isSpent = this.script ? this.script.cutAt === this.#deferrable + 1 : this.#overtimeMs > OVERTIME_MS;
    if (isSpent) {
      (this.#stops ??= noStops()).cutAt = this.#deferrable + 1;
      return undefined;
    }
    this.#deferrable++;
    const lateFromMs = Math.max(watchdog.runMs, this.#state.policy.handlerLimitMs / 2);
    const hasRun = yield* this.atomically(name, subject, run);
    this.#overtimeMs += Math.max(0, watchdog.runMs - lateFromMs);
    return hasRun;
  }

  /** As `call`, from work that a `Turn` has yielded, or from inside another call, whose limit it then shares. */
  attempt(name: string, subject: Subject, run: () => unknown): boolean {
    this.wasRefused = false;
    if (this.isSetAside(name)) return false;
    if (this.#handler) return this.#attemptInside(name, subject, run);
    const { watchdog } = this.#ports;
    this.#enter(name, subject);
    let failure: { readonly error: unknown } | undefined;
    try {
      if (this.#maxUses !== 0) this.synchronous(run());
    } catch (error) {
      failure = { error };
    }
    const isOverdue = watchdog.isOverdue || this.#maxUses !== UNLIMITED;
    watchdog.leave();
    if (isOverdue) {
      this.#stop(failure?.error instanceof OverdueError ? failure.error : new OverdueError('the call ended too late'));
      throw STOPPED;
    }
    this.#handler = undefined;
    this.wasRefused = failure?.error instanceof BacklogError;
    if (failure) this.report(name, subject, failure.error);
    return !failure;
  }

  /** Gives back a handler's result, and throws if that is a promise, whose own failure is then only logged. */
  synchronous(result: unknown): unknown {
    if (result instanceof Promise) this.#refusePromise(result);
    return result;
  }

  /** Logs what a handler has thrown. One that throws for each player on each tick gets a line a second. */
  report(name: string, subject: Subject, error: unknown): void {
    const { time, layout } = this.#state;
    const handler = this.#named(name);
    this.#ports.counters.add('handler_errors');
    if (time.tick < handler.quietUntilTick) {
      handler.unlogged++;
      return;
    }
    const repeats = handler.unlogged > 0 ? { unlogged: handler.unlogged } : {};
    handler.quietUntilTick = time.tick + layout.tickHz;
    handler.unlogged = 0;
    this.#ports.log.error({ ...this.#fieldsOf(name, subject), ...repeats, err: error }, "a game's handler threw");
  }

  /** Counts one use of the world by the call that is under way, and throws if that call is over its limit. */
  noteUse(): void {
    if (!this.#handler) return;
    const { watchdog } = this.#ports;
    if (this.#uses === this.#maxUses || watchdog.isOverdue) throw new OverdueError('the call has run past its limit');
    if (++this.#uses === this.#maxUses) watchdog.enter(REPLAYED_LIMIT_MS);
  }

  /** Call as each tick ends. */
  takeStops(): Stops {
    const taken = this.#stops ?? NO_STOPS;
    this.#stops = undefined;
    this.#ticks++;
    this.#deferrable = this.#overtimeMs = 0;
    return taken;
  }

  #resume(resting: Set<string>): void {
    this.#resting = resting;
    for (let next = this.#turn?.next(); next?.done === false; next = this.#turn?.next()) {
      try {
        next.value();
      } catch (error) {
        if (error !== STOPPED) throw error;
      }
    }
    this.#turn = undefined;
  }

  #refusePromise(promise: Promise<unknown>): never {
    const [name, subject] = [this.#handler?.name ?? '', this.#subject];
    promise.catch((error: unknown) => this.report(name, subject, error));
    throw new TypeError('a handler must not be async; use a task for asynchronous work');
  }

  #noteSkip(name: string): void {
    const { stops, setAside } = (this.#stops ??= noStops());
    if (!setAside.includes(name) && !stops.some(({ handler }) => handler === name)) setAside.push(name);
  }

  #enter(name: string, subject: Subject): void {
    const handler = (this.#handler = this.#named(name));
    if (handler.ticks !== this.#ticks) handler.calls = 0;
    handler.ticks = this.#ticks;
    const call = handler.calls++;
    this.#subject = subject;
    this.#uses = 0;
    this.#maxUses = this.script ? usesUntilStop(this.script, name, call) : UNLIMITED;
    if (!this.script) this.#ports.watchdog.enter(this.#limitMs(handler));
  }

  #attemptInside(name: string, subject: Subject, run: () => unknown): boolean {
    try {
      this.synchronous(run());
      return true;
    } catch (error) {
      if (error instanceof OverdueError) throw error;
      this.report(name, subject, error);
      return false;
    }
  }

  #stop(error: OverdueError): void {
    const { log, counters, strikes } = this.#ports;
    assert(this.#handler, 'the watchdog has terminated something other than a call of the game');
    const { name, calls } = this.#handler;
    const limitMs = this.#limitMs(this.#handler);
    this.#handler = undefined;
    (this.#stops ??= noStops()).stops.push({ handler: name, call: calls - 1, uses: this.#uses });
    this.#resting.add(name);
    counters.add('handlers_stopped');
    const fields = { ...this.#fieldsOf(name, this.#subject), limitMs, err: error };
    if (!this.script && strikes.note(name))
      log.error(fields, "a game's handler ran past its limit again, and is set aside until this zone restarts");
    else log.error(fields, "a game's handler ran past its limit, and was stopped");
  }

  #limitMs({ isStart }: HandlerStats): number {
    return this.#state.policy.handlerLimitMs * (isStart ? START_LIMIT_FACTOR : 1);
  }

  /** A handler is often called many times in a row, as `step` is, so the last one is tried first. */
  #named(name: string): HandlerStats {
    if (this.#lastNamed?.name === name) return this.#lastNamed;
    let handler = this.#handlers.get(name);
    if (!handler) {
      const isStart = name === 'onStart' || name.startsWith('migrations.');
      this.#handlers.set(name, (handler = { name, isStart, calls: 0, ticks: 0, quietUntilTick: 0, unlogged: 0 }));
    }
    return (this.#lastNamed = handler);
  }

  #fieldsOf(handler: string, subject: Subject): LogFields {
    const { time, sessions } = this.#state;
    const about =
      typeof subject === 'number' ? (sessions.byEntity.get(subject)?.context ?? { entity: subject }) : subject;
    return { handler, tick: time.tick, ...about };
  }
}

/** Asks the game. A hook that throws, or gives anything but a boolean, has said no. */
export function canAct({ handlers, calls }: GameContext, session: Session): boolean {
  if (!handlers.canAct) return true;
  let answer: unknown;
  const isAnswered = calls.attempt('canAct', session.context, () => {
    answer = calls.synchronous(handlers.canAct?.(session.entity));
    if (typeof answer !== 'boolean') throw new TypeError(`expected true or false, not ${shown(answer)}`);
  });
  return isAnswered && answer === true;
}

/** Yields `work` until it gets to its end. After a call in it is stopped, it must go on from where it was. */
export function* resumable(work: () => void): Turn {
  let isDone = false as boolean;
  const workToTheEnd = (): void => {
    work();
    isDone = true;
  };
  while (!isDone) yield workToTheEnd;
}

/** Counts an error from decoding as a drop, and throws any other again. */
export function dropMalformed(counters: Counters, error: unknown, reason: string): void {
  if (!(error instanceof MalformedError || error instanceof MalformedRowsError)) throw error;
  counters.drop(reason);
}
