import { GhostRowsWriter, type Border, type GhostPlayer } from '@fraynet/bus';
import { distanceOutside, type EntityId } from '@fraynet/schema';
import { firstSlot, GROUP_BITS, groupsFor, grown, SlotFilter, type EntityStore } from '@fraynet/world';
import { isGivenSince } from '../../region/entities/id-counter.ts';
import type { RegionState } from '../../region/region-state.ts';
import { NO_BYTES } from '../../region/stored/stored-rows.ts';

/** An empty list is repeated, since only a list tells the neighbour that its ghosts have gone. */
const EMPTY_LISTS = 8;
/** A neighbour that has acked nothing for this long gets every ghost again, which bounds the notes of those that left. */
const UNACKED_SECONDS = 1;

export type GhostRows = Pick<Border, 'ghosts' | 'players' | 'ghostsSince' | 'ghostsLeft'>;

/**
 * Lists the entities that are near one neighbour. A list has only those that have come, changed or left since the last
 * one that was acked, so entities at rest cost neither side anything.
 */
export class GhostFeed {
  /** The last list that the neighbour has, or 0. */
  ackedTick = 0;
  readonly #state: RegionState;
  readonly #near: SlotFilter;
  readonly #rows = new GhostRowsWriter();
  /** By group of slots: a bit for each ghost that the neighbour should have, and when the last of them came. */
  #listed = new Int32Array(0);
  #groupEnteredTicks = new Float64Array(0);
  /** By slot: the entity that is listed, and since when. */
  #ids = new Float64Array(0);
  #enteredTicks = new Float64Array(0);
  #count = 0;
  /** Oldest first. */
  readonly #left: { readonly id: EntityId; readonly tick: number }[] = [];
  /** No list can build on one from before this tick, such as one that an earlier owner of the region sent. */
  #oldestTick = Infinity;
  #emptyLists = EMPTY_LISTS;

  constructor(state: RegionState, neighbour: number) {
    this.#state = state;
    const { store } = state.entities;
    const { regions, player } = state.layout;
    const bounds = regions.boundsOf(neighbour);
    const isNear = (slot: number): boolean =>
      distanceOutside(bounds, store.x[slot], store.z[slot]) <=
      (store.kinds[slot] === player.index ? regions.playerGhostM : regions.ghostM);
    this.#near = new SlotFilter(store, isNear, state.outskirts);
  }

  /** Whether the last list was worth a message. */
  get hasNews(): boolean {
    return this.#emptyLists < EMPTY_LISTS;
  }

  /** Whether the neighbour should have any ghosts from here. */
  get hasGhosts(): boolean {
    return this.#count > 0;
  }

  /**
   * An entity that was spawned since `storedSerial` waits for its commit, as a crash would otherwise take it back, and
   * with it what others had sent it.
   */
  next(storedSerial: number): GhostRows {
    const { tick, entities } = this.#state;
    const { slotLimit, groupTicks } = entities.store;
    const groups = groupsFor(slotLimit);
    const near = this.#near.update();
    const listed = (this.#listed = grown(this.#listed, groups));
    this.#groupEnteredTicks = grown(this.#groupEnteredTicks, groups);
    this.#ids = grown(this.#ids, slotLimit);
    this.#enteredTicks = grown(this.#enteredTicks, slotLimit);
    const sinceTick = this.#chooseBase();
    const players: GhostPlayer[] = [];
    for (let group = 0; group < groups; group++) {
      if ((near[group] | listed[group]) === 0) continue;
      const lastTick = Math.max(groupTicks[group], this.#groupEnteredTicks[group]);
      if (near[group] === listed[group] && lastTick <= sinceTick) continue;
      this.#review(group, near[group], storedSerial);
      for (let bits = listed[group]; bits !== 0; bits &= bits - 1)
        this.#write(firstSlot(group, bits), sinceTick, players);
    }
    this.#oldestTick = Math.min(this.#oldestTick, tick);
    this.#emptyLists = this.hasGhosts ? 0 : Math.min(EMPTY_LISTS, this.#emptyLists + 1);
    const isWhole = sinceTick === 0 || !this.hasGhosts;
    const ghosts = this.#rows.isEmpty ? NO_BYTES : this.#rows.take().slice();
    return {
      ghosts,
      players,
      ghostsSince: isWhole ? 0 : sinceTick,
      ghostsLeft: isWhole ? [] : this.#left.map(({ id }) => id),
    };
  }

  /** Returns the tick of the list to build on, or 0, and forgets what no later list will need. */
  #chooseBase(): number {
    const { tick, layout } = this.#state;
    const forgottenTick = tick - UNACKED_SECONDS * layout.tickHz;
    const isUsable = this.ackedTick >= Math.max(this.#oldestTick, forgottenTick) && this.ackedTick < tick;
    const oldestTick = isUsable ? this.ackedTick : forgottenTick;
    while (this.#left.length > 0 && this.#left[0].tick <= oldestTick) this.#left.shift();
    this.#oldestTick = Math.max(this.#oldestTick, oldestTick);
    return isUsable ? this.ackedTick : 0;
  }

  /** Finds which of a group's entities have left, and which have come. */
  #review(group: number, near: number, storedSerial: number): void {
    const { layout, region, tick, entities } = this.#state;
    const { ids, kinds } = entities.store;
    const listed = this.#listed;
    for (let bits = listed[group]; bits !== 0; bits &= bits - 1) {
      const slot = firstSlot(group, bits);
      if (near & (1 << slot) && ids[slot] === this.#ids[slot]) continue;
      this.#left.push({ id: this.#ids[slot], tick });
      listed[group] &= ~(1 << slot);
      this.#count--;
    }
    for (let bits = near & ~listed[group]; bits !== 0; bits &= bits - 1) {
      const slot = firstSlot(group, bits);
      if (isGivenSince(ids[slot], region, storedSerial) && kinds[slot] !== layout.player.index) {
        this.#state.wantsCommit = true;
        continue;
      }
      this.#ids[slot] = ids[slot];
      this.#enteredTicks[slot] = this.#groupEnteredTicks[slot >> GROUP_BITS] = tick;
      listed[group] |= 1 << slot;
      this.#count++;
    }
  }

  #write(slot: number, sinceTick: number, players: GhostPlayer[]): void {
    const { sessions, entities } = this.#state;
    const { store } = entities;
    const isNew = this.#enteredTicks[slot] > sinceTick;
    if (!isNew && store.changedTicks[slot] <= sinceTick) return;
    const count = store.kindAt(slot).components.length;
    const mask = store.changedSince(slot, count, isNew ? -1 : sinceTick);
    writeGhostRow(this.#rows, store, slot, mask);
    const login = mask === (1 << count) - 1 ? sessions.byEntity.get(store.ids[slot])?.accountLogin : undefined;
    if (login) players.push({ entity: store.ids[slot], ...login });
  }
}

/** Writes an entity with the components in `mask`. */
function writeGhostRow(rows: GhostRowsWriter, store: EntityStore, slot: number, mask: number): void {
  const kind = store.kindAt(slot);
  const lanes = store.lanesAt(slot);
  rows.entity(store.ids[slot], kind.index, mask, store.visibleTo[slot]);
  for (let i = 0; mask >> i !== 0; i++) {
    const { at, struct } = kind.components[i];
    if (mask & (1 << i)) rows.lanes(lanes, store.bases[slot] + at, struct.laneCount);
  }
}
