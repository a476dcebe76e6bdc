import { bytesOf, lanesOf, type EventRow, type ReliableEvent } from '@fraynet/bus';
import { eventBody, itemAt, refusalBody, replyBody, withSequence, type ReplyStatus } from '@fraynet/replication';
import { loadWide, withoutHidden, type CommandLayout, type EntityId, type EventLayout } from '@fraynet/schema';
import { VISIBLE_TO_ALL } from '@fraynet/world';
import type { EntityHandle } from '../entities/entities.ts';
import { dropMalformed } from '../game/game-calls.ts';
import type { RegionOutput } from '../ports.ts';
import type { RegionState } from '../region-state.ts';
import { MAX_BACKLOG_BYTES, type Timing } from '../sessions/message-queues.ts';
import type { Session } from '../sessions/sessions.ts';
import { Act } from '../tick-state.ts';
import { isNewTo } from './broadcasts.ts';
import type { InterestHooks } from './interest-hooks.ts';

/** The most events that one tick may emit. */
const MAX_EVENTS = 1 << 16;
/** Each player gets its own copy of a reliable event, on a stream that all replies share. These bound the copies. */
const FAN_OUT_BYTES_PER_TICK = 256 * 1024;
const FAN_OUT_BURST_BYTES = 16 * 1024 * 1024;
const COPY_OVERHEAD_BYTES = 32;

type Output = Pick<RegionOutput, 'message' | 'event' | 'regionMessage' | 'counters'>;
type Send = () => void;

/** A payload, and how to make a message of it once its hidden references are blanked. */
interface Draft {
  /** The payload, then who could see each entity that it names. */
  readonly lanes: Int32Array;
  readonly references: readonly number[];
  readonly body: Uint8Array;
  readonly unordered: boolean;
  readonly timing?: Timing;
  rewrite(lanes: Int32Array): Uint8Array;
}

/**
 * A tick's events and replies. They wait for the end of the tick, when it is known who may see what, and then leave
 * in the order that they were made. A durable reply then waits for its commit too, in the session's `ReplyQueue`. Each
 * is checked at once, so that a mistake throws in the handler that made it.
 */
export class EventDispatch {
  readonly #state: RegionState;
  readonly #hooks: InterestHooks;
  readonly #output: Output;
  readonly #waiting: Send[] = [];
  /** The visibility of entities that went in this tick, which its events may still name. */
  readonly #despawned = new Map<EntityId, number>();

  constructor(state: RegionState, hooks: InterestHooks, output: Output) {
    this.#state = state;
    this.#hooks = hooks;
    this.#output = output;
  }

  emit(event: EventLayout, entity: EntityHandle | null, data: unknown): void {
    const { tick } = this.#state.time;
    if (!entity && event.audience !== 'everyone') throw new TypeError(`the event ${event.name} needs an entity`);
    if (this.#waiting.length >= MAX_EVENTS) throw new RangeError(`a tick emits at most ${MAX_EVENTS} events`);
    const payload = event.payload.store(data).slice();
    this.#state.onAct?.(Act.event, event.index, entity?.id ?? 0, payload);
    const { x, y, z } = entity ? this.#state.entities.positionOf(entity) : { x: 0, y: 0, z: 0 };
    const row = { event: event.index, tick, entity: entity?.id ?? 0, x, y, z, visibleTo: VISIBLE_TO_ALL };
    const body = event.reliable && eventBody(event, tick, payload);
    if (body && event.audience !== 'owner') this.#chargeFanOut(event, row, body.length);
    const lastVisibleTo = entity?.alive === false ? this.#hooks.visibleTo(entity) : undefined;
    this.#later(() => {
      if (entity) row.visibleTo = lastVisibleTo ?? this.#visibleTo(entity.id);
      const lanes = this.#withVisibility(payload, event.payload.references);
      if (body) this.#sendReliable(event, row, lanes);
      else this.#output.event(row, lanes, event.audience === 'everyone');
    });
  }

  /** Takes a reliable event from another region, for one player, or with `entity` 0 for all. */
  receiveReliable(entity: EntityId, event: ReliableEvent): void {
    const { sessions, broadcasts } = this.#state;
    try {
      const draft = this.#draftOf(event);
      this.#waiting.push(() => {
        const session = sessions.byEntity.get(entity);
        if (session) this.#offer(session, event, draft);
        if (entity !== 0) return;
        broadcasts.add(event);
        for (const each of sessions.byEntity.values()) if (isNewTo(each, event)) this.#offer(each, event, draft);
      });
    } catch (error) {
      dropMalformed(this.#output.counters, error, 'bus-malformed');
    }
  }

  /** Gives a player who has just been handed over the broadcasts that it missed on the way. */
  catchUp(session: Session): void {
    for (const event of this.#state.broadcasts.missedBy(session)) this.#offer(session, event, this.#draftOf(event));
  }

  /** A reply that `isStored` has waited for a save, and so need not wait for a commit. */
  reply(session: Session, sequence: number, command: CommandLayout, result: Int32Array, isStored = false): void {
    this.#state.onAct?.(Act.reply, command.index, session.entity.id, result);
    const timing = !command.durable ? 'at-once' : isStored ? 'in-turn' : { awaitsCommitOf: sequence };
    this.#later(this.#replying(session, sequence, command, result, timing));
  }

  /** Answers a command that has done nothing, or whose outcome cannot be told. */
  refuse(session: Session, sequence: number, status: Exclude<ReplyStatus, 'ok'>, command?: CommandLayout): void {
    const timing = command?.durable === false ? 'at-once' : 'in-turn';
    this.#later(() => this.#send(session, refusalBody(sequence, status), false, timing));
  }

  /** Call as a session ends. Gives what its client is still owed, to be sent once its last save is written. */
  takeLastMessages(session: Session): Uint8Array[] {
    if (session.link !== 'synced' || session.awaitsRestart) return [];
    session.held.release(Infinity, -Infinity, ({ sequence, command, lanes }) =>
      this.#replying(session, sequence, command, lanes, { awaitsCommitOf: sequence })(),
    );
    return session.queue.takeAll().map(({ bytes }, index) => withSequence(session.outbox.next + index, bytes));
  }

  /** Sends a session's unacked messages from `sequence` on again. */
  repeat(session: Session, sequence: number): void {
    session.outbox.repeat(sequence, (...message) => this.#transmit(session, ...message));
  }

  /** Call before an entity is despawned. */
  noteDespawn(entity: EntityHandle): void {
    // If the game's `hide` has to be stopped, the entity counts as hidden.
    this.#despawned.set(entity.id, 0);
    this.#despawned.set(entity.id, this.#hooks.visibleTo(entity));
  }

  /** Sends what the tick has made, and then the queued messages whose wait is over. */
  flush(): void {
    const { sessions, storedTick, tick, layout } = this.#state;
    for (const deliver of this.#waiting) deliver();
    this.#waiting.length = 0;
    for (const session of sessions.waiting) {
      const send = (body: Uint8Array, unordered: boolean): void => this.#number(session, body, unordered);
      session.queue.release(storedTick, tick, layout.tickHz, send);
    }
    if (this.#despawned.size > 0) this.#despawned.clear();
  }

  #later(deliver: Send): void {
    this.#waiting.push(deliver);
    this.#state.time.undo?.push(() => this.#waiting.pop());
  }

  /** Throws at once if the result is too large, and returns what sends it. */
  #replying(session: Session, sequence: number, command: CommandLayout, lanes: Int32Array, timing: Timing): Send {
    const rewrite = (seen: Int32Array): Uint8Array => replyBody(sequence, command, seen);
    const { references } = command.result;
    const draft = { references, body: rewrite(lanes), unordered: !command.ordered, timing, rewrite };
    return () => this.#deliver(session, { lanes: this.#withVisibility(lanes, references), ...draft });
  }

  /** A leaky bucket, which throws if the copies of a reliable event would overflow it. */
  #chargeFanOut(event: EventLayout, row: EventRow, bodyBytes: number): void {
    const state = this.#state;
    state.entities.locateMoved();
    const bytes = this.#audience(event, row).length * (bodyBytes + COPY_OVERHEAD_BYTES);
    const clearTick = Math.max(state.fanOutClearTick, row.tick) + bytes / FAN_OUT_BYTES_PER_TICK;
    if ((clearTick - row.tick) * FAN_OUT_BYTES_PER_TICK > FAN_OUT_BURST_BYTES) {
      throw new RangeError(
        `copies of the event ${event.name} come to ${bytes} bytes, more than the zone can send just now; send less, or to fewer`,
      );
    }
    const before = state.fanOutClearTick;
    state.time.undo?.push(() => (state.fanOutClearTick = before));
    state.fanOutClearTick = clearTick;
  }

  /** The players that an event is for. Ghosts may be among them. */
  #audience({ audience }: EventLayout, row: EventRow): EntityId[] {
    const { sessions, queries, layout, entities } = this.#state;
    if (audience === 'everyone') return [...sessions.byEntity.keys()];
    if (audience === 'owner') return [row.entity];
    return queries.within(row, audience.withinM, layout.player.index).map(({ slot }) => entities.store.ids[slot]);
  }

  #sendReliable(event: EventLayout, row: EventRow, lanes: Int32Array): void {
    const state = this.#state;
    const { region: origin, broadcasts, layout } = state;
    const { tick, entity: source, visibleTo } = row;
    const serial = broadcasts.nextSerial(origin, tick);
    const reliableEvent = { event: event.index, tick, lanes: bytesOf(lanes), source, visibleTo, origin, serial };
    const draft = this.#draftOf(reliableEvent);
    for (const entity of this.#audience(event, row)) {
      const session = state.sessions.byEntity.get(entity);
      const region = session ? undefined : state.regionOf(entity);
      if (session) this.#offer(session, reliableEvent, draft);
      if (region !== undefined) this.#output.regionMessage(region, { entity, hops: 0, reliableEvent });
    }
    if (event.audience !== 'everyone' || (layout.regions.count === 1 && origin === 0)) return;
    broadcasts.add(reliableEvent);
    for (let region = 0; region < layout.regions.count; region++)
      if (region !== origin) this.#output.regionMessage(region, { entity: 0, hops: 0, reliableEvent });
  }

  #draftOf(reliableEvent: ReliableEvent): Draft {
    const event = itemAt(this.#state.layout.events.list, reliableEvent.event, 'event');
    const { references, laneCount } = event.payload;
    const lanes = lanesOf(reliableEvent.lanes, laneCount + references.length);
    const rewrite = (seen: Int32Array): Uint8Array => eventBody(event, reliableEvent.tick, seen);
    return { lanes, references, body: rewrite(lanes), unordered: !event.ordered, rewrite };
  }

  #offer(session: Session, { source, visibleTo }: ReliableEvent, draft: Draft): void {
    if (session.entity.id === source || (visibleTo & session.groups) !== 0) this.#deliver(session, draft);
  }

  #deliver(session: Session, draft: Draft): void {
    const { lanes, references } = draft;
    const isHidden = (id: EntityId, index: number): boolean =>
      id !== session.entity.id && (lanes[lanes.length - references.length + index] & session.groups) === 0;
    const seen = withoutHidden(lanes, references, isHidden);
    this.#send(session, seen === lanes ? draft.body : draft.rewrite(seen), draft.unordered, draft.timing);
  }

  #send(session: Session, body: Uint8Array, unordered: boolean, timing: Timing = 'in-turn'): void {
    const state = this.#state;
    if (!state.sessions.has(session)) return;
    if (!session.queue.hold(body, unordered, timing, state.time.tick)) this.#number(session, body, unordered);
    else state.sessions.waiting.add(session);
    if (typeof timing === 'object') state.wantsCommit = true;
  }

  /** Gives a message its place in the session's sequence, and sends it. */
  #number(session: Session, body: Uint8Array, unordered: boolean): void {
    const { outbox } = session;
    if (outbox.isOverfull) return;
    // Nothing may overtake the first sync, which tells the client how to read the rest.
    const overtakes = unordered && outbox.acked > 0;
    this.#output.counters.add('reliable_messages_sent');
    this.#transmit(session, outbox.push(body, overtakes), body, overtakes);
    if (session.outbox.isOverfull)
      session.end({ reason: 'backlog', detail: `over ${MAX_BACKLOG_BYTES} bytes of messages were not acked` });
  }

  #transmit(session: Session, sequence: number, body: Uint8Array, unordered: boolean): void {
    if (session.link === 'synced' && !session.awaitsRestart)
      this.#output.message(session.entity.id, withSequence(sequence, body), unordered);
  }

  #withVisibility(payload: Int32Array, references: readonly number[]): Int32Array {
    if (references.length === 0) return payload;
    const lanes = new Int32Array(payload.length + references.length);
    lanes.set(payload);
    references.forEach((at, index) => (lanes[payload.length + index] = this.#visibleTo(loadWide(payload, at))));
    return lanes;
  }

  #visibleTo(id: EntityId): number {
    const { store } = this.#state.entities;
    const slot = store.slotOf(id);
    if (slot !== undefined) return store.visibleTo[slot];
    // An entity that this region does not know may be hidden, if the game hides any.
    return this.#despawned.get(id) ?? (id !== 0 && this.#hooks.hasHide ? 0 : VISIBLE_TO_ALL);
  }
}
