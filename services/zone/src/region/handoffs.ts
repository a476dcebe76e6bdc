import { contentsCodec, type Parcel } from '@fraynet/proto';
import { distanceOutside, HANDOFF_MARGIN_M, type EntityId } from '@fraynet/schema';
import { SlotFilter, SlotList } from '@fraynet/world';
import { packSome, unpack } from './contents.ts';
import type { Departure } from './departures.ts';
import { OWN, type EntityHandle } from './entities.ts';
import type { RegionState } from './region-state.ts';
import type { Session } from './session.ts';
import { atOnce } from './sliced.ts';

/** A player who is handed over later than this skips the ticks in between. */
const CATCH_UP_MS = 500;
/** The rest wait for the next send, so that a new world spreads out over a few ticks. */
const MAX_LEAVING = 1024;

/** Finds a region's entities that have gone past its margin. */
export class Strays {
  readonly #state: RegionState;
  readonly #outside: SlotFilter;
  readonly #slots = new SlotList();

  constructor(state: RegionState) {
    const { store } = state.entities;
    const bounds = state.layout.regions.boundsOf(state.region);
    this.#state = state;
    this.#outside = new SlotFilter(
      store,
      (slot) => distanceOutside(bounds, store.x[slot], store.z[slot]) > HANDOFF_MARGIN_M,
    );
  }

  /** By the region that each is in. */
  find(): Map<number, EntityHandle[]> {
    const { entities, layout } = this.#state;
    const { store, owners } = entities;
    const byRegion = new Map<number, EntityHandle[]>();
    this.#outside.collect(this.#slots);
    for (let i = 0; i < this.#slots.length; i++) {
      const slot = this.#slots.items[i];
      if (owners[slot] !== OWN) continue;
      const to = layout.regions.regionAt(store.x[slot], store.z[slot]);
      const list = byRegion.get(to) ?? [];
      if (list.length < MAX_LEAVING) list.push(entities.at(slot));
      byRegion.set(to, list);
    }
    return byRegion;
  }
}

/** Freezes entities between two ticks. From here on they are the other region's, whatever becomes of the parcel. */
export function handOff(state: RegionState, region: number, leaving: readonly EntityHandle[]): Departure {
  const { sessions, entities, timers, ghosts, layout } = state;
  const { tick } = state.time;
  const players = leaving.flatMap(({ id }) => sessions.byEntity.get(id) ?? []);
  for (const session of players) state.broadcasts.noteHeard(session, tick);
  const departure = {
    region,
    tick,
    parcel: new Uint8Array(contentsCodec.encode(packSome(state, leaving))),
    position: Infinity,
    entities: leaving.map(({ id }) => id),
    accounts: players.map(({ login }) => login.account),
  };
  const bounds = layout.regions.boundsOf(state.region);
  for (const entity of leaving) {
    const { x, z } = entities.positionOf(entity);
    timers.cancelAllOf(entity);
    if (distanceOutside(bounds, x, z) > layout.regions.ghostM) entities.remove(entity);
    else ghosts.keep(entity, region, tick, sessions.byEntity.get(entity.id)?.stay);
  }
  for (const session of players) sessions.remove(session);
  state.departures.add(departure);
  return departure;
}

/** Takes in a parcel between two ticks, but for entities that it has had before. Returns the players. */
export function adopt(state: RegionState, { contents: bytes, isStale }: Parcel): Session[] {
  const contents = contentsCodec.decode(bytes);
  const { tick } = state.time;
  const admit = (id: EntityId, had: number): number | undefined => {
    if (!state.arrivals.note(id, had + 1, Math.max(tick, contents.tick))) return undefined;
    state.departures.noteReturn(id);
    return had + 1;
  };
  const sessions = atOnce(unpack(state, contents, { admit, isStale, nowTick: tick }));
  const lagTicks = tick - contents.tick;
  if (!isStale && lagTicks > 0 && lagTicks * state.layout.tickMs <= CATCH_UP_MS)
    for (const { seat } of sessions) state.sessions.seats.lagTicks[seat] = lagTicks;
  return sessions;
}

/** After a crash: forgets the entities that the arrival log shows to live on elsewhere. Returns how many they were. */
export function dropOutdated({ entities, sessions, timers, arrivals }: RegionState): number {
  const { store, owners, handoffs } = entities;
  let count = 0;
  for (let slot = 0; slot < store.slotLimit; slot++) {
    const id = store.ids[slot];
    if (id === 0 || owners[slot] !== OWN || arrivals.handoffsOf(id) <= handoffs[slot]) continue;
    const session = sessions.byEntity.get(id);
    if (session) sessions.remove(session);
    timers.cancelAllOf(entities.at(slot));
    entities.remove(entities.at(slot));
    count++;
  }
  return count;
}
