import { wasDelivered } from '@fraynet/bus';
import { ANCHOR } from '@fraynet/replication';
import { OWED, RETIRING } from '../viewers/holdings.ts';
import { componentsOf, entryOf, slotOf } from '../viewers/members.ts';
import type { Viewer } from '../viewers/viewer.ts';

/*
 * Each batch has a note in one ring, in the order of writing, and a viewer's notes are chained:
 *
 *   note    | the viewer's next note | where this one ends | its tick's low bits | flags | entries |
 *   entry   | a record's slot and components, as a member's entry has them |
 *           | for any other item: a slot or a chunk in the same place, and the sort of item | a mask of the chunk |
 *
 * Only an item that needs repair has an entry. A position or a bare page does not, since a later one replaces it.
 * Places in the ring wrap at 2^32.
 */
const NEXT = 0;
const END = 1;
const TICK = 2;
const FLAGS = 3;
const HEAD_WORDS = 4;
const HAS_OWN_STATE = 1;
const AWAITS_DELIVERY = 2;
/** More than the note of any batch takes. */
const MAX_NOTE_WORDS = 1 << 14;

/**
 * The sorts of item. A bound record or page has a second entry, for its binding. A record that shows a stop has one for
 * that, with the tick of the record before in place of a mask. Those two and a despawn await delivery.
 */
export const Sent = { record: 0, demotion: 1, wholePage: 2, binding: 3, despawn: 4, stop: 5 } as const;
type Sent = (typeof Sent)[keyof typeof Sent];
const SORT_MASK = 7;

/**
 * What every viewer's batches held, kept until their verdicts come. What was delivered is then confirmed, and what was
 * lost is owed again. A viewer's verdicts are taken in order.
 */
export class BatchLog {
  /** The owner reads and resets it. */
  lostBatches = 0;
  /** A hot loop may add the entries of records itself. The ring's length is a power of two. */
  ring = new Int32Array(2 * MAX_NOTE_WORDS);
  end = 0;
  readonly #patienceTicks: number;
  #start = 0;
  /** Where the open note begins, and its flags. */
  #noteAt = 0;
  #flags = 0;
  /** No viewer in this send so far has a pending note before this. */
  #neededFrom = 0;

  /** A batch with no verdict after `patienceTicks` counts as lost, which bounds the log. */
  constructor(patienceTicks: number) {
    this.#patienceTicks = patienceTicks;
  }

  beginBatch(hasOwnState: boolean): void {
    while (((this.end - this.#start) | 0) + MAX_NOTE_WORDS > this.ring.length) this.#grow();
    this.#noteAt = this.end;
    this.end = (this.end + HEAD_WORDS) | 0;
    this.#flags = hasOwnState ? HAS_OWN_STATE : 0;
  }

  add(sort: Sent, index: number, bits: number): void {
    if (sort >= Sent.binding) this.#flags |= AWAITS_DELIVERY;
    this.#put(this.end, entryOf(index, 0) | sort);
    this.#put(this.end + 1, bits);
    this.end = (this.end + 2) | 0;
  }

  addRecord(slot: number, mask: number): void {
    this.#put(this.end, entryOf(slot, mask));
    this.end = (this.end + 1) | 0;
  }

  /** Returns the batch's number. */
  endBatch(viewer: Viewer, tick: number): number {
    const at = this.#noteAt;
    this.#put(at + END, this.end);
    this.#put(at + TICK, tick);
    this.#put(at + FLAGS, this.#flags);
    if (viewer.pendingBatches === 0) viewer.oldestLogAt = at;
    else this.#put(viewer.newestLogAt + NEXT, at);
    viewer.newestLogAt = at;
    return (viewer.oldestBatch + viewer.pendingBatches++) >>> 0;
  }

  /** Acts on the viewer's verdicts. Each send must call this for every viewer, before it writes that viewer's batches. */
  takeVerdicts(viewer: Viewer, tick: number): void {
    for (; viewer.pendingBatches > 0; viewer.pendingBatches--) {
      const at = viewer.oldestLogAt;
      const age = (tick - this.#word(at + TICK)) | 0;
      const isResolved = ((viewer.resolved - viewer.oldestBatch) | 0) > 0;
      if (!isResolved && age <= this.#patienceTicks) {
        if (((at - this.#neededFrom) | 0) < 0) this.#neededFrom = at;
        return;
      }
      if (isResolved && wasDelivered(viewer, viewer.oldestBatch)) this.#confirm(viewer, at, tick - age);
      else this.#repair(viewer, at, tick - age);
      viewer.oldestLogAt = this.#word(at + NEXT);
      viewer.oldestBatch = (viewer.oldestBatch + 1) >>> 0;
    }
  }

  /** Forgets what no viewer needs any more. */
  endSend(): void {
    this.#start = this.#neededFrom;
    this.#neededFrom = this.end;
  }

  #confirm(viewer: Viewer, noteAt: number, sentTick: number): void {
    const { holdings } = viewer;
    const flags = this.#word(noteAt + FLAGS);
    if (flags & HAS_OWN_STATE) viewer.ownAckedTick = Math.max(viewer.ownAckedTick, sentTick);
    if ((flags & AWAITS_DELIVERY) === 0) return;
    for (let at = (noteAt + HEAD_WORDS) | 0, end = this.#word(noteAt + END); at !== end; at = this.#after(at)) {
      const sort = this.#word(at) & SORT_MASK;
      const index = slotOf(this.#word(at));
      if (sort === Sent.despawn) holdings.clear(RETIRING, index);
      // A client tells a stop by two records at one place. With only the second, it would draw the entity going on.
      if (sort === Sent.stop && viewer.lostTick >= sentTick - ((sentTick - this.#word(at + 1)) | 0))
        viewer.owe(index, ANCHOR);
      if (sort === Sent.binding) holdings.bind(index, this.#word(at + 1));
    }
  }

  #repair(viewer: Viewer, noteAt: number, sentTick: number): void {
    const { holdings } = viewer;
    viewer.lostTick = sentTick;
    this.lostBatches++;
    for (let at = (noteAt + HEAD_WORDS) | 0, end = this.#word(noteAt + END); at !== end; at = this.#after(at)) {
      const sort = this.#word(at) & SORT_MASK;
      const index = slotOf(this.#word(at));
      const bits = this.#word(at + 1);
      if (sort === Sent.record) viewer.owe(index, componentsOf(this.#word(at)));
      else if (sort === Sent.stop) viewer.owe(index, ANCHOR);
      else if (sort === Sent.wholePage)
        holdings.setWord(OWED, index, holdings.word(OWED, index) | (bits & holdings.farIn(index)));
      else if (sort === Sent.despawn || (sort === Sent.demotion && holdings.isFar(index))) holdings.oweNotice(index);
    }
  }

  #after(entryAt: number): number {
    return (entryAt + ((this.#word(entryAt) & SORT_MASK) === Sent.record ? 1 : 2)) | 0;
  }

  #word(at: number): number {
    return this.ring[at & (this.ring.length - 1)];
  }

  #put(at: number, value: number): void {
    this.ring[at & (this.ring.length - 1)] = value;
  }

  /** Two copies of the ring have every note at its place modulo the new length. */
  #grow(): void {
    const ring = new Int32Array(2 * this.ring.length);
    ring.set(this.ring);
    ring.set(this.ring, this.ring.length);
    this.ring = ring;
  }
}
