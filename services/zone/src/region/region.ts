import type { Log } from '@fraynet/platform/ports';
import type { Join } from '@fraynet/proto';
import { InputMessage, welcomeBody } from '@fraynet/replication';
import { BitReader, FieldError, MalformedError, type EntityId } from '@fraynet/schema';
import type { DisconnectReason } from '@fraynet/transport';
import { MAX_ENTITIES, type Handlers, type TaskOutcome } from '@fraynet/world';
import { runCommand, type CommandParts } from './commands.ts';
import { GameWorld } from './game-world.ts';
import { HandlerFaults } from './handler-faults.ts';
import { InterestHooks } from './interest-hooks.ts';
import { Post, type PostOutput } from './post.ts';
import type { RegionState } from './region-state.ts';
import type { Session } from './session.ts';
import { TASK_TIMEOUT_SECONDS, type PendingTask } from './tasks.ts';

/** What enters the simulation at the start of a tick. With players' inputs, it is all that ever does. */
export type Arrival =
  | { readonly type: 'join'; readonly seat: number; readonly login: Join }
  | { readonly type: 'leave'; readonly seat: number; readonly reason: DisconnectReason }
  | { readonly type: 'command'; readonly seat: number; readonly bytes: Uint8Array }
  | { readonly type: 'task'; readonly id: number; readonly outcome: TaskOutcome<unknown> };

export interface RegionOutput extends PostOutput {
  accept(seat: number, entity: EntityId): void;
  close(seat: number, reason: DisconnectReason, detail: string): void;
  /** The outcome is to come back as an arrival. */
  runTask(id: number, name: string, data: unknown): void;
  readonly log: Log;
}

/** Runs a game on a region's state. The same state, arrivals and inputs always give the same result. */
export class Region {
  readonly state: RegionState;
  readonly #handlers: Handlers;
  readonly #output: RegionOutput;
  readonly #faults: HandlerFaults;
  readonly #hooks: InterestHooks;
  readonly #post: Post;
  readonly #world: GameWorld;
  readonly #commandParts: CommandParts;
  readonly #reader = new BitReader();
  readonly #message: InputMessage;
  readonly #startedTasks: PendingTask[] = [];

  constructor(state: RegionState, handlers: Handlers, output: RegionOutput) {
    const { layout, entities, sessions, time } = state;
    const { log, counters } = output;
    this.state = state;
    this.#handlers = handlers;
    this.#output = output;
    this.#message = new InputMessage(layout);
    const faults = (this.#faults = new HandlerFaults(log, counters, time, layout.tickHz));
    const hooks = (this.#hooks = new InterestHooks(handlers, entities, sessions, faults));
    const post = (this.#post = new Post(state, hooks, output));
    const world = (this.#world = new GameWorld(state, post, (pending) => this.#startedTasks.push(pending)));
    this.#commandParts = { state, handlers, world, post, faults, counters };
  }

  /** Takes a client's unreliable message, which reached its gateway `waitedMs` before it was passed on. */
  receiveInputs(seat: number, bytes: Uint8Array, start: number, end: number, waitedMs: number): void {
    const { sessions, time } = this.state;
    const { counters } = this.#output;
    const session = sessions.bySeat.get(seat);
    if (!session) {
      counters.drop('input-without-session');
      return;
    }
    const message = this.#message;
    const nextTick = time.tick + 1;
    try {
      sessions.inputCodec.read(this.#reader.reset(bytes, start, end), nextTick, message);
    } catch (error) {
      if (!(error instanceof MalformedError)) throw error;
      counters.drop('input-malformed');
      return;
    }
    if (!session.outbox.ack(message.received)) counters.drop('ack-of-unsent');
    if (message.count === 0) return;
    const tooEarly = session.inputs.add(message, nextTick);
    if (tooEarly > 0) counters.drop('input-too-early', tooEarly);
    session.timing.note(message, nextTick, waitedMs);
  }

  /** Runs one tick. It need not be the next: the ticks between are then skipped. */
  tick(tick: number, arrivals: readonly Arrival[]): void {
    const { time, timers, tasks, entities, layout } = this.state;
    const world = this.#world;
    const lastTick = time.tick;
    time.tick = tick;
    time.isRunning = true;
    if (!this.state.hasStarted) this.#faults.guard('onStart', {}, () => this.#handlers.onStart?.(world));
    this.state.hasStarted = true;
    for (const arrival of arrivals) this.#arrive(arrival);
    for (const id of tasks.overdue(tick))
      this.#settleTask(id, { ok: false, error: `timed out after ${TASK_TIMEOUT_SECONDS} s` });
    this.#stepPlayers();
    timers.fire(lastTick, tick, ({ timer, entity, lanes }) => {
      const run = (): unknown => this.#handlers.timers[timer.name](world, entity, timer.payload.load(lanes));
      this.#faults.guard(`timers.${timer.name}`, { entity: entity.id }, run);
    });
    this.#handlers.systems?.forEach((system, index) => {
      this.#faults.guard(`systems[${index}]`, { system: system.name }, () => system(world));
    });

    // Ending a session runs `onLeave`, whose events may overfill another session's outbox and end that one too.
    do {
      time.isRunning = false;
      entities.locateMoved();
      this.#hooks.updateVisibility();
      this.#post.flush();
      time.isRunning = true;
    } while (this.#endSessions());
    time.isRunning = false;

    if (tick % layout.ticksPerSend === 0) this.#hooks.updatePromotions(world);
    for (const { id, task, lanes } of this.#startedTasks.splice(0))
      this.#output.runTask(id, task.name, task.payload.load(lanes));
  }

  #arrive(arrival: Arrival): void {
    if (arrival.type === 'join') {
      this.#join(arrival.seat, arrival.login);
    } else if (arrival.type === 'task') {
      this.#settleTask(arrival.id, arrival.outcome);
    } else {
      const session = this.state.sessions.bySeat.get(arrival.seat);
      if (!session) return;
      if (arrival.type === 'leave') this.#leave(session, arrival.reason);
      else if (!session.ending) runCommand(this.#commandParts, session, arrival.bytes);
    }
  }

  #join(seat: number, login: Join): void {
    const { sessions, entities, layout, time } = this.state;
    const earlier = sessions.byAccount.get(login.account);
    if (earlier) this.#close(earlier, 'replaced', 'the account logged in again');
    if (entities.store.size >= MAX_ENTITIES) {
      this.#output.close(seat, 'server-full', 'the world has no room for another entity');
      return;
    }
    const session = sessions.add(seat, login, entities.spawn(layout.player, {}));
    this.#output.counters.add('joins');
    if (!this.#faults.guard('onJoin', session.context, () => this.#handlers.onJoin?.(this.#world, session.player))) {
      session.end('server-error', 'the game failed to set up the player');
    }
    // A player whom the game turns away must not come to believe that it has joined.
    if (session.ending) {
      this.#close(session, session.ending.reason, session.ending.detail);
      return;
    }
    this.#output.accept(seat, session.entity.id);
    this.#post.send(session, welcomeBody(layout, session.entity.id, time.tick), false);
  }

  #close(session: Session, reason: DisconnectReason, detail: string): void {
    this.#leave(session, reason);
    this.#output.close(session.seat, reason, detail);
  }

  #leave(session: Session, reason: DisconnectReason): void {
    this.#faults.guard('onLeave', session.context, () => this.#handlers.onLeave?.(this.#world, session.player, reason));
    this.state.sessions.remove(session);
    this.#world.despawn(session.entity);
  }

  /** Returns whether any ended. */
  #endSessions(): boolean {
    const { bySeat } = this.state.sessions;
    const before = bySeat.size;
    for (const session of bySeat.values()) {
      if (session.ending) this.#close(session, session.ending.reason, session.ending.detail);
    }
    return bySeat.size < before;
  }

  #stepPlayers(): void {
    const { sessions, layout, time } = this.state;
    let missed = 0;
    for (const session of sessions.bySeat.values()) {
      if (!session.inputs.take(time.tick)) missed++;
      try {
        this.#faults.checkSynchronous(
          'step',
          session.context,
          layout.step(session.entity, session.input, this.#world.dt),
        );
      } catch (error) {
        this.#faults.report('step', session.context, error);
      }
    }
    this.#output.counters.add('player_ticks', sessions.bySeat.size);
    this.#output.counters.add('missed_inputs', missed);
  }

  #settleTask(id: number, given: TaskOutcome<unknown>): void {
    const pending = this.state.tasks.take(id);
    if (!pending) {
      this.#output.counters.drop('task-too-late');
      return;
    }
    const { task, entity, lanes } = pending;
    let outcome = given;
    try {
      // Quantized like all else that enters the simulation, and no longer shared with the code that made it.
      if (given.ok) outcome = { ok: true, value: task.result.load(task.result.store(given.value)) };
    } catch (error) {
      this.#faults.report(`tasks.${task.name}.run`, { entity }, error);
      outcome = { ok: false, error: error instanceof FieldError ? error.message : 'its result could not be read' };
    }
    this.#faults.guard(`tasks.${task.name}.done`, { entity }, () =>
      this.#handlers.tasks[task.name].done(
        this.#world,
        this.state.entities.get(entity),
        outcome,
        task.payload.load(lanes),
      ),
    );
  }
}
