// What a list did to a region's ghosts, rather than the list as the bus had it. See row-io.ts for the numbers.
//
//   | entity (id) | kind | visibleTo (signed) | lanes, against the ghost as it was, or zeros for a new one |
import type { RecordedGhosts } from '@fraynet/replay';
import { itemAt } from '@fraynet/replication';
import { MalformedError } from '@fraynet/schema';
import type { EntityStore } from '@fraynet/world';
import type { RegionState } from '../region/region-state.ts';
import { NO_LANES, RowReader, RowWriter } from './row-io.ts';

export function writeGhost(out: RowWriter, store: EntityStore, slot: number, before: Int32Array): void {
  out.id(store.ids[slot]);
  out.whole(store.kinds[slot]);
  out.signed(store.visibleTo[slot]);
  out.lanes(store.lanesAt(slot), store.bases[slot], store.kindAt(slot).struct.laneCount, before);
}

/** Throws `MalformedError`. */
export function playGhosts({ layout, entities, ghosts }: RegionState, list: RecordedGhosts): void {
  const { store } = entities;
  for (const rows = new RowReader(list.rows); !rows.isDone;) {
    const id = rows.id();
    const kind = itemAt(layout.kinds.list, rows.whole(), 'kind');
    const slot = ghosts.list(id, kind, list.from, list.tick);
    if (store.kinds[slot] !== kind.index) throw new MalformedError(`ghost ${id} has changed its kind`);
    store.visibleTo[slot] = rows.signed();
    rows.lanes(store.lanesAt(slot), store.bases[slot], kind.struct.laneCount);
    store.locate(slot);
  }
  const players = list.players.map(({ entity, account, stay }) => ({ entity, account, loginEpoch: stay }));
  ghosts.applyNews({ ...list, players });
}

/** Lists that give a region which has no ghosts those of `state`. */
export function listsOfGhosts({ entities, ghosts }: RegionState): RecordedGhosts[] {
  const groups = new Map<string, Pick<RecordedGhosts, 'from' | 'tick' | 'players'> & { out: RowWriter }>();
  const listTicks = new Map(ghosts.listTicks);
  for (const { entity, listedTick: tick, login } of ghosts.all()) {
    const slot = entities.slotOf(entity) ?? 0;
    const from = entities.owners[slot];
    const group = groups.get(`${from} ${tick}`) ?? { from, tick, players: [], out: new RowWriter() };
    groups.set(`${from} ${tick}`, group);
    writeGhost(group.out, entities.store, slot, NO_LANES);
    if (login) group.players.push({ entity: entity.id, account: login.account, stay: login.loginEpoch });
    if (!listTicks.has(from)) listTicks.set(from, 0);
  }
  return [
    ...[...groups.values()].map(({ out, ...list }) => ({ ...list, rows: out.take(), despawned: [] })),
    // Empty lists come last, to say when each region was last heard from.
    ...[...listTicks].map(([from, tick]) => ({ from, tick, rows: new Uint8Array(0), players: [], despawned: [] })),
  ];
}
