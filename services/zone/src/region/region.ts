import { MalformedRowsError, readLinkRows, type Handoff, type ReliableEvent } from '@fraynet/bus';
import { InputMessage } from '@fraynet/replication';
import { BitReader, MalformedError, type EntityId } from '@fraynet/schema';
import type { Counters } from '@fraynet/telemetry';
import type { Policy } from '@fraynet/transport';
import { stepsOf, type Handlers } from '@fraynet/world';
import type { GhostList } from './borders/ghosts.ts';
import { adopt, handOff } from './borders/handoffs.ts';
import { Deliveries, Effects } from './effects/deliveries.ts';
import { TASK_TIMEOUT_SECONDS } from './effects/tasks.ts';
import { Transfers } from './effects/transfers.ts';
import type { EntityHandle } from './entities/entities.ts';
import { EventDispatch } from './events/event-dispatch.ts';
import { InterestHooks } from './events/interest-hooks.ts';
import { GameCalls, type Turn } from './game/game-calls.ts';
import { GameWorld, RegionScene } from './game/game-world.ts';
import type { Arrival, Recording, RegionOutput, SessionArrival } from './ports.ts';
import type { RegionParts } from './region-parts.ts';
import type { RegionState } from './region-state.ts';
import { followAim, longestDelayMs, SeenWorld } from './rewind/seen-world.ts';
import { fixedLagMs } from './rewind/sightline.ts';
import { Conversation } from './sessions/commands.ts';
import { Roster } from './sessions/joins.ts';
import { PlayerSteps } from './sessions/player-steps.ts';
import { Sign } from './sessions/session-rows.ts';
import type { Session } from './sessions/sessions.ts';

const POSTPONED_SECONDS = 5;
const TIMED_OUT = { ok: false, error: `timed out after ${TASK_TIMEOUT_SECONDS} s` } as const;

/**
 * Runs a game on a region's state. The same state, and the same calls, always give the same result. Replays rest on
 * that, so once it runs, nothing that the simulation reads may be changed but by these calls.
 */
export class Region implements RegionParts {
  readonly state: RegionState;
  readonly handlers: Handlers;
  readonly output: RegionOutput;
  readonly counters: Counters;
  readonly calls: GameCalls;
  readonly post: EventDispatch;
  readonly world: GameWorld;
  readonly deliveries = new Deliveries(this);
  readonly effects: Effects = new Effects(this);
  /** Set while it is recorded. */
  recording: Recording | undefined;
  readonly #transfers = new Transfers(this);
  readonly #conversation = new Conversation(this);
  readonly #roster = new Roster(this);
  readonly #hooks: InterestHooks;
  readonly #scene: RegionScene;
  readonly #steps: PlayerSteps;
  readonly #simulate: (() => void) | undefined;
  readonly #systems: (() => void)[];
  readonly #reader = new BitReader();
  readonly #message: InputMessage;

  constructor(state: RegionState, handlers: Handlers, output: RegionOutput) {
    const { layout, entities, sessions } = state;
    this.state = state;
    this.handlers = handlers;
    this.output = output;
    this.counters = output.counters;
    this.#message = new InputMessage(layout);
    this.calls = new GameCalls(state, output);
    this.#hooks = new InterestHooks(handlers, entities, sessions, this.calls);
    this.post = new EventDispatch(state, this.#hooks, output);
    this.world = new GameWorld(state, {
      post: this.post,
      effects: this.effects,
      transfers: this.#transfers,
      seenBy: (session) => new SeenWorld(this, session),
    });
    this.#scene = new RegionScene(state, this.world);
    this.#steps = new PlayerSteps(this, this.#scene);
    const simulate = (): unknown => layout.simulate?.(this.#scene, this.world.dt);
    const { hasLand } = state;
    this.#simulate = layout.simulate && hasLand ? () => this.calls.attempt('simulate', {}, simulate) : undefined;
    this.#systems = (hasLand ? (handlers.systems ?? []) : []).map((system, index) => {
      const [name, subject, run] = [`systems[${index}]`, { system: system.name }, () => system(this.world)] as const;
      return () => this.calls.attempt(name, subject, run);
    });
  }

  /**
   * Takes a client's unreliable message, which reached its gateway `waitedMs` before it was passed on, or -1 if it has
   * come by another region. Returns false if the player is not here.
   */
  receiveInputs(entity: EntityId, bytes: Uint8Array, start: number, end: number, waitedMs: number): boolean {
    const { sessions, time } = this.state;
    const seat = sessions.rows.find(entity);
    if (seat === undefined) return false;
    try {
      sessions.inputCodec.read(this.#reader.reset(bytes, start, end), time.tick + 1, this.#message);
    } catch (error) {
      if (!(error instanceof MalformedError)) throw error;
      this.counters.drop('input-malformed');
      return true;
    }
    this.takeInputs(seat, this.#message, waitedMs);
    return true;
  }

  /** As `receiveInputs`, for a message that has been decoded. */
  takeInputs(seat: number, message: InputMessage, waitedMs: number): void {
    const { sessions, time } = this.state;
    const { rows } = sessions;
    const nextTick = time.tick + 1;
    const firstStepTick = nextTick - rows.lagTicks[seat];
    this.recording?.inputs(rows.entities[seat], message, rows.inputs.firstNews(seat, message, firstStepTick), waitedMs);
    if (message.received !== rows.acks[seat]) this.#takeAck(sessions.at(seat), message.received);
    rows.conduct.signs[seat] |= Sign.heard;
    if (message.count === 0) return;
    const tooEarly = rows.inputs.add(seat, message, firstStepTick);
    if (tooEarly > 0) this.counters.drop('input-too-early', tooEarly);
    if (waitedMs >= 0) rows.timings.note(seat, message, nextTick, waitedMs);
    if (!message.claim) return;
    const session = sessions.at(seat);
    const { newestTick, count } = message;
    const kept = {
      firstTick: newestTick - count + 1,
      lastTick: newestTick - tooEarly,
      waitedMs: Math.max(0, waitedMs),
    };
    session.sightline.take(message.claim, kept, nextTick);
    if (message.claim.aim !== 0) sessions.aiming.add(session);
  }

  /** Returns false if the list builds on something that this region lacks. Throws `MalformedRowsError`. */
  receiveGhosts(list: GhostList): boolean {
    const { ghosts } = this.state;
    try {
      const isWhole = ghosts.applyRows(list, this.recording);
      ghosts.applyNews(list);
      this.recording?.ghosts(list);
      return isWhole;
    } catch (error) {
      this.recording?.spoil('a list of ghosts was malformed');
      throw error;
    }
  }

  /** Takes in entities from another region, between two ticks. Returns the players among them. */
  adopt(handoff: Handoff): Session[] {
    try {
      const sessions = adopt(this.state, handoff);
      this.calls.begin(this.#hooks.updateVisibility());
      GameCalls.finish([this.calls], this.output.watchdog);
      for (const session of sessions) this.post.catchUp(session);
      this.recording?.adopted(handoff);
      return sessions;
    } catch (error) {
      this.recording?.spoil('a handoff was malformed');
      throw error;
    }
  }

  /** Freezes entities for another region, between two ticks. Returns the contents of their handoff. */
  handOff(region: number, leaving: readonly EntityHandle[]): Uint8Array {
    const contents = handOff(this.state, region, leaving);
    this.recording?.handoff(
      region,
      leaving.map(({ id }) => id),
    );
    return contents;
  }

  /** The session has a new connection, which is sent nothing until its `attach` has arrived. */
  reconnect(session: Session, generation: number): void {
    session.generation = generation;
    session.link = 'none';
    this.state.sessions.changed.add(session);
    this.recording?.reconnect(session.entity.id, generation);
  }

  setPolicy(policy: Policy): void {
    if (policy === this.state.policy) return;
    this.state.policy = policy;
    this.recording?.policy(policy);
  }

  /** Runs one tick. It need not be the next: the ticks between are then skipped. */
  tick(tick: number, arrivals: readonly Arrival[]): void {
    this.beginTick(tick, arrivals);
    GameCalls.finish([this.calls], this.output.watchdog);
  }

  /** As `tick`, which then runs in `GameCalls.finish`. */
  beginTick(tick: number, arrivals: readonly Arrival[]): void {
    this.calls.begin(this.#tick(tick, arrivals));
  }

  /**
   * As `beginTick`, for a region that has no players or ghosts, nothing due and nothing arriving, so that only its
   * systems can do anything. Afterwards `state.time.hasActed` says whether they have.
   */
  beginIdleTick(tick: number): void {
    this.calls.begin(this.#idleTick(tick));
  }

  *#idleTick(tick: number): Turn {
    const { time } = this.state;
    time.tick = this.#scene.tick = tick;
    time.isRunning = true;
    time.hasActed = false;
    if (this.#simulate) yield this.#simulate;
    for (const callSystem of this.#systems) yield callSystem;
    if (time.hasActed as boolean) yield* this.#settle();
    time.isRunning = false;
    this.calls.takeStops();
  }

  *#tick(tick: number, arrivals: readonly Arrival[]): Turn {
    const { state, world, handlers, calls, deliveries } = this;
    const { time, timers, tasks, kept, sessions, layout } = state;
    const lastTick = time.tick;
    this.recording?.beforeTick(arrivals);
    if (lastTick % layout.ticksPerSend === 0) this.#remember(lastTick);
    time.tick = tick;
    time.isRunning = true;
    state.ghosts.expire(tick);
    if (!state.hasStarted && state.region === 0) yield* calls.call('onStart', {}, () => handlers.onStart?.(world));
    state.start();
    for (const arrival of arrivals) yield* this.#arrive(arrival);
    // Most regions of a large world have none of these, and a turn that finds nothing to do is not free.
    if (tasks.size > 0) for (const id of tasks.overdue(tick)) yield* deliveries.settleTask(id, TIMED_OUT);
    if (kept.size > 0) yield* deliveries.retry();
    if (sessions.byEntity.size > 0) {
      this.counters.add('missed_inputs', yield* this.#steps.run(lastTick));
      this.counters.add('player_ticks', sessions.byEntity.size);
    }
    this.#scene.tick = tick;
    if (this.#simulate) yield this.#simulate;
    if (timers.size > 0) yield* this.#fireTimers(lastTick);
    for (const callSystem of this.#systems) yield callSystem;
    this.#conversation.update();
    if (tick % layout.tickHz === 0) this.#roster.review();
    yield* this.#settle();
    // Ending a session runs `onLeave`, whose events may overfill another session's outbox and end that one too.
    while (sessions.ending.size > 0) {
      time.isRunning = true;
      yield* this.#roster.endSessions();
      yield* this.#settle();
    }
    if (tick % layout.ticksPerSend === 0 && sessions.byEntity.size > 0)
      yield* this.#hooks.updatePromotions(world, (session) => followAim(state, session));
    const stops = calls.takeStops();
    this.recording?.afterTick(stops);
  }

  /** Runs the effects. The world then stands still, while it is worked out who sees what and the messages go out. */
  *#settle(): Turn {
    const { time, entities } = this.state;
    if (!this.effects.isEmpty) yield* this.effects.flush();
    time.isRunning = false;
    entities.locateMoved();
    if (entities.hasUnvisited) yield* this.#hooks.updateVisibility();
    this.post.flush();
  }

  /** Call as the next tick begins, when the ghosts of `tick` have come too. */
  #remember(tick: number): void {
    const { layout, history, entities, sessions, ghosts, policy } = this.state;
    if (sessions.byEntity.size + ghosts.size === 0) {
      history.clear();
      return;
    }
    entities.locateMoved();
    history.record(tick, tick - (policy.maxRewindMs + fixedLagMs(layout) + longestDelayMs(layout)) / layout.tickMs);
  }

  /** A timer that cannot run through no fault of its own waits: its handler is set aside, or a queue is full. */
  *#fireTimers(lastTick: number): Turn {
    const { calls, handlers, world } = this;
    const { timers, time, layout } = this.state;
    for (const waiting of timers.takeDue(lastTick, time.tick)) {
      const { timer, entity, lanes } = waiting;
      const handler = `timers.${timer.name}`;
      const run = (): unknown => handlers.timers[timer.name](world, entity, timer.payload.load(lanes));
      const isSetAside = calls.isSetAside(handler);
      const hasRun = !isSetAside && (yield* calls.unlessLate(handler, { entity: entity.id }, run));
      if (hasRun === undefined) timers.add({ ...waiting, dueTick: time.tick + 1 });
      else if (isSetAside || (!hasRun && calls.wasRefused))
        timers.add({ ...waiting, dueTick: time.tick + POSTPONED_SECONDS * layout.tickHz });
    }
  }

  /** Those of one number stand or fall together. After a failure, it and the rest wait for the region's next start. */
  *#migrateWorld(last: number): Turn {
    const { state, calls, world } = this;
    const steps = stepsOf(this.handlers.migrations).ofWorld;
    for (const number of new Set(steps.map((step) => step.number))) {
      if (number <= state.worldMigration || number > last) continue;
      const run = (): void => steps.forEach((step) => step.number === number && calls.synchronous(step.run(world)));
      if (!(yield* calls.atomically(`migrations.${number}`, {}, run, 'throw-if-whole'))) return;
      state.noteWorldMigration(number);
      this.counters.add('world_migrations');
    }
  }

  #takeLinks(bytes: Uint8Array): void {
    const { rows } = this.state.sessions;
    try {
      readLinkRows(bytes, (entity, rttMs, jitterMs) => {
        const seat = rows.find(entity);
        if (seat !== undefined) rows.conduct.noteLink(seat, rttMs, jitterMs);
      });
    } catch (error) {
      if (!(error instanceof MalformedRowsError)) throw error;
      this.counters.drop('bus-malformed');
    }
  }

  #takeAck({ awaitsRestart, outbox, row }: Session, received: number): void {
    if (awaitsRestart) return;
    if (outbox.ack(received)) this.state.sessions.rows.acks[row] = received;
    else this.counters.drop('ack-of-unsent');
  }

  *#arrive(arrival: Arrival): Turn {
    const { state } = this;
    switch (arrival.type) {
      case 'join':
        yield* this.#roster.join(arrival);
        break;
      case 'task':
        yield* this.deliveries.settleTask(arrival.id, arrival.outcome);
        break;
      case 'links':
        this.#takeLinks(arrival.rows);
        break;
      case 'region-message':
        if (arrival.message.reliableEvent)
          this.#takeReliableEvent(arrival.message.entity, arrival.message.reliableEvent);
        else yield* this.deliveries.deliver(arrival.message);
        break;
      case 'migrate':
        yield* this.#migrateWorld(arrival.last);
        break;
      case 'stored':
        state.storedTick = arrival.tick;
        break;
      case 'conditions':
        state.conditions = arrival.conditions;
        state.departures.expire(arrival.conditions.settledTick, state.layout.tickHz);
        break;
      case 'whereabouts':
        yield* this.deliveries.takeWhereabouts(arrival.whereabouts);
        break;
      default: {
        const session = state.sessions.byEntity.get(arrival.entity);
        if (session) yield* this.#arriveFor(session, arrival);
      }
    }
  }

  *#arriveFor(session: Session, arrival: SessionArrival): Turn {
    switch (arrival.type) {
      case 'attach':
        this.#conversation.attach(session, arrival.have);
        break;
      case 'message':
        if (!session.ending) yield* this.#conversation.receive(session, arrival.bytes);
        break;
      case 'leave':
        session.end(arrival.ending);
        break;
      case 'saved':
        session.savedTicket = Math.max(session.savedTicket, arrival.ticket);
        break;
      case 'counterpart':
        yield* this.#transfers.reconcile(session, arrival.counterpart);
    }
  }

  #takeReliableEvent(entity: EntityId, reliableEvent: ReliableEvent): void {
    try {
      this.post.receiveReliable(entity, reliableEvent);
    } catch (error) {
      if (!(error instanceof MalformedError || error instanceof MalformedRowsError)) throw error;
      this.counters.drop('bus-malformed');
    }
  }
}
