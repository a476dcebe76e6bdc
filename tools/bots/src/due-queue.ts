/** Hands out numbered slots, and gives them back in order of due time, then of arrival. A binary heap. */
export class DueQueue {
  size = 0;
  /** The first `size` are the heap, and the rest are free. */
  readonly #slots: Int32Array;
  readonly #dueMs: Float64Array;
  readonly #arrivals: Float64Array;
  #arrived = 0;

  constructor(capacity: number) {
    this.#slots = Int32Array.from({ length: capacity }, (_, slot) => slot);
    this.#dueMs = new Float64Array(capacity);
    this.#arrivals = new Float64Array(capacity);
  }

  get nextDueMs(): number {
    return this.size === 0 ? Infinity : this.#dueMs[this.#slots[0]];
  }

  /** Returns the slot, or -1 if none is free. */
  add(dueMs: number): number {
    const slots = this.#slots;
    if (this.size === slots.length) return -1;
    let at = this.size++;
    const slot = slots[at];
    this.#dueMs[slot] = dueMs;
    this.#arrivals[slot] = this.#arrived++;
    for (; at > 0 && this.#precedes(slot, slots[(at - 1) >> 1]); at = (at - 1) >> 1) slots[at] = slots[(at - 1) >> 1];
    slots[at] = slot;
    return slot;
  }

  /** Frees the slot that is due first, and returns it. The queue must not be empty. */
  take(): number {
    const slots = this.#slots;
    const first = slots[0];
    const moved = slots[--this.size];
    let at = 0;
    for (let child = 1; child < this.size; child = 2 * at + 1) {
      if (child + 1 < this.size && this.#precedes(slots[child + 1], slots[child])) child++;
      if (this.#precedes(moved, slots[child])) break;
      slots[at] = slots[child];
      at = child;
    }
    slots[at] = moved;
    slots[this.size] = first;
    return first;
  }

  #precedes(a: number, b: number): boolean {
    return this.#dueMs[a] === this.#dueMs[b] ? this.#arrivals[a] < this.#arrivals[b] : this.#dueMs[a] < this.#dueMs[b];
  }
}
