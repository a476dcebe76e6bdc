import { MISSED_INPUTS_MODULUS } from '@fraynet/replication';
import type { EntityId, GameLayout } from '@fraynet/schema';

// A slot's row:  | entity | tick of its state | missed inputs | newest tick that any batch has named | when that came |
//                | the zone's own count of missed inputs |
const ENTITY = 0;
const TICK = 1;
const MISSED_INPUTS = 2;
const NEWEST_TICK = 3;
const NEWEST_MS = 4;
const ZONE_MISSED = 5;
const ROW_LENGTH = 6;

export interface Welcome {
  readonly entity: EntityId;
  readonly tick: number;
  readonly nowMs: number;
}

/** For each slot, what the server has last said of the player's own entity, and of the time. */
export class OwnStates {
  /** A slot's state starts at `baseOf(slot)`. */
  readonly lanes: Int32Array;
  readonly #layout: GameLayout;
  readonly #rows: Float64Array;

  constructor(layout: GameLayout, slots: number) {
    this.lanes = new Int32Array(slots * layout.player.sentLanes);
    this.#layout = layout;
    this.#rows = new Float64Array(slots * ROW_LENGTH);
  }

  start(slot: number, { entity, tick, nowMs }: Welcome): void {
    this.lanes.fill(0, this.baseOf(slot), this.baseOf(slot + 1));
    this.#rows.fill(0, slot * ROW_LENGTH, (slot + 1) * ROW_LENGTH);
    this.setEntity(slot, entity);
    this.noteNewest(slot, tick, nowMs);
  }

  setEntity(slot: number, entity: EntityId): void {
    this.#rows[slot * ROW_LENGTH + ENTITY] = entity;
  }

  baseOf(slot: number): number {
    return slot * this.#layout.player.sentLanes;
  }

  entity(slot: number): EntityId {
    return this.#rows[slot * ROW_LENGTH + ENTITY];
  }

  /** 0 until there is a state. */
  tick(slot: number): number {
    return this.#rows[slot * ROW_LENGTH + TICK];
  }

  missedInputs(slot: number): number {
    return this.#rows[slot * ROW_LENGTH + MISSED_INPUTS];
  }

  newestTick(slot: number): number {
    return this.#rows[slot * ROW_LENGTH + NEWEST_TICK];
  }

  /** Roughly the server's tick, which is all that restoring a tick from its low bits needs. */
  roughTick(slot: number, nowMs: number): number {
    const elapsedMs = nowMs - this.#rows[slot * ROW_LENGTH + NEWEST_MS];
    return this.newestTick(slot) + Math.round(elapsedMs / this.#layout.tickMs);
  }

  noteNewest(slot: number, tick: number, nowMs: number): void {
    this.#rows[slot * ROW_LENGTH + NEWEST_TICK] = tick;
    this.#rows[slot * ROW_LENGTH + NEWEST_MS] = nowMs;
  }

  /** Takes the components in `mask`, and the low bits of the zone's count of missed inputs. */
  take(slot: number, tick: number, missedInputs: number, mask: number, lanes: Int32Array): void {
    const { components } = this.#layout.player;
    const own = this.lanes;
    const base = this.baseOf(slot);
    for (let left = mask; left !== 0; left &= left - 1) {
      const { at, struct } = components[31 - Math.clz32(left & -left)];
      for (let lane = at, end = at + struct.laneCount; lane < end; lane++) own[base + lane] = lanes[lane];
    }
    const row = slot * ROW_LENGTH;
    this.#rows[row + TICK] = tick;
    const more = (missedInputs - this.#rows[row + ZONE_MISSED]) & (MISSED_INPUTS_MODULUS - 1);
    this.#rows[row + ZONE_MISSED] = missedInputs;
    // The zone counts from zero again after a crash.
    if (more < MISSED_INPUTS_MODULUS / 2) this.#rows[row + MISSED_INPUTS] += more;
  }
}
