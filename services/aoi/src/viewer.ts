import { Detail, type EntityId, type GameLayout } from '@fraynet/schema';
import { EVERYONE_GROUP, grown, SlotList, type EntityStore } from '@fraynet/world';
import { BatchLog } from './batch-log.ts';
import { FarLaps } from './far-laps.ts';
import { touch } from './touch.ts';
import { Sight } from './sight.ts';
import { TrackedList } from './tracked-list.ts';

// What a viewer has of each slot is one byte.
/** The `Detail` of the entity's tier, or 0 if it is out of view. */
export const TIER = 3;
/** The client may have heard of the entity, so it needs a despawn. */
export const SENT = 4;
/** The client has acked a record that says which entity the handle stands for. */
export const BOUND = 8;
/** A despawn is not yet acked, so the handle may not be used again for this viewer. */
export const RETIRING = 16;
/** In the far tier: send it whether or not it has changed. */
export const OWED = 32;
/** It is somewhere in the far laps, though it may have left that tier since. */
export const LISTED = 64;
/** The last record may have moved it. One more tells the client that it has stopped, and that no update is missing. */
export const MOVING = 128;

/** One player's view: which entities are in which tier, and what the client is believed to know of them. */
export class Viewer {
  readonly connection: number;
  readonly view: number;
  readonly entity: EntityId;
  /** Its own entity's slot, as of the present send. */
  slot = -1;
  /** What earlier sends took beyond their budgets. */
  debtBytes = 0;
  groups = EVERYONE_GROUP;
  regroupedTick = -1;
  promotions = 0;
  flags = new Uint8Array(0);
  readonly sight: Sight;
  readonly near = new TrackedList();
  readonly mid = new TrackedList();
  readonly far = new FarLaps();
  readonly despawns = new SlotList();
  readonly log = new BatchLog();
  /** Own state is sent against the last that was acked, so that each one is whole and can check a prediction. */
  ownAckedTick = -1;
  /** It starts at a different count for each viewer, which staggers the work. */
  sendsToRetier = 0;
  isRetierDue = true;
  /** How far out the last search had to go, and how close an entity must be to get into the near tier. */
  searchM = 16;
  nearEdgeSquared = Number.MAX_VALUE;
  /** The last send for which its gateway listed it. */
  listedTick = -1;
  /** Of no use, but without it the reads in `prefetch` would be optimized away. */
  prefetched = 0;

  constructor(layout: GameLayout, connection: number, view: number, entity: EntityId) {
    this.connection = connection;
    this.view = view;
    this.entity = entity;
    this.sight = new Sight(layout.interest, layout.sendHz);
  }

  /**
   * Reads a word from each cache line that a send is about to need. A viewer's memory is always cold, and misses that
   * are asked for together overlap, where the send would wait for them one by one.
   */
  prefetch(slotLimit: number): void {
    const { flags, near, mid, far } = this;
    let sum = this.despawns.length + far.newcomers.length + this.log.prefetch() + Number(this.sight.x > 0);
    sum += touch(near.entries, 0, near.end) + touch(mid.entries, mid.cursor, Math.min(mid.end, mid.cursor + 160));
    sum += touch(far.lap.items, far.lap.cursor, Math.min(far.lap.length, far.lap.cursor + 64));
    sum += touch(far.nextLap.items, far.nextLap.length, far.nextLap.length + 48);
    for (let i = 0, end = Math.min(slotLimit, flags.length, 2048); i < end; i += 64) sum += flags[i];
    this.prefetched = sum & 1;
  }

  /** Makes room for every slot of the store. */
  cover(store: EntityStore): void {
    this.flags = grown(this.flags, store.slotLimit);
  }

  /** Takes an entity out of view, if it is in view. Its list drops it when it next comes to it. */
  withdraw(slot: number): void {
    const tier = slot < this.flags.length ? this.flags[slot] & TIER : 0;
    if (tier === Detail.near) this.near.markUnusual(slot);
    if (tier === Detail.mid) this.mid.markUnusual(slot);
    if (tier !== 0) this.retire(slot);
  }

  /** The same, for an entity in view that no tracked list is going to keep. */
  retire(slot: number): void {
    const wasSent = (this.flags[slot] & SENT) !== 0;
    this.flags[slot] = (this.flags[slot] & LISTED) | (wasSent ? RETIRING : 0);
    if (wasSent) this.despawns.push(slot);
  }

  moveToFar(slot: number): void {
    if ((this.flags[slot] & LISTED) === 0) this.far.newcomers.push(slot);
    this.flags[slot] = (this.flags[slot] & ~TIER) | Detail.far | OWED | LISTED;
  }
}
