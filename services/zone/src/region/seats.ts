import type { InputCodec } from '@fraynet/replication';
import type { EntityId, GameLayout, Row } from '@fraynet/schema';
import { grown } from '@fraynet/world';
import { Conduct } from './conduct.ts';
import { InputTimings } from './input-timing.ts';
import { JitterBuffers } from './jitter-buffer.ts';

/** Ties a view of an input to a seat's lanes. */
export class InputRow implements Row {
  table: Pick<JitterBuffers, 'lanes'>;
  base: number;

  constructor(inputs: JitterBuffers, seat: number) {
    this.table = inputs;
    this.base = inputs.baseOf(seat);
  }

  get lanes(): Int32Array {
    return this.table.lanes;
  }

  touch(): never {
    throw new TypeError('input is read-only');
  }

  /** The game may still hold the view, and the seat is about to be another's. */
  detach(laneCount: number): void {
    this.table = { lanes: this.lanes.slice(this.base, this.base + laneCount) };
    this.base = 0;
  }
}

/**
 * What each tick needs of every session, as columns indexed by seat, so that the passes over a crowd read a few arrays
 * in order and no objects. A seat is a small number that is reused. A column is replaced when it grows.
 */
export class Seats {
  /** Those that are taken, oldest first. */
  readonly order: number[] = [];
  readonly inputs: JitterBuffers;
  readonly timings: InputTimings;
  readonly conduct = new Conduct();
  /** The player's entity, which is zero if the seat is free, and its slot in the store. */
  entities = new Float64Array(0);
  slots = new Int32Array(0);
  /** How many of the region's past ticks it has yet to step through, having been handed over late. */
  lagTicks = new Int32Array(0);
  /** The client's last ack that its outbox has taken. */
  acks = new Float64Array(0);
  /** 1 once the game's hooks have given its session groups or promotions. */
  hooked = new Uint8Array(0);
  readonly #byEntity = new Map<EntityId, number>();
  readonly #free: number[] = [];
  /** Inputs come in much the same order each tick. By seat: the one that was found next, the last time. */
  #successors = new Int32Array(0);
  #lastFound = 0;

  constructor(layout: GameLayout, codec: InputCodec) {
    this.inputs = new JitterBuffers(layout, codec);
    this.timings = new InputTimings(layout);
  }

  take(entity: EntityId, slot: number): number {
    const seat = this.#free.pop() ?? this.#newSeat();
    this.entities[seat] = entity;
    this.slots[seat] = slot;
    this.lagTicks[seat] = this.acks[seat] = this.hooked[seat] = 0;
    this.inputs.open(seat);
    this.timings.open(seat);
    this.conduct.open(seat);
    this.#byEntity.set(entity, seat);
    this.order.push(seat);
    return seat;
  }

  release(seat: number): void {
    if (!this.#byEntity.delete(this.entities[seat])) throw new Error(`seat ${seat} is free`);
    this.entities[seat] = 0;
    this.order.splice(this.order.indexOf(seat), 1);
    this.#free.push(seat);
  }

  find(entity: EntityId): number | undefined {
    if (this.order.length === 0 || entity === 0) return undefined;
    const expected = this.#successors[this.#lastFound];
    const seat = this.entities[expected] === entity ? expected : this.#byEntity.get(entity);
    if (seat === undefined) return undefined;
    this.#successors[this.#lastFound] = seat;
    return (this.#lastFound = seat);
  }

  /** Whether more than `share` of them have no input for the tick yet. */
  lackInputs(tick: number, share: number): boolean {
    let allowed = Math.floor(share * this.order.length);
    for (const seat of this.order) if (!this.inputs.has(seat, tick) && allowed-- === 0) return true;
    return false;
  }

  #newSeat(): number {
    const count = this.order.length + 1;
    this.entities = grown(this.entities, count);
    this.slots = grown(this.slots, count);
    this.lagTicks = grown(this.lagTicks, count);
    this.acks = grown(this.acks, count);
    this.hooked = grown(this.hooked, count);
    this.#successors = grown(this.#successors, count);
    return count - 1;
  }
}
