import { ITEM_TYPES, MAX_ITEM } from './game.ts';

/** A whole number from 1 to `max`. */
export function roll(random: () => number, max: number): number {
  return 1 + Math.floor(random() * max);
}

export function randomItem(random: () => number): { id: number; type: (typeof ITEM_TYPES)[number] } {
  return { id: roll(random, MAX_ITEM), type: ITEM_TYPES[roll(random, ITEM_TYPES.length - 1)] };
}
