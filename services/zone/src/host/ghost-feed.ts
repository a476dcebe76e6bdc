import { StateRowsWriter, type Border, type GhostPlayer } from '@fraynet/proto';
import { Detail, distanceOutside, type Bounds } from '@fraynet/schema';
import { grown, type SlotList } from '@fraynet/world';
import { OWN } from '../region/entities.ts';
import type { RegionState } from '../region/region-state.ts';
import { writeEntityRow } from './entity-row.ts';

/** An empty list is repeated, since only a list tells the neighbour that its ghosts have gone. */
const EMPTY_LISTS = 8;

/** Fills `out` with the region's own entities that are near any of its edges. */
export function collectNearEdges({ entities, layout, region }: RegionState, out: SlotList): void {
  const { store, owners } = entities;
  const { ids, x, z } = store;
  const bounds = layout.regions.boundsOf(region);
  const { ghostM } = layout.regions;
  out.length = 0;
  for (let slot = 0; slot < store.slotLimit; slot++)
    if (distanceOutside(bounds, x[slot], z[slot]) >= -ghostM && owners[slot] === OWN && ids[slot] !== 0) out.push(slot);
}

/** Lists a region's entities for one neighbour: all that are near it, each with what has changed since its last ack. */
export class GhostFeed {
  /** The last list that the neighbour has, or 0. */
  ackedTick = 0;
  readonly #state: RegionState;
  readonly #bounds: Bounds;
  readonly #rows = new StateRowsWriter();
  /** By slot: the last list that it was in, and the first of those that it has been in without a break. */
  #listedTicks = new Float64Array(0);
  #enteredTicks = new Float64Array(0);
  #lastTick = -1;
  #emptyLists = EMPTY_LISTS;

  constructor(state: RegionState, neighbour: number) {
    this.#state = state;
    this.#bounds = state.layout.regions.boundsOf(neighbour);
  }

  /** Whether the last list was worth a message. */
  get hasNews(): boolean {
    return this.#emptyLists < EMPTY_LISTS;
  }

  /** Components that stay on the server go only to a zone that has the same ones. */
  next(candidates: SlotList, withServerOnly: boolean): Pick<Border, 'ghosts' | 'players' | 'storageHash'> {
    const { layout, time, sessions, entities } = this.#state;
    const { store } = entities;
    const rows = this.#rows;
    const listedTicks = (this.#listedTicks = grown(this.#listedTicks, store.slotLimit));
    const enteredTicks = (this.#enteredTicks = grown(this.#enteredTicks, store.slotLimit));
    const players: GhostPlayer[] = [];
    for (let i = 0; i < candidates.length; i++) {
      const slot = candidates.items[i];
      if (distanceOutside(this.#bounds, store.x[slot], store.z[slot]) > layout.regions.ghostM) continue;
      if (listedTicks[slot] !== this.#lastTick) enteredTicks[slot] = time.tick;
      listedTicks[slot] = time.tick;
      const kind = store.kindAt(slot);
      const count = withServerOnly ? kind.components.length : kind.countAt[Detail.owner];
      const mask = store.changedSince(slot, count, enteredTicks[slot] > this.ackedTick ? -1 : this.ackedTick);
      writeEntityRow(rows, store, slot, mask);
      const stay = mask === (1 << count) - 1 ? sessions.byEntity.get(store.ids[slot])?.stay : undefined;
      if (stay) players.push({ entity: store.ids[slot], ...stay });
    }
    this.#lastTick = time.tick;
    this.#emptyLists = rows.length === 0 ? Math.min(EMPTY_LISTS, this.#emptyLists + 1) : 0;
    return { ghosts: rows.take().slice(), players, storageHash: withServerOnly ? layout.storageHash : '' };
  }
}
