import { bytesOf, wholeNumbersOf } from '@fraynet/proto';
import type { EntityId } from '@fraynet/schema';

/** Reached only while some region has not checkpointed for long. Past it, the oldest entries go. */
const MAX_ENTRIES = 1 << 20;
const ROW_NUMBERS = 3;

/**
 * The handoffs that a region knows of, for as long as any checkpoint may hold a copy from before them. It is what
 * makes a handoff idempotent, and what tells a restored region which of its entities have since gone elsewhere.
 */
export class ArrivalLog {
  /** Oldest first. */
  readonly #entries = new Map<EntityId, { readonly handoffs: number; readonly tick: number }>();

  /** The most handoffs that the entity is known to have had. */
  handoffsOf(entity: EntityId): number {
    return this.#entries.get(entity)?.handoffs ?? 0;
  }

  /** Returns false if this handoff, or a later one, was known. */
  note(entity: EntityId, handoffs: number, tick: number): boolean {
    if (handoffs <= this.handoffsOf(entity)) return false;
    this.#entries.delete(entity);
    this.#entries.set(entity, { handoffs, tick });
    if (this.#entries.size > MAX_ENTRIES) this.#entries.delete(this.#entries.keys().next().value ?? 0);
    return true;
  }

  forgetBefore(tick: number): void {
    for (const [entity, entry] of this.#entries) {
      if (entry.tick >= tick) return;
      this.#entries.delete(entity);
    }
  }

  save(): Uint8Array {
    const numbers = new Float64Array(ROW_NUMBERS * this.#entries.size);
    let at = 0;
    for (const [entity, { handoffs, tick }] of this.#entries) {
      numbers[at++] = entity;
      numbers[at++] = handoffs;
      numbers[at++] = tick;
    }
    return bytesOf(numbers);
  }

  /** Adds what a `save` gave, here or in another region. Throws `MalformedRowsError`. */
  merge(bytes: Uint8Array): void {
    const numbers = wholeNumbersOf(bytes, ROW_NUMBERS);
    for (let at = 0; at < numbers.length; at += ROW_NUMBERS) this.note(numbers[at], numbers[at + 1], numbers[at + 2]);
  }
}
