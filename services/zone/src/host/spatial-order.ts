import type { EntityStore } from '@fraynet/world';

const CELL_M = 16;
const AXIS_BITS = 12;
const SLOT_BITS = 20;

/** Sorts slots by kind, and then along a Z-order curve, on which most neighbours are close on the map too. */
export function sortSpatially({ kinds, x, z }: EntityStore, slots: Int32Array): void {
  const keys = Float64Array.from(slots, (slot) => {
    const column = Math.floor(x[slot] / CELL_M);
    const row = Math.floor(z[slot] / CELL_M);
    let place = kinds[slot];
    for (let bit = AXIS_BITS - 1; bit >= 0; bit--) place = 4 * place + 2 * ((row >> bit) & 1) + ((column >> bit) & 1);
    return place * 2 ** SLOT_BITS + slot;
  });
  keys.sort().forEach((key, index) => (slots[index] = key % 2 ** SLOT_BITS));
}
