import type { Counters } from '@fraynet/platform/ports';
import { MalformedRowsError, readLinkRows, type Mail, type Parcel } from '@fraynet/proto';
import { InputMessage } from '@fraynet/replication';
import { BitReader, MalformedError, type EntityId } from '@fraynet/schema';
import type { Policy } from '@fraynet/transport';
import type { Handlers } from '@fraynet/world';
import type { Arrival, SessionArrival } from './arrival.ts';
import { Sign } from './conduct.ts';
import { Conversation } from './conversation.ts';
import type { Departure } from './departures.ts';
import { Effects } from './effects.ts';
import type { EntityHandle } from './entities.ts';
import { GameWorld } from './game-world.ts';
import type { GhostList } from './ghosts.ts';
import { HandlerFaults } from './handler-faults.ts';
import { adopt, handOff } from './handoffs.ts';
import { InterestHooks } from './interest-hooks.ts';
import { PlayerSteps } from './player-steps.ts';
import { Post } from './post.ts';
import type { RegionOutput } from './region-output.ts';
import type { RegionParts } from './region-parts.ts';
import { RegionScene } from './region-scene.ts';
import type { RegionState } from './region-state.ts';
import { followAim } from './rewind/aim.ts';
import { SeenWorld } from './rewind/seen-world.ts';
import { fixedLagMs } from './rewind/sightline.ts';
import { longestDelayMs } from './rewind/tier-delays.ts';
import { Roster } from './roster.ts';
import type { Session } from './session.ts';
import { receiveTaskDone, settleTask } from './task-outcomes.ts';
import { TASK_TIMEOUT_SECONDS, type PendingTask } from './tasks.ts';
import type { WaitingTimer } from './timers.ts';
import { Transfers } from './transfers.ts';
import type { Journal } from './witness.ts';

/**
 * Runs a game on a region's state. The same state, and the same calls, always give the same result. Replays rest on
 * that, so once it runs, nothing that the simulation reads may be changed but by these calls.
 */
export class Region implements RegionParts {
  readonly state: RegionState;
  readonly handlers: Handlers;
  readonly output: RegionOutput;
  readonly counters: Counters;
  readonly faults: HandlerFaults;
  readonly post: Post;
  readonly world: GameWorld;
  readonly effects: Effects = new Effects(this);
  /** Set while it is recorded. */
  journal: Journal | undefined;
  readonly #transfers = new Transfers(this);
  readonly #conversation = new Conversation(this);
  readonly #roster = new Roster(this);
  readonly #hooks: InterestHooks;
  readonly #scene: RegionScene;
  readonly #steps: PlayerSteps;
  readonly #reader = new BitReader();
  readonly #message: InputMessage;
  readonly #startedTasks: PendingTask[] = [];

  constructor(state: RegionState, handlers: Handlers, output: RegionOutput) {
    const { layout, entities, sessions, time } = state;
    this.state = state;
    this.handlers = handlers;
    this.output = output;
    this.counters = output.counters;
    this.#message = new InputMessage(layout);
    this.faults = new HandlerFaults(output.log, output.counters, time, layout.tickHz);
    this.#hooks = new InterestHooks(handlers, entities, sessions, this.faults);
    this.post = new Post(state, this.#hooks, output);
    this.world = new GameWorld(state, {
      post: this.post,
      effects: this.effects,
      transfers: this.#transfers,
      onTask: (pending) => this.#startedTasks.push(pending),
      seenBy: (session) => new SeenWorld(this, session),
    });
    this.#scene = new RegionScene(state, this.world);
    this.#steps = new PlayerSteps(this, this.#scene);
  }

  /**
   * Takes a client's unreliable message, which reached its gateway `waitedMs` before it was passed on, or -1 if it has
   * come by another region. Returns false if the player is not here.
   */
  receiveInputs(entity: EntityId, bytes: Uint8Array, start: number, end: number, waitedMs: number): boolean {
    const { sessions, time } = this.state;
    const seat = sessions.seats.find(entity);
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
    const { seats } = sessions;
    const nextTick = time.tick + 1;
    const firstStepTick = nextTick - seats.lagTicks[seat];
    this.journal?.inputs(seats.entities[seat], message, seats.inputs.firstNews(seat, message, firstStepTick), waitedMs);
    if (message.received !== seats.acks[seat]) this.#takeAck(sessions.at(seat), message.received);
    seats.conduct.signs[seat] |= Sign.heard;
    if (message.count === 0) return;
    const tooEarly = seats.inputs.add(seat, message, firstStepTick);
    if (tooEarly > 0) this.counters.drop('input-too-early', tooEarly);
    if (waitedMs >= 0) seats.timings.note(seat, message, nextTick, waitedMs);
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
    if (!ghosts.canRead(list)) return false;
    try {
      const isWhole = ghosts.applyRows(list, this.journal);
      ghosts.applyNews(list);
      this.journal?.ghosts(list);
      return isWhole;
    } catch (error) {
      this.journal?.spoil('a list of ghosts was malformed');
      throw error;
    }
  }

  /** Takes in entities from another region, between two ticks. Returns the players among them. */
  adopt(parcel: Parcel): Session[] {
    try {
      const sessions = adopt(this.state, parcel);
      this.#hooks.updateVisibility();
      for (const session of sessions) this.post.catchUp(session);
      this.journal?.parcel(parcel);
      return sessions;
    } catch (error) {
      this.journal?.spoil('a parcel was malformed');
      throw error;
    }
  }

  /** Gives entities to another region, between two ticks. */
  handOff(region: number, leaving: readonly EntityHandle[]): Departure {
    const departure = handOff(this.state, region, leaving);
    this.journal?.handoff(region, departure.entities);
    return departure;
  }

  /** The session has a new connection, which is sent nothing until its `attach` has arrived. */
  reconnect(session: Session, generation: number): void {
    session.generation = generation;
    session.link = 'none';
    this.journal?.reconnect(session.entity.id, generation);
  }

  /** Lets go of the handoffs that are too old to matter. */
  forget(arrivedBeforeTick: number): void {
    const { arrivals, departures, time, layout } = this.state;
    arrivals.forgetBefore(arrivedBeforeTick);
    const departed = departures.expire(time.tick, layout.tickHz);
    this.journal?.forget(arrivedBeforeTick, departed);
  }

  setPolicy(policy: Policy): void {
    if (policy === this.state.policy) return;
    this.state.policy = policy;
    this.journal?.policy(policy);
  }

  /** Runs one tick. It need not be the next: the ticks between are then skipped. */
  tick(tick: number, arrivals: readonly Arrival[]): void {
    const { state, world, handlers, faults } = this;
    const { time, timers, tasks, entities, layout } = state;
    const lastTick = time.tick;
    this.journal?.beforeTick(arrivals);
    if (lastTick % layout.ticksPerSend === 0) this.#remember(lastTick);
    time.tick = tick;
    time.isRunning = true;
    state.ghosts.expire(tick);
    if (!state.hasStarted && state.region === 0) faults.guard('onStart', {}, () => handlers.onStart?.(world));
    state.hasStarted = true;
    for (const arrival of arrivals) this.#arrive(arrival);
    for (const id of tasks.overdue(tick))
      settleTask(this, id, { ok: false, error: `timed out after ${TASK_TIMEOUT_SECONDS} s` });
    this.counters.add('missed_inputs', this.#steps.run(lastTick));
    this.counters.add('player_ticks', state.sessions.byEntity.size);
    this.#scene.tick = tick;
    if (layout.simulate) faults.guard('simulate', {}, () => layout.simulate?.(this.#scene, world.dt));
    timers.fire(lastTick, tick, (waiting) => this.#fire(waiting));
    handlers.systems?.forEach((system, index) => {
      faults.guard(`systems[${index}]`, { system: system.name }, () => system(world));
    });
    this.#conversation.update();
    if (tick % layout.tickHz === 0) this.#roster.review();

    // Ending a session runs `onLeave`, whose events may overfill another session's outbox and end that one too.
    do {
      this.effects.flush();
      time.isRunning = false;
      entities.locateMoved();
      this.#hooks.updateVisibility();
      this.post.flush();
      time.isRunning = true;
    } while (this.#roster.endSessions());
    time.isRunning = false;

    if (tick % layout.ticksPerSend === 0) this.#hooks.updatePromotions(world, (session) => followAim(state, session));
    for (const { id, task, lanes } of this.#startedTasks.splice(0))
      this.output.runTask(id, task.name, task.payload.load(lanes));
    this.journal?.afterTick();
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

  /** After a crash, a player's saved record may be about to replace its state, and may show that this has run. */
  #fire(waiting: WaitingTimer): void {
    const { sessions, timers, time } = this.state;
    const { timer, entity, lanes } = waiting;
    const run = (): unknown => this.handlers.timers[timer.name](this.world, entity, timer.payload.load(lanes));
    if (sessions.byEntity.get(entity.id)?.file.isVerified === false) timers.add({ ...waiting, dueTick: time.tick + 1 });
    else this.faults.guard(`timers.${timer.name}`, { entity: entity.id }, run);
  }

  #takeLinks(rows: Uint8Array): void {
    const { seats } = this.state.sessions;
    try {
      readLinkRows(rows, (entity, rttMs, jitterMs) => {
        const seat = seats.find(entity);
        if (seat !== undefined) seats.conduct.noteLink(seat, rttMs, jitterMs);
      });
    } catch (error) {
      if (!(error instanceof MalformedRowsError)) throw error;
      this.counters.drop('bus-malformed');
    }
  }

  #takeAck({ awaitsRestart, outbox, seat }: Session, received: number): void {
    if (awaitsRestart) return;
    if (outbox.ack(received)) this.state.sessions.seats.acks[seat] = received;
    else this.counters.drop('ack-of-unsent');
  }

  #arrive(arrival: Arrival): void {
    if (arrival.type === 'join') {
      this.#roster.join(arrival);
    } else if (arrival.type === 'task') {
      settleTask(this, arrival.id, arrival.outcome);
    } else if (arrival.type === 'links') {
      this.#takeLinks(arrival.rows);
    } else if (arrival.type === 'mail') {
      this.#openMail(arrival.mail);
    } else {
      const session = this.state.sessions.byEntity.get(arrival.entity);
      if (session) this.#arriveFor(session, arrival);
    }
  }

  #arriveFor(session: Session, arrival: SessionArrival): void {
    switch (arrival.type) {
      case 'attach':
        this.#conversation.attach(session, arrival.have);
        break;
      case 'message':
        if (!session.ending) this.#conversation.receive(session, arrival.bytes);
        break;
      case 'leave':
        session.end(arrival.ending);
        break;
      case 'saved':
        session.savedTicket = Math.max(session.savedTicket, arrival.ticket);
        break;
      case 'verified':
        this.#roster.verify(session, arrival.newer);
        break;
      case 'counterpart':
        this.#transfers.reconcile(session, arrival.counterpart);
    }
  }

  #openMail({ entity: id, effect, letter, taskDone }: Mail): void {
    try {
      const entity = this.state.entities.owned(id);
      if (effect && entity) this.effects.receive(entity, effect);
      if (letter) this.post.receiveLetter(id, letter);
      if (taskDone) receiveTaskDone(this, id, taskDone);
    } catch (error) {
      if (!(error instanceof MalformedError || error instanceof MalformedRowsError)) throw error;
      this.counters.drop('bus-malformed');
    }
  }
}
