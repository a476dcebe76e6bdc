import { Detail } from '@fraynet/schema';
import type { EntityStore } from '@fraynet/world';
import { xOf, zOf } from './places.ts';
import { MAX_SLOTS } from './scratch.ts';
import { GROUP_BITS, groupsFor } from './slot-flags.ts';

/** Bands wrap at this count, which only lets more entities through. */
const BANDS = 32;
const GROUP_WORDS = 2 * BANDS;
/** Wider than the radius by more than rounding can take away. */
const WIDTH = 1.01;

/** By group of slots: a bit for each entity, in the word of its band along x, and then in that of its band along z. */
const bands = new Int32Array(groupsFor(MAX_SLOTS) * GROUP_WORDS);

/**
 * Says which of a group of slots may be within the far radius of a point, at a cost that does not depend on how many
 * are. The map is cut along each axis into bands as wide as that radius. It holds only kinds that reach the far tier.
 */
export class FarBands {
  readonly #bandsPerM: number;

  constructor(radiusM: number) {
    this.#bandsPerM = 1 / (radiusM * WIDTH);
  }

  /** Call once the places are loaded. */
  sort({ ids, reaches, slotLimit }: EntityStore): void {
    bands.fill(0, 0, groupsFor(slotLimit) * GROUP_WORDS);
    for (let slot = 0; slot < slotLimit; slot++) {
      if (ids[slot] === 0 || reaches[slot] !== Detail.far) continue;
      const at = (slot >> GROUP_BITS) * GROUP_WORDS;
      bands[at + this.#bandOf(xOf(slot))] |= 1 << slot;
      bands[at + BANDS + this.#bandOf(zOf(slot))] |= 1 << slot;
    }
  }

  around(group: number, x: number, z: number): number {
    const at = group * GROUP_WORDS;
    return inOrBeside(at, this.#bandOf(x)) & inOrBeside(at + BANDS, this.#bandOf(z));
  }

  #bandOf(metres: number): number {
    return Math.floor(metres * this.#bandsPerM) & (BANDS - 1);
  }
}

function inOrBeside(at: number, band: number): number {
  return bands[at + ((band - 1) & (BANDS - 1))] | bands[at + band] | bands[at + ((band + 1) & (BANDS - 1))];
}
