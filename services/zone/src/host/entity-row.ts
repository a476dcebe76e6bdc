import type { StateRowsWriter } from '@fraynet/bus';
import type { EntityStore } from '@fraynet/world';

/** Writes an entity with the components in `mask`, for an aoi or a neighbour. */
export function writeEntityRow(rows: StateRowsWriter, store: EntityStore, slot: number, mask: number): void {
  const kind = store.kindAt(slot);
  const lanes = store.lanesAt(slot);
  rows.entity(store.ids[slot], kind.index, mask, store.visibleTo[slot]);
  for (let i = 0; mask >> i !== 0; i++) {
    const { at, struct } = kind.components[i];
    if (mask & (1 << i)) rows.lanes(lanes, store.bases[slot] + at, struct.laneCount);
  }
}
