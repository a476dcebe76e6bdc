import type { ViewerReport } from '@fraynet/bus';
import { CHUNK_BITS } from '@fraynet/replication';
import type { EntityId } from '@fraynet/schema';
import { EVERYONE_GROUP, firstSlot, type EntityStore } from '@fraynet/world';
import type { Scene, SlotSet } from '../scene/scene.ts';
import { BOUND, HELD, Holdings, OWED, RETIRING, TRACKED } from './holdings.ts';
import { Members, slotOf } from './members.ts';
import { Round } from './round.ts';

export const NOT_FACING = -1;

/** How far the far sweep has come for one viewer. */
class SweepState extends Round {
  /** Those of the next chunk's entities that a visit has sent before it ran out of room. */
  sentBits = 0;
  /** The length of the page that last did not fit, or 0 once it has gone. */
  waitingBytes = 0;
  /** What earlier sends have left unspent for that page. */
  savedBytes = 0;
  /** Counts its sweeps, from one culling to the next. */
  count = 0;
  /** The sends of this sweep so far and of the last one, and how many ago it last met an entity of the far tier. */
  sends = 0;
  lastSends = 0;
  sendsSinceFar = 2 ** 30;
}

/**
 * One player's view. V8 stores a fraction apart from the object that has it, at the cost of a cache miss, so the numbers
 * here are all small integers.
 */
export class Viewer {
  static readonly PREFETCH_STEPS = 4;
  readonly connection: number;
  readonly view: number;
  readonly entity: EntityId;
  /** Its own entity's slot, as of the present send. */
  slot = -1;
  /** The last send for which its gateway listed it. */
  listedTick = -1;
  /** These are as in its newest `ViewerReport`. */
  skips = 0;
  budgetBytes = 0;
  resolved = 0;
  deliveredLow = 0;
  deliveredHigh = 0;
  /** What earlier sends took beyond their budgets. */
  debtBytes = 0;
  /** Whether the last send had no room for all the visits that were due. */
  isBehind = false;
  /** How many sends it has been left out of since its last. */
  skipped = 0;
  /** The visibility groups that it is in, and the tick at which they last changed. */
  groups = EVERYONE_GROUP;
  regroupedTick = -1;
  /** Own state is sent against the last that was acked, so that each one is whole and can check a prediction. */
  ownAckedTick = -1;

  /** The number of the oldest batch that has no verdict, which wraps at 2^32, and how many have none. */
  oldestBatch = 0;
  pendingBatches = 0;
  /** Where the first and the last of those are in the batch log. */
  oldestLogAt = 0;
  newestLogAt = 0;
  /** The tick of the last batch that is known to be lost. */
  lostTick = -1;

  /** Where it faces, and how far the directions that it has lately faced reach on either side, in `Sight`'s units. */
  facing = NOT_FACING;
  facedLeft = 0;
  facedRight = 0;

  /** The mirror's count of its promotions when its tiers were last chosen. */
  promotions = 0;
  /** Sends until its tiers are chosen again. Each viewer starts at another count, which staggers the work. */
  sendsToChoice: number;
  isChoiceDue = true;
  /** How far out the next search for its tiers starts, and how close an entity must be to get into the near tier. */
  searchCm = 1600;
  nearEdgeSquared = 0;

  readonly near = new Members();
  readonly mid = new Members();
  readonly sweep = new SweepState(true);
  readonly holdings = new Holdings();

  constructor(connection: number, view: number, entity: EntityId, sendsToChoice: number) {
    this.connection = connection;
    this.view = view;
    this.entity = entity;
    this.sendsToChoice = sendsToChoice;
  }

  takeReport(report: Readonly<ViewerReport>, tick: number): void {
    this.listedTick = tick;
    this.skips = report.skips;
    this.budgetBytes = Math.min(report.budgetBytes, 2 ** 30) | 0;
    this.resolved = report.resolved | 0;
    this.deliveredLow = report.deliveredLow;
    this.deliveredHigh = report.deliveredHigh;
  }

  /** Reads the memory that lies `step` references away from it, as far as its next send is likely to need that. */
  prefetch(step: number): number {
    const { near, mid, sweep, holdings } = this;
    if (step === 0) return this.connection | this.debtBytes | this.oldestBatch | this.facing | this.searchCm;
    if (step === 1)
      return (
        near.length |
        near.gapOrder |
        mid.length |
        mid.gapOrder |
        sweep.cursor |
        sweep.sendsSinceFar |
        holdings.noticeCount
      );
    if (step === 2) return near.words.length | mid.words.length | holdings.wordCount;
    const isChoiceNext = this.sendsToChoice <= 1;
    return near.prefetch(true) | mid.prefetch(isChoiceNext) | holdings.prefetch(sweep.cursor, isChoiceNext);
  }

  /** Takes out of view what has gone, or has hidden from it, since the last send. Every send must call this. */
  dropVanished({ store, chunks, freed, reshown }: Scene): void {
    this.holdings.cover(chunks.count);
    if (freed.chunks.length > 0) this.#withdrawAmong(freed, undefined);
    if (reshown.chunks.length > 0) this.#withdrawAmong(reshown, store);
  }

  /** A viewer's groups decide which entities it may see, how every reference reads, and which components are withheld. */
  regroup(groups: number, { store, chunks, tick }: Scene): void {
    this.groups = groups;
    this.regroupedTick = tick;
    this.isChoiceDue = true;
    for (let chunk = 0; chunk < chunks.count; chunk++) {
      for (let left = this.#inView(chunk); left !== 0; left &= left - 1) {
        const slot = firstSlot(chunk, left);
        if ((store.visibleTo[slot] & groups) === 0) this.#withdraw(slot);
        else this.owe(slot, store.kindAt(slot).censoredMask);
      }
    }
  }

  /** Has some components of an entity sent again, if it is in view. */
  owe(slot: number, mask: number): void {
    if (mask === 0) return;
    if (this.holdings.isFar(slot)) this.holdings.set(OWED, slot);
    this.near.owe(slot, mask);
    this.mid.owe(slot, mask);
  }

  /** Throws unless its flags agree with its members, with each other, and with what it may see. */
  checkInvariants({ store, chunks }: Scene): void {
    const { holdings } = this;
    const listed = new Uint8Array(chunks.count << CHUNK_BITS);
    holdings.cover(chunks.count);
    for (const members of [this.near, this.mid]) {
      for (let i = 0; i < members.length; i++) {
        listed[slotOf(members.entryAt(i))]++;
        if (i > 0 && slotOf(members.entryAt(i)) <= slotOf(members.entryAt(i - 1))) this.#fail('is out of order', i);
      }
    }
    listed.forEach((lists, slot) => {
      const isInView = (this.#inView(slot >> CHUNK_BITS) & (1 << slot)) !== 0;
      if (lists !== Number(holdings.has(TRACKED, slot))) this.#fail('is not in exactly the tiers of its flag', slot);
      if (isInView && holdings.has(RETIRING, slot)) this.#fail('is in view while it is retiring', slot);
      if (isInView && (store.ids[slot] === 0 || (store.visibleTo[slot] & this.groups) === 0))
        this.#fail('is free or hidden', slot);
      if (holdings.has(BOUND, slot) && !holdings.has(HELD, slot)) this.#fail('is bound, but was never sent', slot);
      if (holdings.has(OWED, slot) && !holdings.isFar(slot)) this.#fail('is owed a page, but is not far', slot);
    });
  }

  #fail(fault: string, slot: number): never {
    throw new Error(`in the view of entity ${this.entity}, slot ${slot} ${fault}`);
  }

  #inView(chunk: number): number {
    return this.holdings.word(HELD, chunk) | this.holdings.word(TRACKED, chunk);
  }

  /** With a store, it spares those that the store says it may still see. */
  #withdrawAmong(slots: SlotSet, store: EntityStore | undefined): void {
    for (let i = 0; i < slots.chunks.length; i++) {
      const chunk = slots.chunks.items[i];
      for (let left = slots.maskOf(chunk) & this.#inView(chunk); left !== 0; left &= left - 1) {
        const slot = firstSlot(chunk, left);
        if (!store || (store.visibleTo[slot] & this.groups) === 0) this.#withdraw(slot);
      }
    }
  }

  #withdraw(slot: number): void {
    this.near.remove(slot);
    this.mid.remove(slot);
    this.holdings.retire(slot);
  }
}
