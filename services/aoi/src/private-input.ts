import type { StateRowsReader } from '@fraynet/bus';
import { differs } from '@fraynet/replication';
import type { ComponentLayout, GameLayout } from '@fraynet/schema';
import { grown, type EntityStore } from '@fraynet/world';

/**
 * Keeps the private fields of a predicted player's input out of the mirror's rows, from which others' records are made.
 * So others get defaults, and are not told when those fields change. Only the player's own state has the whole input.
 */
export class PrivateInput {
  readonly component: ComponentLayout;
  readonly #store: EntityStore;
  readonly #privateLanes: readonly number[];
  readonly #public: Int32Array;
  readonly #ownRow: Int32Array;
  /** By slot: the whole input, and when it last changed. */
  #inputs = new Int32Array(0);
  #changedTicks = new Float64Array(0);

  constructor({ player, privateInputLanes }: GameLayout, component: ComponentLayout, store: EntityStore) {
    this.component = component;
    this.#store = store;
    this.#privateLanes = privateInputLanes;
    this.#public = new Int32Array(component.struct.laneCount);
    this.#ownRow = new Int32Array(player.sentLanes);
  }

  /** Reads the component from a state's rows, and returns whether what others may see of it has changed. */
  read(rows: StateRowsReader, slot: number, tick: number): boolean {
    const shown = this.#public;
    const { length } = shown;
    const inputs = (this.#inputs = grown(this.#inputs, (slot + 1) * length));
    this.#changedTicks = grown(this.#changedTicks, slot + 1);
    if (rows.lanes(inputs, slot * length, length)) this.#changedTicks[slot] = tick;
    for (let lane = 0; lane < length; lane++) shown[lane] = inputs[slot * length + lane];
    for (const lane of this.#privateLanes) shown[lane] = 0;
    const lanes = this.#store.lanesAt(slot);
    const at = this.#store.bases[slot] + this.component.at;
    if (!differs(lanes, at, shown, 0, length)) return false;
    lanes.set(shown, at);
    return true;
  }

  /** The component's mask if the whole input has changed after `tick`, and otherwise 0. */
  changedSince(slot: number, tick: number): number {
    return this.#changedTicks[slot] > tick ? 1 << this.component.index : 0;
  }

  /** Puts the private fields into a copy of a player's row. With none given, it makes one that lasts until the next call. */
  withWholeInput(slot: number, copy: Int32Array | undefined): Int32Array {
    const row = copy ?? this.#ownRow;
    const { length } = this.#public;
    const lanes = this.#store.lanesAt(slot);
    const base = this.#store.bases[slot];
    if (!copy) for (let lane = 0; lane < row.length; lane++) row[lane] = lanes[base + lane];
    for (const lane of this.#privateLanes) row[this.component.at + lane] = this.#inputs[slot * length + lane];
    return row;
  }
}
