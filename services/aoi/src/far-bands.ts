import { Detail } from '@fraynet/schema';
import { GROUP_BITS, groupsFor, grown, type EntityStore } from '@fraynet/world';

/** Bands wrap at this count, which only lets more entities through. */
const BANDS = 32;
const GROUP_WORDS = 2 * BANDS;
/** Wider than the radius by more than rounding can take away. */
const WIDTH = 1.01;

// A group's box:  | least x | greatest x | least z | greatest z |
const BOX_SHIFT = 2;

/**
 * Says which groups of slots, and which of a group's, may be within the far radius of a point, at a cost that does not
 * depend on how many are. Each group has a box round it, and the map is cut along each axis into bands as wide as that
 * radius. It holds only kinds that reach the far tier.
 */
export class FarBands {
  readonly #widthM: number;
  /** By group: a bit for each entity, in the word of its band along x, and then in that of its band along z. */
  #bands = new Int32Array(0);
  #boxes = new Float64Array(0);
  #edition = 0;

  constructor(radiusM: number) {
    this.#widthM = radiusM * WIDTH;
  }

  /** Call before each send. */
  sort(store: EntityStore): void {
    this.#bands = grown(this.#bands, groupsFor(store.slotLimit) * GROUP_WORDS);
    this.#boxes = grown(this.#boxes, groupsFor(store.slotLimit) << BOX_SHIFT);
    this.#edition = store.forEachMovedRun(this.#edition, (from, to) => {
      for (let group = from >> GROUP_BITS; group < groupsFor(to); group++) this.#sortGroup(store, group);
    });
  }

  /** The first group from `from` on whose box is in reach, or `to`. */
  nextInReach(from: number, to: number, x: number, z: number): number {
    const boxes = this.#boxes;
    const widthM = this.#widthM;
    for (let group = from; group < to; group++) {
      const at = group << BOX_SHIFT;
      if (boxes[at] - x > widthM || x - boxes[at + 1] > widthM) continue;
      if (boxes[at + 2] - z <= widthM && z - boxes[at + 3] <= widthM) return group;
    }
    return to;
  }

  around(group: number, x: number, z: number): number {
    const at = group * GROUP_WORDS;
    return this.#inOrBeside(at, this.#bandOf(x)) & this.#inOrBeside(at + BANDS, this.#bandOf(z));
  }

  #sortGroup({ ids, reaches, x, z, slotLimit }: EntityStore, group: number): void {
    const bands = this.#bands;
    const boxes = this.#boxes;
    const at = group * GROUP_WORDS;
    const box = group << BOX_SHIFT;
    bands.fill(0, at, at + GROUP_WORDS);
    boxes[box] = boxes[box + 2] = Infinity;
    boxes[box + 1] = boxes[box + 3] = -Infinity;
    for (let slot = group << GROUP_BITS; slot < Math.min(slotLimit, (group + 1) << GROUP_BITS); slot++) {
      if (ids[slot] === 0 || reaches[slot] !== Detail.far) continue;
      bands[at + this.#bandOf(x[slot])] |= 1 << slot;
      bands[at + BANDS + this.#bandOf(z[slot])] |= 1 << slot;
      if (x[slot] < boxes[box]) boxes[box] = x[slot];
      if (x[slot] > boxes[box + 1]) boxes[box + 1] = x[slot];
      if (z[slot] < boxes[box + 2]) boxes[box + 2] = z[slot];
      if (z[slot] > boxes[box + 3]) boxes[box + 3] = z[slot];
    }
  }

  #bandOf(metres: number): number {
    return Math.floor(metres / this.#widthM) & (BANDS - 1);
  }

  #inOrBeside(at: number, band: number): number {
    const bands = this.#bands;
    return bands[at + ((band - 1) & (BANDS - 1))] | bands[at + band] | bands[at + ((band + 1) & (BANDS - 1))];
  }
}
