// Entities are stored as columns: typed arrays that are indexed by a small, reused number, the slot.

type Column = Uint8Array | Uint16Array | Int16Array | Int32Array | Float32Array | Float64Array;

/** `column` if it has room for `length` items, or else a copy with at least twice the room. */
export function grown<C extends Column>(column: C, length: number): C {
  if (length <= column.length) return column;
  const larger = new (column.constructor as new (length: number) => C)(Math.max(length, column.length * 2));
  larger.set(column);
  return larger;
}

/** `column`, grown if need be, with zeros in one of its rows of `width` items. */
export function withZeroRow<C extends Column>(column: C, row: number, width = 1): C {
  return grown(column, (row + 1) * width).fill(0, row * width, (row + 1) * width) as C;
}

/** A list of small integers that keeps its memory when it is emptied. */
export class SlotList {
  items: Int32Array;
  length = 0;

  constructor(capacity = 16) {
    this.items = new Int32Array(capacity);
  }

  push(item: number): void {
    if (this.length === this.items.length) this.items = grown(this.items, this.length + 1);
    this.items[this.length++] = item;
  }
}

/** Slots go in groups of 32, so that a word has a bit for each, and a group at rest can be passed over whole. */
export const GROUP_BITS = 5;

export function groupsFor(slotLimit: number): number {
  return (slotLimit + (1 << GROUP_BITS) - 1) >> GROUP_BITS;
}

/** The lowest slot whose bit is set in a group's word. A slot's bit is `1 << slot`, since shifts count modulo 32. */
export function firstSlot(group: number, bits: number): number {
  return (group << GROUP_BITS) | (31 - Math.clz32(bits & -bits));
}
