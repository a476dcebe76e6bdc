import { DELAY_INTERVALS, MID_STRETCH, TIER_REACH, type Mark } from '@fraynet/replication';
import type { EntityId, GameLayout, TierSettings, Vec3 } from '@fraynet/schema';
import {
  coneOf,
  rayOf,
  SlotList,
  sphereOf,
  type Cone,
  type Found,
  type Placing,
  type Ray,
  type Shape,
} from '@fraynet/world';
import { asEntity, type EntityHandle } from '../entities/entities.ts';
import { canAct } from '../game/game-calls.ts';
import type { RegionParts } from '../region-parts.ts';
import type { RegionState } from '../region-state.ts';
import type { Session } from '../sessions/sessions.ts';
import { fixedLagMs } from './sightline.ts';

/** A client that hides its round trip is still found out by its lag, give or take this. */
const STRICT_MARGIN_MS = 50;

/** What the game sees as a `SeenWorld`, which documents each member. */
export class SeenWorld {
  readonly refusal: 'cannot-act' | 'lagging' | undefined;
  readonly #parts: RegionParts;
  readonly #ownSlot: number;
  readonly #delays: TierDelays;
  /** The tick whose state was arriving at the client. */
  readonly #viewTick: number;
  readonly #isStrict: boolean;

  constructor(parts: RegionParts, session: Session) {
    const { state, counters } = parts;
    const { layout, time, sessions, policy } = state;
    const link = sessions.rows.conduct.linkOf(session.row);
    const lagMs = session.sightline.lagMsAt(time.tick, link);
    const networkMs = lagMs - fixedLagMs(layout);
    this.#parts = parts;
    this.#ownSlot = sessions.rows.slots[session.row];
    this.#viewTick = time.tick - (lagMs - Math.max(0, networkMs - policy.maxRewindMs)) / layout.tickMs;
    this.#delays = new TierDelays(state, session);
    this.#isStrict = Math.max(link.rttMs, networkMs - STRICT_MARGIN_MS) > policy.strictRttMs;
    if (!canAct(parts, session)) this.refusal = 'cannot-act';
    else if (link.rttMs > policy.rejectRttMs) this.refusal = 'lagging';
    counters.add(this.refusal ? `shots_refused_${this.refusal.replace('-', '_')}` : 'shots_rewound');
  }

  within(centre: Readonly<Vec3>, radiusM: number, kind?: string): EntityHandle[] {
    return this.#inArea(sphereOf(centre, radiusM), kind);
  }

  cone(cone: Cone, kind?: string): EntityHandle[] {
    return this.#inArea(coneOf(cone), kind);
  }

  raycast(given: Ray): { entity: EntityHandle; distanceM: number }[] {
    const { entities, layout } = this.#parts.state;
    const ray = rayOf(given);
    const found = this.#find(ray, undefined);
    const wallM = found.length > 0 ? layout.map?.raycast(ray.origin, ray.direction, given.rangeM) : undefined;
    return found
      .filter(({ slot, distanceM }) => {
        if (distanceM > (wallM ?? Infinity)) return false;
        const hitY = ray.origin.y + ray.direction.y * distanceM;
        return !this.#isStrict || !this.#isCoveredNow(ray.origin, slot, hitY - this.#positionAt(slot).y);
      })
      .map(({ slot, distanceM }) => ({ entity: entities.at(slot), distanceM }));
  }

  positionOf(value: unknown): Vec3 {
    const { entities } = this.#parts.state;
    const entity = asEntity('positionOf', value);
    const slot = entities.slotOf(entity);
    entities.locateMoved();
    return slot === undefined || slot === this.#ownSlot ? entities.positionOf(entity) : this.#positionAt(slot);
  }

  /** The map does not stop these, so only a target that was in the open then is spared by its cover now. */
  #inArea(shape: Shape, kind: string | undefined): EntityHandle[] {
    const { entities } = this.#parts.state;
    const { origin } = shape;
    const liftM = Math.max(0, origin.y - entities.store.y[this.#ownSlot]);
    const hasEscaped = ({ slot }: Found): boolean =>
      !this.#isCovered(origin, this.#positionAt(slot), liftM) && this.#isCoveredNow(origin, slot, liftM);
    return this.#find(shape, kind)
      .filter((found) => !(this.#isStrict && hasEscaped(found)))
      .map(({ slot }) => entities.at(slot));
  }

  #find(shape: Shape, kind: string | undefined): Found[] {
    const { layout, entities, queries, history, time } = this.#parts.state;
    time.noteUse();
    const kindIndex = kind === undefined ? undefined : layout.kinds.named(kind).index;
    if (this.refusal) return [];
    entities.locateMoved();
    const placing: Placing = {
      slackM: history.slackSince(this.#viewTick - longestDelayMs(layout) / layout.tickMs),
      positionAt: (slot) => (slot === this.#ownSlot ? undefined : this.#positionAt(slot)),
    };
    return queries.find(shape, kindIndex, placing);
  }

  #positionAt(slot: number): Vec3 {
    const { layout, history } = this.#parts.state;
    const delayMs = this.#delays.delayMsAt(slot);
    return delayMs === undefined ? this.#now(slot) : history.positionAt(slot, this.#viewTick - delayMs / layout.tickMs);
  }

  #now(slot: number): Vec3 {
    const { x, y, z } = this.#parts.state.entities.store;
    return { x: x[slot], y: y[slot], z: z[slot] };
  }

  #isCoveredNow(origin: Readonly<Vec3>, slot: number, liftM: number): boolean {
    const isCovered = this.#isCovered(origin, this.#now(slot), liftM);
    if (isCovered) this.#parts.counters.add('targets_behind_cover');
    return isCovered;
  }

  #isCovered(origin: Readonly<Vec3>, { x, y, z }: Readonly<Vec3>, liftM: number): boolean {
    const way = { x: x - origin.x, y: y + liftM - origin.y, z: z - origin.z };
    const rangeM = Math.sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
    return rangeM > 0 && this.#parts.state.layout.map?.raycast(origin, way, rangeM) !== undefined;
  }
}

/** How far an entity can be on the wrong side of a tier's edge, beyond hysteresis, before its tier changes. */
const EDGE_SLACK_M = 3;
/** Loss and a tight budget lengthen a tier's delay. The player's targets pay for so much of that. */
const NEAR_STRETCH = 1.25;
const MAX_DELAY_MS = 1000;
/** That far out there are about four times as many entities as in the cell round a point. */
const FIRST_SEARCH_M = 12;
/** By then a client has caught up on an entity that it aims at. */
const SETTLED_SECONDS = 2;

const candidates = new SlotList();

function delayMsOf({ sendHz }: GameLayout, { everySends }: TierSettings): number {
  return Math.min(MAX_DELAY_MS, (DELAY_INTERVALS * everySends * 1000) / sendHz);
}

export function longestDelayMs(layout: GameLayout): number {
  const { near, mid } = layout.interest;
  return MID_STRETCH * Math.max(delayMsOf(layout, near), delayMsOf(layout, mid));
}

/**
 * How far in the past a player's client draws each entity. A zone knows no tiers, so it works out which the entity can
 * be in, and lets the client choose only between those. A far one counts as mid: it is drawn too late to be fair.
 */
export class TierDelays {
  readonly #state: RegionState;
  readonly #session: Session;
  readonly #ownSlot: number;
  readonly #marks: readonly Mark[];
  readonly #nearMs: number;
  readonly #midMs: number;
  #nearEdgeM: number | undefined;

  constructor(state: RegionState, session: Session) {
    const { layout, sessions, time } = state;
    this.#state = state;
    this.#session = session;
    this.#ownSlot = sessions.rows.slots[session.row];
    this.#marks = session.sightline.marksAt(time.tick);
    this.#nearMs = delayMsOf(layout, layout.interest.near);
    this.#midMs = Math.max(this.#nearMs, delayMsOf(layout, layout.interest.mid));
  }

  /** Undefined for one that the client predicts, and so draws in the present. */
  delayMsAt(slot: number): number | undefined {
    const { layout, entities, time } = this.#state;
    const { sightline, promoted } = this.#session;
    const id = entities.store.ids[slot];
    const kind = entities.store.kindAt(slot);
    const edgeM = (this.#nearEdgeM ??= this.#findNearEdge());
    const distanceM = this.#distanceTo(slot);
    const isPromoted = promoted.includes(id);
    const isSettled = id === sightline.target && time.tick - sightline.targetTick > SETTLED_SECONDS * layout.tickHz;
    const mayBeNear = isPromoted || distanceM < edgeM * TIER_REACH + EDGE_SLACK_M;
    const mayBeMid = !isSettled && distanceM > edgeM / TIER_REACH - EDGE_SLACK_M;
    // What is not interpolated shows its newest state, which is half an interval old on average.
    const share = kind.components[0].interpolate ? 1 : 0.5 / DELAY_INTERVALS;
    const nearMs = kind.isPredicted ? 0 : share * this.#nearMs;
    const midMs = share * this.#midMs;
    const claimedMs =
      this.#marks.find((mark) => mark.id === id)?.delayMs ??
      (isPromoted || distanceM <= edgeM ? nearMs : Math.max(midMs, share * sightline.midDelayMs));
    const mostMs = mayBeMid ? MID_STRETCH * midMs : NEAR_STRETCH * nearMs;
    const delayMs = Math.min(Math.max(claimedMs, mayBeNear ? nearMs : midMs), mostMs);
    return delayMs === 0 ? undefined : delayMs;
  }

  #distanceTo(slot: number): number {
    const { store } = this.#state.entities;
    const own = this.#ownSlot;
    return Math.sqrt(store.squaredDistance(slot, store.x[own], store.y[own], store.z[own]));
  }

  /** How far off the last entity is that the near tier has room for. */
  #findNearEdge(): number {
    const { radiusM, count } = this.#state.layout.interest.near;
    const { store } = this.#state.entities;
    const own = this.#ownSlot;
    store.collect(store.x[own], store.z[own], 0, candidates);
    const firstM = FIRST_SEARCH_M * Math.min(1, Math.sqrt((count + 1) / (2 * candidates.length)));
    for (let searchM = Math.min(firstM, radiusM); ; searchM = Math.min(2 * searchM, radiusM)) {
      store.collect(store.x[own], store.z[own], searchM, candidates);
      const distancesM = [0];
      for (let i = 0; i < candidates.length; i++) {
        const slot = candidates.items[i];
        const isSent = slot !== own && store.reaches[slot] > 0 && (store.visibleTo[slot] & this.#session.groups) !== 0;
        const distanceM = isSent ? this.#distanceTo(slot) : Infinity;
        if (distanceM <= searchM) distancesM.push(distanceM);
      }
      if (distancesM.length > count + 1) return Float64Array.from(distancesM).sort()[count];
      if (searchM === radiusM) return radiusM;
    }
  }
}

/** A new target costs the aoi a search and a whole record, so a sweep across a crowd promotes only a few. */
const SWITCH_MS = 200;
/** A target stays promoted for this long after the aim has left it. */
const LINGER_MS = 1000;
/** The aoi sends what the player has lately faced, and the entity is drawn where it was. */
const MARGIN_DEGREES = 20;

/** Follows a player's aim, and returns the entity to promote for it, or 0. */
export function followAim(state: RegionState, session: Session): EntityId {
  const { tick } = state.time;
  const { tickMs } = state.layout;
  const { sightline } = session;
  const { aim, target } = sightline;
  const maySwitch = (tick - sightline.targetTick) * tickMs >= SWITCH_MS;
  if ((aim === target || maySwitch) && isInView(state, session, aim)) {
    if (aim !== target) sightline.targetTick = tick;
    sightline.target = aim;
    sightline.aimedTick = tick;
  } else if ((tick - sightline.aimedTick) * tickMs >= LINGER_MS) {
    sightline.target = 0;
  }
  return sightline.target;
}

/** A client may name any id, and must not learn of what it could not see anyway. */
function isInView({ layout, entities, sessions }: RegionState, { row, groups }: Session, id: EntityId): boolean {
  const { store } = entities;
  const { far, allAroundM, viewDegrees, near, mid } = layout.interest;
  const own = sessions.rows.slots[row];
  const slot = store.slotOf(id);
  if (slot === undefined || slot === own || (store.visibleTo[slot] & groups) === 0) return false;
  const distanceM = Math.sqrt(store.squaredDistance(slot, store.x[own], store.y[own], store.z[own]));
  if (distanceM > [0, near.radiusM, mid.radiusM, far.radiusM][store.reaches[slot]]) return false;
  const bearing = Math.atan2(store.x[slot] - store.x[own], store.z[slot] - store.z[own]);
  const turn = bearing - layout.player.yaw(store.lanesAt(own), store.bases[own]);
  const degreesOff = (Math.acos(Math.cos(turn)) * 180) / Math.PI;
  // A player with no facing gives NaN, and sees all around.
  return distanceM <= allAroundM || !(degreesOff > viewDegrees / 2 + MARGIN_DEGREES);
}
