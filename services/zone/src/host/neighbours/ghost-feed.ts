import { GhostRowsWriter, type Border, type GhostPlayer } from '@fraynet/bus';
import { distanceOutside } from '@fraynet/schema';
import { GROUP_BITS, grown, SlotFilter, SlotList, type EntityStore } from '@fraynet/world';
import { OWN } from '../../region/entities/entities.ts';
import { isGivenSince } from '../../region/entities/id-counter.ts';
import type { RegionState } from '../../region/region-state.ts';

/** An empty list is repeated, since only a list tells the neighbour that its ghosts have gone. */
const EMPTY_LISTS = 8;

/** Lists a region's entities for one neighbour: all that are near it, each with what has changed since its last ack. */
export class GhostFeed {
  /** The last list that the neighbour has, or 0. */
  ackedTick = 0;
  readonly #state: RegionState;
  readonly #near: SlotFilter;
  readonly #candidates = new SlotList();
  readonly #rows = new GhostRowsWriter();
  /** By slot: the last list that it was in, and the first of those that it has been in without a break. */
  #listedTicks = new Float64Array(0);
  #enteredTicks = new Float64Array(0);
  #lastTick = -1;
  #emptyLists = EMPTY_LISTS;

  constructor(state: RegionState, neighbour: number) {
    this.#state = state;
    const { store } = state.entities;
    const { regions, player } = state.layout;
    const bounds = regions.boundsOf(neighbour);
    const reachM = (slot: number): number =>
      store.kinds[slot] === player.index ? regions.playerGhostM : regions.ghostM;
    this.#near = new SlotFilter(store, (slot) => distanceOutside(bounds, store.x[slot], store.z[slot]) <= reachM(slot));
  }

  /** Whether the last list was worth a message. */
  get hasNews(): boolean {
    return this.#emptyLists < EMPTY_LISTS;
  }

  /**
   * An entity that was spawned since `storedSerial` waits for its commit, as a crash would otherwise take it back, and
   * with it what others had sent it.
   */
  next(storedSerial: number): Pick<Border, 'ghosts' | 'players'> {
    const { layout, region, time, sessions, entities } = this.#state;
    const { store, owners } = entities;
    const rows = this.#rows;
    const candidates = this.#candidates;
    this.#near.collect(candidates);
    const listedTicks = (this.#listedTicks = grown(this.#listedTicks, store.slotLimit));
    const enteredTicks = (this.#enteredTicks = grown(this.#enteredTicks, store.slotLimit));
    const players: GhostPlayer[] = [];
    for (let i = 0; i < candidates.length; i++) {
      const slot = candidates.items[i];
      if (owners[slot] !== OWN) continue;
      if (isGivenSince(store.ids[slot], region, storedSerial) && store.kinds[slot] !== layout.player.index) {
        this.#state.wantsCommit = true;
        continue;
      }
      if (listedTicks[slot] !== this.#lastTick) enteredTicks[slot] = time.tick;
      listedTicks[slot] = time.tick;
      const kind = store.kindAt(slot);
      const count = kind.components.length;
      const sinceTick = enteredTicks[slot] > this.ackedTick ? -1 : this.ackedTick;
      const mask = store.groupTicks[slot >> GROUP_BITS] > sinceTick ? store.changedSince(slot, count, sinceTick) : 0;
      writeGhostRow(rows, store, slot, mask);
      const login = mask === (1 << count) - 1 ? sessions.byEntity.get(store.ids[slot])?.accountLogin : undefined;
      if (login) players.push({ entity: store.ids[slot], ...login });
    }
    this.#lastTick = time.tick;
    this.#emptyLists = rows.length === 0 ? Math.min(EMPTY_LISTS, this.#emptyLists + 1) : 0;
    return { ghosts: rows.take().slice(), players };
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
