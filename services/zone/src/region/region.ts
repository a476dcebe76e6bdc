/*
 * A region runs a game on one part of the map. Its whole state is data, a `RegionState`, and it does no I/O and reads
 * no clock, so the same state and the same calls always give the same result. Replays rest on that: once a region runs,
 * only the methods below may change what its simulation reads. Its results leave through a `RegionOutput`.
 *
 * Between ticks the host calls these, in any order: `receiveInputs`, `receiveGhosts`, `adopt`, `handOff`, `reconnect`
 * and `setPolicy`. It then calls `beginTick` on each region that is due, and `GameCalls.finish` runs them all. A tick:
 *
 *   1. notes where everything is, for lag compensation                               rewind/
 *   2. runs `onStart` in a new world, and then the arrivals: joins, commands, ...    sessions/
 *   3. fails the overdue tasks, and retries the kept messages that are due           effects/
 *   4. runs the game's `step` for each player, with one input each                   sessions/player-steps.ts
 *   5. runs `simulate`, the timers that are due, and the systems                     game/
 *   6. settles: runs the effects, asks who may see what, sends events and replies    events/
 *   7. removes the players whose sessions have ended, and settles again
 *
 * Afterwards the host publishes what has changed, and commits `state.takeChanges()`; see stored/.
 */
import assert from 'node:assert';
import { readLinkRows, type Handoff } from '@fraynet/bus';
import { InputMessage } from '@fraynet/replication';
import { BitReader, type EntityId } from '@fraynet/schema';
import type { Counters } from '@fraynet/telemetry';
import type { Policy } from '@fraynet/transport';
import { stepsOf, type Handlers } from '@fraynet/world';
import type { GhostList } from './borders/ghosts.ts';
import { adopt, handOff } from './borders/handoffs.ts';
import { Deliveries } from './effects/deliveries.ts';
import { TIMED_OUT } from './effects/tasks.ts';
import { Transfers } from './effects/transfers.ts';
import type { EntityHandle } from './entities/entities.ts';
import { EventDispatch } from './events/event-dispatch.ts';
import { AskedWeights, InterestHooks } from './events/interest-hooks.ts';
import { dropMalformed, GameCalls, type Turn } from './game/game-calls.ts';
import { GameWorld, RegionScene } from './game/game-world.ts';
import type { Arrival, Recording, RegionOutput } from './ports.ts';
import type { RegionState } from './region-state.ts';
import { recordPositions } from './rewind/seen-world.ts';
import { receiveMessage, sendSavedReplies, sync } from './sessions/commands.ts';
import { endLaggingAndIdle, join, removeEnded } from './sessions/joins.ts';
import { PlayerSteps } from './sessions/player-steps.ts';
import { Sign } from './sessions/session-rows.ts';
import type { Session } from './sessions/sessions.ts';

/** How long a timer waits whose handler is set aside, or was refused by a full queue. */
const POSTPONED_SECONDS = 5;

/** Its public fields are what its parts share. Each part declares which of them it uses. */
export class Region {
  readonly state: RegionState;
  readonly handlers: Handlers;
  readonly output: RegionOutput;
  readonly counters: Counters;
  readonly calls: GameCalls;
  readonly events: EventDispatch;
  readonly world: GameWorld;
  readonly deliveries: Deliveries = new Deliveries(this);
  readonly transfers: Transfers = new Transfers(this);
  /** Undefined if the game gives no weights. */
  readonly weights: AskedWeights | undefined;
  /** Set while it is recorded. */
  recording: Recording | undefined;
  readonly #hooks: InterestHooks = new InterestHooks(this);
  readonly #scene: RegionScene;
  readonly #steps: PlayerSteps;
  readonly #simulate: (() => void) | undefined;
  readonly #systems: (() => void)[];
  readonly #reader = new BitReader();
  readonly #message: InputMessage;

  constructor(state: RegionState, handlers: Handlers, output: RegionOutput) {
    const { layout, hasLand } = state;
    this.state = state;
    this.handlers = handlers;
    this.output = output;
    this.counters = output.counters;
    this.#message = new InputMessage(layout);
    this.calls = new GameCalls(state, output);
    this.events = new EventDispatch(state, this.#hooks, output);
    this.weights = handlers.weight && new AskedWeights(state, this.#hooks);
    this.world = new GameWorld(this);
    this.#scene = new RegionScene(state, this.world);
    this.#steps = new PlayerSteps(this, this.#scene);
    const simulate = (): unknown => layout.simulate?.(this.#scene, this.world.dt);
    this.#simulate = layout.simulate && hasLand ? () => this.calls.attempt('simulate', {}, simulate) : undefined;
    this.#systems = (hasLand ? (handlers.systems ?? []) : []).map((system, index) => {
      const [name, subject, run] = [`systems[${index}]`, { system: system.name }, () => system(this.world)] as const;
      return () => this.calls.attempt(name, subject, run);
    });
  }

  /**
   * Takes a client's message of inputs, which waited `waitedMs` at its gateway, or -1 if another region has forwarded
   * it. Returns false if the player is not here.
   */
  receiveInputs(entity: EntityId, bytes: Uint8Array, start: number, end: number, waitedMs: number): boolean {
    const { sessions, time } = this.state;
    const row = sessions.rows.find(entity);
    if (row === undefined) return false;
    try {
      sessions.inputCodec.read(this.#reader.reset(bytes, start, end), time.tick + 1, this.#message);
    } catch (error) {
      dropMalformed(this.counters, error, 'input-malformed');
      return true;
    }
    this.takeInputs(row, this.#message, waitedMs);
    return true;
  }

  /** As `receiveInputs`, for a message that has been decoded. */
  takeInputs(row: number, message: InputMessage, waitedMs: number): void {
    const { sessions, time } = this.state;
    const { rows } = sessions;
    const nextTick = time.tick + 1;
    const firstStepTick = nextTick - rows.lagTicks[row];
    this.recording?.inputs(rows.entities[row], message, rows.inputs.firstNews(row, message, firstStepTick), waitedMs);
    if (message.received !== rows.acks[row] && !sessions.at(row).ack(message.received))
      this.counters.drop('ack-of-unsent');
    rows.signs[row] |= Sign.heard;
    if (message.count === 0) return;
    const tooEarly = rows.inputs.add(row, message, firstStepTick);
    if (tooEarly > 0) this.counters.drop('input-too-early', tooEarly);
    if (waitedMs >= 0) rows.noteTiming(row, message, nextTick, waitedMs);
    if (!message.claim) return;
    const firstTick = message.newestTick - message.count + 1;
    const lastTick = message.newestTick - tooEarly;
    rows.sightings.take(row, message.claim, { firstTick, lastTick, waitedMs: Math.max(0, waitedMs) }, nextTick);
    if (message.claim.aim !== 0) sessions.aiming.add(sessions.at(row));
  }

  /** Returns false if the region needs a list of every ghost. Throws `MalformedRowsError`. */
  receiveGhosts(list: GhostList): boolean {
    const { ghosts, time } = this.state;
    assert(!time.isRunning, 'ghosts change only between ticks');
    if (ghosts.isOvertaken(list)) return true;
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

  /** Takes in entities from another region. Returns the players among them. */
  adopt(handoff: Handoff): Session[] {
    assert(!this.state.time.isRunning, 'entities are adopted only between ticks');
    try {
      const sessions = adopt(this.state, handoff);
      this.calls.begin(this.#hooks.updateVisibility());
      GameCalls.finish([this.calls], this.output.watchdog);
      for (const session of sessions) this.events.catchUp(session);
      this.recording?.step({ parcel: { contents: new Uint8Array(handoff.contents), isStale: handoff.isStale } });
      return sessions;
    } catch (error) {
      this.recording?.spoil('a handoff was malformed');
      throw error;
    }
  }

  /** Gives up entities to another region. Returns the contents of their handoff. */
  handOff(region: number, leaving: readonly EntityHandle[]): Uint8Array {
    assert(!this.state.time.isRunning, 'entities are handed off only between ticks');
    const contents = handOff(this.state, region, leaving);
    this.recording?.step({ handoff: { region, entities: leaving.map(({ id }) => id) } });
    return contents;
  }

  /** The session has a new connection, which is sent nothing until its `attach` has arrived. */
  reconnect(session: Session, generation: number): void {
    session.generation = generation;
    session.link = 'none';
    this.state.sessions.changed.add(session);
    this.recording?.step({ reconnect: { entity: session.entity.id, generation } });
  }

  setPolicy(policy: Policy): void {
    if (policy === this.state.policy) return;
    this.state.policy = policy;
    this.recording?.step({ policy: JSON.stringify(policy) });
  }

  /** Prepares a tick, which runs in `GameCalls.finish`. It need not be the next: the ticks between are then skipped. */
  beginTick(tick: number, arrivals: readonly Arrival[]): void {
    assert(tick > this.state.time.tick, "a region's ticks only go forward");
    this.calls.begin(this.#tick(tick, arrivals));
  }

  /** As `beginTick`, and runs the tick at once. */
  tick(tick: number, arrivals: readonly Arrival[]): void {
    this.beginTick(tick, arrivals);
    GameCalls.finish([this.calls], this.output.watchdog);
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
    // The last tick's positions are taken only now, when its ghosts have come too.
    if (lastTick % layout.ticksPerSend === 0) recordPositions(state);
    time.tick = tick;
    time.isRunning = true;
    state.ghosts.expire(tick);
    if (!state.hasStarted && state.region === 0) yield* calls.call('onStart', {}, () => handlers.onStart?.(world));
    state.start();
    for (const arrival of arrivals) yield* this.#arrive(arrival);
    // Most regions of a large world have none of these, and even a turn that finds nothing to do has a cost.
    if (tasks.size > 0) for (const id of tasks.overdue(tick)) yield* deliveries.settleTask(id, TIMED_OUT);
    if (kept.size > 0) yield* deliveries.retry();
    if (state.playerCount > 0) yield* this.#steps.run(lastTick);
    this.#scene.tick = tick;
    if (this.#simulate) yield this.#simulate;
    if (timers.size > 0) yield* this.#fireTimers(lastTick);
    for (const callSystem of this.#systems) yield callSystem;
    sendSavedReplies(this);
    if (tick % layout.tickHz === 0) endLaggingAndIdle(state);
    yield* this.#settle();
    // Ending a session runs `onLeave`, whose events may overfill another session's outbox and end that one too.
    while (sessions.ending.size > 0) {
      time.isRunning = true;
      yield* removeEnded(this);
      yield* this.#settle();
    }
    if (tick % layout.ticksPerSend === 0 && state.playerCount > 0) yield* this.#hooks.updatePromotions();
    assert(!time.undo && !deliveries.hasQueued, 'a tick leaves no call or effect unfinished');
    assert(sessions.rows.order.length === state.playerCount, 'each session has one row');
    const stops = calls.takeStops();
    this.recording?.afterTick(stops);
  }

  /** Runs the effects. The world then stands still, while it is worked out who sees what and the messages go out. */
  *#settle(): Turn {
    const { time, entities } = this.state;
    if (this.deliveries.hasQueued) yield* this.deliveries.flush();
    time.isRunning = false;
    entities.locateMoved();
    if (entities.hasUnvisited) yield* this.#hooks.updateVisibility();
    this.events.flush();
  }

  *#arrive(arrival: Arrival): Turn {
    const { state, deliveries } = this;
    if ('entity' in arrival) {
      const session = state.sessions.byEntity.get(arrival.entity);
      if (!session) return;
      if (arrival.type === 'attach') sync(this, session, session.awaitsRestart ? 0 : arrival.have);
      else if (arrival.type === 'message') yield* receiveMessage(this, session, arrival.bytes);
      else if (arrival.type === 'leave') session.end(arrival.ending);
      else if (arrival.type === 'saved') session.savedTicket = Math.max(session.savedTicket, arrival.ticket);
      else yield* this.transfers.reconcile(session, arrival.counterpart);
    } else if (arrival.type === 'region-message') {
      const { entity, reliableEvent } = arrival.message;
      if (reliableEvent) this.events.receiveReliable(entity, reliableEvent);
      else yield* deliveries.deliver(arrival.message);
    } else if (arrival.type === 'join') yield* join(this, arrival);
    else if (arrival.type === 'task') yield* deliveries.settleTask(arrival.id, arrival.outcome);
    else if (arrival.type === 'whereabouts') yield* deliveries.takeWhereabouts(arrival.whereabouts);
    else if (arrival.type === 'links') this.#takeLinks(arrival.rows);
    else if (arrival.type === 'migrate') yield* this.#migrateWorld(arrival.last);
    else if (arrival.type === 'stored') state.storedTick = arrival.tick;
    else state.setConditions(arrival.conditions);
  }

  #takeLinks(bytes: Uint8Array): void {
    try {
      readLinkRows(bytes, (entity, rttMs, jitterMs) => this.state.sessions.rows.noteLink(entity, rttMs, jitterMs));
    } catch (error) {
      dropMalformed(this.counters, error, 'bus-malformed');
    }
  }

  /** A timer that cannot run through no fault of its own is set again, for a later tick. */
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

  /** The steps of one migration succeed or fail together. After a failure, the rest wait for the next start. */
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
}
