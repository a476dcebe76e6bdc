import { SlotList } from '@fraynet/world';

/** A batch with no verdict after this many more counts as lost. */
const MAX_PENDING_BATCHES = 512;

/** What each of a viewer's batches held, kept until its verdict comes. Verdicts are taken in order. */
export class BatchLog {
  /** The numbers of the next batch, and of the oldest that has no verdict. They wrap at 2^32. */
  next = 0;
  oldest = 0;
  /** A slot and a mask for each record and despawn. */
  readonly entries = new SlotList(512);
  /** Where the oldest batch's entries start. */
  oldestStart = 0;
  readonly #lengths: number[] = [];
  readonly #ownTicks: number[] = [];
  #openStart = 0;

  get pending(): number {
    return this.#lengths.length;
  }

  get isFull(): boolean {
    return this.#lengths.length > MAX_PENDING_BATCHES;
  }

  get oldestEnd(): number {
    return this.oldestStart + this.#lengths[0];
  }

  /** The tick of the own state in the oldest batch, or -1 if it has none. */
  get oldestOwnTick(): number {
    return this.#ownTicks[0];
  }

  note(slot: number, mask: number): void {
    this.entries.push(slot);
    this.entries.push(mask);
  }

  /** Ends a batch, which holds what was noted since the last, and returns its number. */
  close(ownTick: number): number {
    this.#lengths.push(this.entries.length - this.#openStart);
    this.#ownTicks.push(ownTick);
    this.#openStart = this.entries.length;
    const batch = this.next;
    this.next = (batch + 1) >>> 0;
    return batch;
  }

  dropOldest(): void {
    this.oldestStart = this.oldestEnd;
    this.#lengths.shift();
    this.#ownTicks.shift();
    this.oldest = (this.oldest + 1) >>> 0;
    if (2 * this.oldestStart < this.entries.length) return;
    this.entries.dropFront(this.oldestStart);
    this.#openStart -= this.oldestStart;
    this.oldestStart = 0;
  }
}
