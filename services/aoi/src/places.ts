import { grown, type EntityStore } from '@fraynet/world';
import { MAX_SLOTS } from './scratch.ts';

// x, y and z by slot, together in one cache line.
export const PLACE_SHIFT = 2;
export const Y = 1;
export const Z = 2;
export const places = new Float64Array(MAX_SLOTS << PLACE_SHIFT);
/** Further than any tier reaches. */
const MAX_STEP_CM = 1 << 22;

export function xOf(slot: number): number {
  return places[slot << PLACE_SHIFT];
}

export function yOf(slot: number): number {
  return places[(slot << PLACE_SHIFT) | Y];
}

export function zOf(slot: number): number {
  return places[(slot << PLACE_SHIFT) | Z];
}

export function squaredDistance(slot: number, x: number, y: number, z: number): number {
  const dx = places[slot << PLACE_SHIFT] - x;
  const dy = places[(slot << PLACE_SHIFT) | Y] - y;
  const dz = places[(slot << PLACE_SHIFT) | Z] - z;
  return dx * dx + dy * dy + dz * dz;
}

/** Loads where each entity is for a send, and keeps a bound on how far any can have gone since an earlier one. */
export class Places {
  /** The sum over all sends of the longest step that any entity took. It wraps at 2^32. */
  travelCm = 0;
  /** As `places` was after the last send. A free slot's x is NaN, so that a spawn is no step. */
  #last = new Float64Array(0);
  #edition = 0;

  load(store: EntityStore): void {
    const { ids, x, y, z, slotLimit } = store;
    const last = (this.#last = grown(this.#last, slotLimit << PLACE_SHIFT));
    let longest = 0;
    this.#edition = store.forEachMovedRun(this.#edition, (from, to) => {
      for (let slot = from, at = from << PLACE_SHIFT; slot < to; slot++, at += 1 << PLACE_SHIFT) {
        const nowX = ids[slot] === 0 ? NaN : x[slot];
        const squared = (nowX - last[at]) ** 2 + (y[slot] - last[at | Y]) ** 2 + (z[slot] - last[at | Z]) ** 2;
        if (squared > longest) longest = squared;
        last[at] = nowX;
        last[at | Y] = y[slot];
        last[at | Z] = z[slot];
      }
    });
    places.set(last.subarray(0, slotLimit << PLACE_SHIFT));
    this.travelCm = (this.travelCm + Math.min(MAX_STEP_CM, Math.ceil(100 * Math.sqrt(longest)))) | 0;
  }
}
