// A handoff moves entities, with their timers and sessions, from one region to the next between two ticks.
import type { Handoff } from '@fraynet/bus';
import { distanceOutside, HANDOFF_MARGIN_M } from '@fraynet/schema';
import { contentsCodec } from '@fraynet/store';
import { SlotFilter, SlotList } from '@fraynet/world';
import type { EntityHandle } from '../entities/entities.ts';
import type { RegionState } from '../region-state.ts';
import type { Session } from '../sessions/sessions.ts';
import { packSession, packSome, unpackEntities, unpackSessions } from '../stored/contents.ts';
import { atOnce, rowsOf } from '../stored/stored-rows.ts';

/** A player who is handed over later than this skips the ticks in between. */
const CATCH_UP_MS = 500;
/** The most entities in a handoff. The rest wait for the next send, so a new world spreads out over a few ticks. */
const MAX_LEAVING = 1024;
/** The most lanes in a handoff, which must fit one message of the bus. */
const MAX_LEAVING_LANES = 1 << 20;

/** Finds a region's entities that have gone past its margin. */
export class Strays {
  readonly #state: RegionState;
  readonly #outside: SlotFilter;
  readonly #slots = new SlotList();

  constructor(state: RegionState) {
    const { store } = state.entities;
    const bounds = state.layout.regions.boundsOf(state.region);
    this.#state = state;
    const isOutside = (slot: number): boolean =>
      distanceOutside(bounds, store.x[slot], store.z[slot]) > HANDOFF_MARGIN_M;
    this.#outside = new SlotFilter(store, isOutside, state.outskirts);
  }

  /** Groups them by the region that they stand in. One that may not leave does not count toward the limits. */
  find(mayLeave: (entity: EntityHandle, to: number) => boolean): Map<number, EntityHandle[]> {
    const { entities, layout } = this.#state;
    const { store } = entities;
    const byRegion = new Map<number, EntityHandle[]>();
    let laneCount = 0;
    this.#outside.collect(this.#slots);
    for (let i = 0; i < this.#slots.length; i++) {
      const slot = this.#slots.items[i];
      const to = layout.regions.regionAt(store.x[slot], store.z[slot]);
      const list = byRegion.get(to) ?? [];
      byRegion.set(to, list);
      const isFull = list.length >= MAX_LEAVING || (list.length > 0 && laneCount >= MAX_LEAVING_LANES);
      if (isFull || !mayLeave(entities.at(slot), to)) continue;
      laneCount += store.kindAt(slot).struct.laneCount;
      list.push(entities.at(slot));
    }
    return byRegion;
  }
}

/** Packs entities for another region, and returns their contents. They are ghosts here from then on. */
export function handOff(state: RegionState, region: number, leaving: readonly EntityHandle[]): Uint8Array {
  const { sessions, entities, timers, ghosts, layout } = state;
  const { tick } = state.time;
  const players = leaving.flatMap(({ id }) => sessions.byEntity.get(id) ?? []);
  for (const session of players) state.broadcasts.noteHeard(session, tick);
  const ids = leaving.map(({ id }) => id);
  const timerIds = leaving.flatMap((entity) => timers.idsOf(entity));
  const stored = players.map((session) => packSession(session, true));
  const contents = new Uint8Array(contentsCodec.encode(packSome(state, ids, timerIds, stored)));
  const bounds = layout.regions.boundsOf(state.region);
  for (const entity of leaving) {
    const { x, z } = entities.positionOf(entity);
    timers.cancelAllOf(entity);
    if (distanceOutside(bounds, x, z) > layout.regions.ghostM) entities.remove(entity);
    else ghosts.keep(entity, region, tick, sessions.byEntity.get(entity.id)?.accountLogin);
  }
  for (const session of players) sessions.remove(session);
  const accounts = players.map(({ account }) => account);
  state.departures.add({ region, tick, entities: ids, accounts, loginEpochs: players.map(({ file }) => file.stay) });
  return contents;
}

/** Takes in a handoff that is in this build's schema, or takes back one of the region's own. Returns the players. */
export function adopt(state: RegionState, { contents: bytes, isStale }: Handoff): Session[] {
  const contents = contentsCodec.decode(bytes);
  const { layout, time } = state;
  const added = atOnce(unpackEntities(state, rowsOf(contents), true));
  for (const id of [...added, ...contents.dormant.map(({ entity }) => entity)]) state.departures.noteReturn(id);
  const isLive = !isStale && contents.schemaHash === layout.hash;
  const theirs = contents.sessions.filter(({ entity }) => added.has(entity));
  const sessions = unpackSessions(state, theirs, isLive ? undefined : time.tick);
  const lagTicks = time.tick - contents.tick;
  for (const { row, queue } of sessions) {
    if (!isStale && lagTicks > 0 && lagTicks * layout.tickMs <= CATCH_UP_MS)
      state.sessions.rows.lagTicks[row] = lagTicks;
    // The commands that its queued replies answer are not stored here yet, and after a take-back are stored nowhere.
    queue.awaitCommitOf(time.tick + 1);
  }
  state.wantsCommit = true;
  return sessions;
}
