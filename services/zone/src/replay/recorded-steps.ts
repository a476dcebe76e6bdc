// The rows of what enters a region between ticks. They hold clients' messages as decoded, and what each list did to the
// ghosts, so that a replay depends on neither the wire nor the bus. See packages/replay/src/rows.ts for the numbers.
//
//   message   | entity (id) | waited ms + 1 | messages received | count | if any: inputs | claim |
//   inputs    | newest tick - region's tick (signed) | how many are listed | lanes of each, oldest first, against zeros |
//   claim     | 0 for none, or shots + 1 | lag | mid delay | aim | shots |
//   shot      | newest tick - its tick | lag | marks | for each: id, delay |
//   ghost     | entity (id) | kind | visibleTo (signed) | lanes, against the ghost as it was, or zeros for a new one |
//
// A message repeats inputs that the region has had. Those are counted, and not listed.
import { NO_LANES, RowReader, RowWriter, type RecordedGhosts } from '@fraynet/replay';
import { itemAt, MAX_MARKS, MAX_SHOTS, type InputMessage, type ViewClaim } from '@fraynet/replication';
import { MalformedError, type EntityId } from '@fraynet/schema';
import type { EntityStore } from '@fraynet/world';
import type { RegionState } from '../region/region-state.ts';
import type { Region } from '../region/region.ts';

export function writeInputs(
  out: RowWriter,
  { layout, time }: RegionState,
  entity: EntityId,
  { received, count, newestTick, inputs, claim }: InputMessage,
  fromTick: number,
  waitedMs: number,
): void {
  out.id(entity);
  out.whole(waitedMs + 1);
  out.whole(received);
  out.whole(count);
  if (count === 0) return;
  out.signed(newestTick - time.tick);
  out.whole(newestTick + 1 - fromTick);
  for (let tick = fromTick; tick <= newestTick; tick++)
    out.lanes(inputs.lanes, inputs.at(tick), layout.input.laneCount, NO_LANES);
  out.whole(claim ? claim.shots.length + 1 : 0);
  if (!claim) return;
  out.whole(claim.lagMs);
  out.whole(claim.midDelayMs);
  out.whole(claim.aim);
  for (const { tick, lagMs, marks } of claim.shots) {
    for (const number of [newestTick - tick, lagMs, marks.length]) out.whole(number);
    for (const { id, delayMs } of marks) for (const number of [id, delayMs]) out.whole(number);
  }
}

/** Gives a region the messages that were recorded, decoding each into `message`. Throws if they are malformed. */
export function playInputs(region: Region, bytes: Uint8Array, message: InputMessage): void {
  const { layout, sessions, tick } = region.state;
  const { inputs } = message;
  for (const rows = new RowReader(bytes); !rows.isDone;) {
    const entity = rows.id();
    const waitedMs = rows.whole() - 1;
    message.received = rows.whole();
    message.count = rows.whole(inputs.size);
    if (message.count > 0) {
      const newestTick = (message.newestTick = tick + rows.signed());
      if (!Number.isSafeInteger(newestTick)) throw new MalformedError(`an input is for tick ${newestTick}`);
      inputs.lanes.fill(0);
      for (let age = rows.whole(message.count) - 1; age >= 0; age--)
        rows.lanes(inputs.lanes, inputs.at(newestTick - age), layout.input.laneCount);
      message.claim = readClaim(rows, newestTick);
    }
    const row = sessions.rows.find(entity);
    if (row !== undefined) region.takeInputs(row, message, waitedMs);
  }
}

function readClaim(rows: RowReader, newestTick: number): ViewClaim | undefined {
  const shotCount = rows.whole(MAX_SHOTS + 1) - 1;
  if (shotCount < 0) return undefined;
  return {
    lagMs: rows.whole(),
    midDelayMs: rows.whole(),
    aim: rows.whole(),
    shots: Array.from({ length: shotCount }, () => ({
      tick: newestTick - rows.whole(),
      lagMs: rows.whole(),
      marks: Array.from({ length: rows.whole(MAX_MARKS) }, () => ({ id: rows.whole(), delayMs: rows.whole() })),
    })),
  };
}

export function writeGhost(out: RowWriter, store: EntityStore, slot: number, before: Int32Array): void {
  out.id(store.ids[slot]);
  out.whole(store.kinds[slot]);
  out.signed(store.visibleTo[slot]);
  out.lanes(store.lanesAt(slot), store.bases[slot], store.kindAt(slot).struct.laneCount, before);
}

/** Throws if the list is malformed. */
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
  // A spread would lose a `from` of 0, since a decoded message keeps its defaults on its prototype.
  ghosts.applyNews({ from: list.from, tick: list.tick, despawned: list.despawned, players });
}

/** For a keyframe: lists that, played to a region with no ghosts, give it those of this one. */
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
