import type { Counters } from '@fraynet/platform/ports';
import type { EventRow } from '@fraynet/proto';
import { eventBody, replyBody, withSequence, type MessageBody } from '@fraynet/replication';
import { loadWide, withoutHidden, type CommandLayout, type EntityId, type EventLayout } from '@fraynet/schema';
import { VISIBLE_TO_ALL } from '@fraynet/world';
import type { EntityHandle } from './entities.ts';
import type { InterestHooks } from './interest-hooks.ts';
import { MAX_BACKLOG_BYTES } from './outbox.ts';
import type { RegionState } from './region-state.ts';
import type { Session } from './session.ts';

/** The most events that one tick may emit. */
const MAX_EVENTS = 1 << 16;
/** Each player gets its own copy of a reliable event, on a stream that all replies share. These bound the copies. */
const FAN_OUT_BYTES_PER_TICK = 256 * 1024;
const FAN_OUT_BURST_BYTES = 16 * 1024 * 1024;
const COPY_OVERHEAD_BYTES = 32;

export interface PostOutput {
  message(seat: number, bytes: Uint8Array, unordered: boolean): void;
  /** An unreliable event, for the aoi to deliver: its payload's lanes, then `visibleTo` for each of its references. */
  event(row: EventRow, lanes: Int32Array): void;
  readonly counters: Counters;
}

/** A payload, and how to make a message of it once its hidden references are blanked. */
interface Letter {
  readonly lanes: Int32Array;
  readonly references: readonly number[];
  readonly body: MessageBody;
  readonly unordered: boolean;
  rewrite(lanes: Int32Array): MessageBody;
}

/**
 * A tick's events and replies. They wait for the end of the tick, when it is known who may see what, and then leave
 * in the order that they were made. Each is checked at once, so that a mistake throws in the handler that made it.
 */
export class Post {
  readonly #state: RegionState;
  readonly #hooks: InterestHooks;
  readonly #output: PostOutput;
  readonly #waiting: (() => void)[] = [];
  /** The visibility of entities that went in this tick, which its events may still name. */
  readonly #departed = new Map<EntityId, number>();

  constructor(state: RegionState, hooks: InterestHooks, output: PostOutput) {
    this.#state = state;
    this.#hooks = hooks;
    this.#output = output;
  }

  emit(event: EventLayout, entity: EntityHandle | null, data: unknown, tick: number): void {
    if (!entity && event.audience !== 'everyone') throw new TypeError(`the event ${event.name} needs an entity`);
    if (this.#waiting.length >= MAX_EVENTS) throw new RangeError(`a tick emits at most ${MAX_EVENTS} events`);
    const lanes = event.payload.store(data).slice();
    const place = entity ? this.#state.entities.positionOf(entity) : { x: 0, y: 0, z: 0 };
    const row = { event: event.index, tick, entity: entity?.id ?? 0, ...place, visibleTo: VISIBLE_TO_ALL };
    const rewrite = (seen: Int32Array): MessageBody => eventBody(event, tick, seen);
    const { references } = event.payload;
    const letter = event.reliable && { lanes, references, body: rewrite(lanes), unordered: !event.ordered, rewrite };
    if (letter && event.audience !== 'owner') this.#chargeFanOut(event, row, letter.body.length);
    this.#waiting.push(() => {
      if (entity) row.visibleTo = entity.alive ? this.#visibleTo(entity.id) : this.#hooks.visibleTo(entity);
      if (!letter) {
        this.#output.event(
          row,
          Int32Array.of(...lanes, ...references.map((at) => this.#visibleTo(loadWide(lanes, at)))),
        );
        return;
      }
      for (const session of this.#audience(event, row)) {
        if (session.entity === entity || (row.visibleTo & session.groups) !== 0) this.#deliver(session, letter);
      }
    });
  }

  reply(session: Session, sequence: number, command: CommandLayout, result: unknown): void {
    const lanes = command.result.store(result).slice();
    const rewrite = (seen: Int32Array): MessageBody => replyBody(sequence, command, seen);
    const { references } = command.result;
    const letter = { lanes, references, body: rewrite(lanes), unordered: !command.ordered, rewrite };
    this.#waiting.push(() => this.#deliver(session, letter));
  }

  /** For a message that names no entity. */
  sendLater(session: Session, body: MessageBody): void {
    this.#waiting.push(() => this.send(session, body, false));
  }

  send(session: Session, body: MessageBody, unordered: boolean): void {
    const { outbox } = session;
    if (this.#state.sessions.bySeat.get(session.seat) !== session || outbox.isOverfull) return;
    // Nothing may overtake the welcome, which tells the client how to read the rest.
    const overtakes = unordered && outbox.acked > 0;
    const sequence = outbox.push(body, overtakes);
    this.#output.counters.add('reliable_messages_sent');
    this.#output.message(session.seat, withSequence(sequence, body), overtakes);
    if (session.outbox.isOverfull) session.end('backlog', `over ${MAX_BACKLOG_BYTES} bytes of messages were not acked`);
  }

  /** Call before an entity is despawned. */
  noteDeparture(entity: EntityHandle): void {
    this.#departed.set(entity.id, this.#hooks.visibleTo(entity));
  }

  flush(): void {
    for (const deliver of this.#waiting) deliver();
    this.#waiting.length = 0;
    this.#departed.clear();
  }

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
    state.fanOutClearTick = clearTick;
  }

  #audience({ audience }: EventLayout, row: EventRow): Session[] {
    const { sessions, queries, layout, entities } = this.#state;
    if (audience === 'everyone') return [...sessions.bySeat.values()];
    const ids =
      audience === 'owner'
        ? [row.entity]
        : queries.within(row, audience.withinM, layout.player.index).map(({ slot }) => entities.store.ids[slot]);
    return ids.flatMap((id) => sessions.byEntity.get(id) ?? []);
  }

  #deliver(session: Session, letter: Letter): void {
    const isHidden = (id: EntityId): boolean =>
      id !== session.entity.id && (this.#visibleTo(id) & session.groups) === 0;
    const seen = withoutHidden(letter.lanes, letter.references, isHidden);
    this.send(session, seen === letter.lanes ? letter.body : letter.rewrite(seen), letter.unordered);
  }

  #visibleTo(id: EntityId): number {
    const { store } = this.#state.entities;
    const slot = store.slotOf(id);
    return slot === undefined ? (this.#departed.get(id) ?? VISIBLE_TO_ALL) : store.visibleTo[slot];
  }
}
