/*
 * An entry names an entity and some of its components in one word. A tracked list uses it for what a viewer is owed,
 * and the batch log for what an item held.
 *
 *   | slot (18) | components (10) | marks (4) |
 *
 * The top bit of the components stands for the tenth and all after it.
 */
export const SLOT_SHIFT = 14;
const COMPONENTS_SHIFT = 4;
const LATER_COMPONENTS = 1 << 9;
const FIRST_COMPONENTS = LATER_COMPONENTS - 1;
export const COMPONENT_BITS = (LATER_COMPONENTS | FIRST_COMPONENTS) << COMPONENTS_SHIFT;
/** All but the slot. */
export const DETAIL_BITS = (1 << SLOT_SHIFT) - 1;

/** As a mask: all that the tier includes. */
export const EVERY_COMPONENT = -1;
/** In the log, an item that is never repeated. A despawn is an entry with no components. */
export const NO_ENTRY = -1;

export function entryOf(slot: number, mask: number): number {
  return (slot << SLOT_SHIFT) | componentBits(mask);
}

export function componentBits(mask: number): number {
  return ((mask & FIRST_COMPONENTS) | (mask & ~FIRST_COMPONENTS ? LATER_COMPONENTS : 0)) << COMPONENTS_SHIFT;
}

export function slotOf(entry: number): number {
  return entry >>> SLOT_SHIFT;
}

export function componentsOf(entry: number): number {
  const bits = entry >> COMPONENTS_SHIFT;
  return (bits & FIRST_COMPONENTS) | (bits & LATER_COMPONENTS ? ~FIRST_COMPONENTS : 0);
}
