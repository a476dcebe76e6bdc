// Lag compensation: queries against the world as one player saw it. How far back that is depends on the player's lag
// (sightline.ts), and on the tier in which its client draws each entity. Past positions are in position-history.ts.
import { DELAY_INTERVALS, MID_STRETCH, TIER_REACH, type Mark } from '@fraynet/replication';
import type { EntityId, GameLayout, TierSettings, Vec3 } from '@fraynet/schema';
import { coneOf, rayOf, SlotList, sphereOf, type Cone, type Found, type Ray, type Shape } from '@fraynet/world';
import { asEntity, type EntityHandle } from '../entities/entities.ts';
import { canAct, type GameContext } from '../game/game-calls.ts';
import type { RegionState } from '../region-state.ts';
import type { Session } from '../sessions/sessions.ts';
import { fixedLagMs } from './sightline.ts';

/** A client may hide its round trip, so its lag, less this margin, also counts toward `strictRttMs`. */
const STRICT_MARGIN_MS = 50;
/** How far an entity can be on the wrong side of a tier's edge, beyond hysteresis, before its tier changes. */
const EDGE_SLACK_M = 3;
/** Loss and a tight budget lengthen the near tier's delay. A client may claim up to this many times the usual. */
const NEAR_STRETCH = 1.25;
const MAX_DELAY_MS = 1000;
/** This radius holds about four times as many entities as the grid's cell around a point. */
const FIRST_SEARCH_M = 12;
/** After aiming at an entity for this long, a client draws it in the near tier. */
const SETTLED_SECONDS = 2;

/** A new target costs the aoi a search and a whole record, so a sweep across a crowd promotes only a few. */
const SWITCH_MS = 200;
/** A target stays promoted for this long after the aim has left it. */
const LINGER_MS = 1000;
/** Widens a player's view, because the aoi sends what the player has lately faced, and it is drawn where it was. */
const MARGIN_DEGREES = 20;

const candidates = new SlotList();

/** What the game sees as a `SeenWorld`, which documents each public member. */
export class SeenWorld {
  readonly refusal: 'cannot-act' | 'lagging' | undefined;
  readonly #state: RegionState;
  readonly #session: Session;
  readonly #counters: GameContext['counters'];
  readonly #ownSlot: number;
  /** The tick whose state was arriving at the client. */
  readonly #viewTick: number;
  /** The delays that the client claims for single entities. */
  readonly #marks: readonly Mark[];
  /** Whether the player lags so much that a target which has since reached cover is spared. */
  readonly #isStrict: boolean;
  #nearEdgeM: number | undefined;

  constructor(context: GameContext, session: Session) {
    const { layout, tick, sessions, policy } = (this.#state = context.state);
    const link = sessions.rows.linkOf(session.row);
    const lagMs = session.sightline.lagMsAt(tick, link);
    const networkMs = lagMs - fixedLagMs(layout);
    this.#session = session;
    this.#counters = context.counters;
    this.#ownSlot = sessions.rows.slots[session.row];
    this.#viewTick = tick - (lagMs - Math.max(0, networkMs - policy.maxRewindMs)) / layout.tickMs;
    this.#marks = session.sightline.marksAt(tick);
    this.#isStrict = Math.max(link.rttMs, networkMs - STRICT_MARGIN_MS) > policy.strictRttMs;
    if (!canAct(context, session)) this.refusal = 'cannot-act';
    else if (link.rttMs > policy.rejectRttMs) this.refusal = 'lagging';
    this.#counters.add(this.refusal ? `shots_refused_${this.refusal.replace('-', '_')}` : 'shots_rewound');
  }

  within(centre: Readonly<Vec3>, radiusM: number, kind?: string): EntityHandle[] {
    return this.#inArea(sphereOf(centre, radiusM), kind);
  }

  cone(cone: Cone, kind?: string): EntityHandle[] {
    return this.#inArea(coneOf(cone), kind);
  }

  raycast(given: Ray): { entity: EntityHandle; distanceM: number }[] {
    const { entities, layout } = this.#state;
    const ray = rayOf(given);
    const found = this.#find(ray, undefined);
    const wallM = found.length > 0 ? layout.map?.raycast(ray.origin, ray.direction, given.rangeM) : undefined;
    return found
      .filter(({ slot, distanceM }) => {
        if (distanceM > (wallM ?? Infinity)) return false;
        const hitY = ray.origin.y + ray.direction.y * distanceM;
        return !this.#isStrict || !this.#isCoveredNow(ray.origin, slot, hitY - this.#seenAt(slot).y);
      })
      .map(({ slot, distanceM }) => ({ entity: entities.at(slot), distanceM }));
  }

  positionOf(value: unknown): Vec3 {
    const { entities } = this.#state;
    const entity = asEntity('positionOf', value);
    const slot = entities.slotOf(entity);
    entities.locateMoved();
    return slot === undefined || slot === this.#ownSlot ? entities.positionOf(entity) : this.#seenAt(slot);
  }

  /** The map does not stop a sphere or a cone, so cover spares only a target that was in the open when it was seen. */
  #inArea(shape: Shape, kind: string | undefined): EntityHandle[] {
    const { entities } = this.#state;
    const { origin } = shape;
    const liftM = Math.max(0, origin.y - entities.store.y[this.#ownSlot]);
    const hasEscaped = ({ slot }: Found): boolean =>
      !this.#isCovered(origin, this.#seenAt(slot), liftM) && this.#isCoveredNow(origin, slot, liftM);
    return this.#find(shape, kind)
      .filter((found) => !(this.#isStrict && hasEscaped(found)))
      .map(({ slot }) => entities.at(slot));
  }

  #find(shape: Shape, kind: string | undefined): Found[] {
    const { layout, entities, queries, history, time } = this.#state;
    time.noteUse();
    const kindIndex = kind === undefined ? undefined : layout.kinds.named(kind).index;
    if (this.refusal) return [];
    entities.locateMoved();
    return queries.find(shape, kindIndex, {
      slackM: history.slackSince(this.#viewTick - longestDelayMs(layout) / layout.tickMs),
      positionAt: (slot) => (slot === this.#ownSlot ? undefined : this.#seenAt(slot)),
    });
  }

  #isCoveredNow(origin: Readonly<Vec3>, slot: number, liftM: number): boolean {
    const isCovered = this.#isCovered(origin, this.#state.entities.store.positionAt(slot), liftM);
    if (isCovered) this.#counters.add('targets_behind_cover');
    return isCovered;
  }

  #isCovered(origin: Readonly<Vec3>, { x, y, z }: Readonly<Vec3>, liftM: number): boolean {
    const way = { x: x - origin.x, y: y + liftM - origin.y, z: z - origin.z };
    const rangeM = Math.sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
    return rangeM > 0 && this.#state.layout.map?.raycast(origin, way, rangeM) !== undefined;
  }

  /** Where the player's client drew the entity. */
  #seenAt(slot: number): Vec3 {
    const { layout, history, entities } = this.#state;
    const delayMs = this.#delayMsAt(slot);
    if (delayMs === 0) return entities.store.positionAt(slot);
    return history.positionAt(slot, this.#viewTick - delayMs / layout.tickMs);
  }

  /**
   * How far in the past the client draws an entity, or 0 if it predicts it. A zone knows no tiers, so it works out
   * which the entity can be in, and lets the client choose only between those. Far counts as mid: it is too late to be
   * fair.
   */
  #delayMsAt(slot: number): number {
    const { layout, entities, tick } = this.#state;
    const { sightline, promoted } = this.#session;
    const id = entities.store.ids[slot];
    const kind = entities.store.kindAt(slot);
    const edgeM = (this.#nearEdgeM ??= this.#findNearEdge());
    const distanceM = entities.store.distanceBetween(slot, this.#ownSlot);
    const isPromoted = promoted.includes(id);
    const isSettled = id === sightline.target && tick - sightline.targetTick > SETTLED_SECONDS * layout.tickHz;
    const mayBeNear = isPromoted || distanceM < edgeM * TIER_REACH + EDGE_SLACK_M;
    const mayBeMid = !isSettled && distanceM > edgeM / TIER_REACH - EDGE_SLACK_M;
    // What is not interpolated shows its newest state, which is half an interval old on average.
    const share = kind.components[0].interpolate ? 1 : 0.5 / DELAY_INTERVALS;
    const nearMs = kind.isPredicted ? 0 : share * delayMsOf(layout, layout.interest.near);
    const midMs = share * midDelayMs(layout);
    const claimedMs =
      this.#marks.find((mark) => mark.id === id)?.delayMs ??
      (isPromoted || distanceM <= edgeM ? nearMs : Math.max(midMs, share * sightline.midDelayMs));
    const mostMs = mayBeMid ? MID_STRETCH * midMs : NEAR_STRETCH * nearMs;
    return Math.min(Math.max(claimedMs, mayBeNear ? nearMs : midMs), mostMs);
  }

  /** The distance to the furthest entity that the player's near tier has room for. */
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
        const distanceM = isSent ? store.distanceBetween(slot, own) : Infinity;
        if (distanceM <= searchM) distancesM.push(distanceM);
      }
      if (distancesM.length > count + 1) return Float64Array.from(distancesM).sort()[count];
      if (searchM === radiusM) return radiusM;
    }
  }
}

function delayMsOf({ sendHz }: GameLayout, { everySends }: TierSettings): number {
  return Math.min(MAX_DELAY_MS, (DELAY_INTERVALS * everySends * 1000) / sendHz);
}

function midDelayMs(layout: GameLayout): number {
  return Math.max(delayMsOf(layout, layout.interest.near), delayMsOf(layout, layout.interest.mid));
}

function longestDelayMs(layout: GameLayout): number {
  return MID_STRETCH * midDelayMs(layout);
}

/** Adds the present positions to the history, and forgets those that no query can be rewound to. */
export function recordPositions({ layout, history, entities, playerCount, ghosts, policy, tick }: RegionState): void {
  if (playerCount + ghosts.size === 0) {
    history.clear();
    return;
  }
  entities.locateMoved();
  history.record(tick, tick - (policy.maxRewindMs + fixedLagMs(layout) + longestDelayMs(layout)) / layout.tickMs);
}

/** Follows a player's aim, and returns the entity to promote to the near tier for it, or 0. */
export function followAim(state: RegionState, session: Session): EntityId {
  const { tick, layout } = state;
  const { sightline } = session;
  const { aim, target } = sightline;
  const maySwitch = (tick - sightline.targetTick) * layout.tickMs >= SWITCH_MS;
  if ((aim === target || maySwitch) && isInView(state, session, aim)) {
    if (aim !== target) sightline.targetTick = tick;
    sightline.target = aim;
    sightline.aimedTick = tick;
  } else if ((tick - sightline.aimedTick) * layout.tickMs >= LINGER_MS) {
    sightline.target = 0;
  }
  return sightline.target;
}

/** A client may aim at any id, and must not learn by that of an entity which it could not see anyway. */
function isInView({ layout, entities: { store }, sessions }: RegionState, session: Session, id: EntityId): boolean {
  const { far, allAroundM, viewDegrees, near, mid } = layout.interest;
  const own = sessions.rows.slots[session.row];
  const slot = store.slotOf(id);
  if (slot === undefined || slot === own || (store.visibleTo[slot] & session.groups) === 0) return false;
  const distanceM = store.distanceBetween(slot, own);
  if (distanceM > [0, near.radiusM, mid.radiusM, far.radiusM][store.reaches[slot]]) return false;
  const bearing = Math.atan2(store.x[slot] - store.x[own], store.z[slot] - store.z[own]);
  const turn = bearing - layout.player.yaw(store.lanesAt(own), store.bases[own]);
  const degreesOff = (Math.acos(Math.cos(turn)) * 180) / Math.PI;
  // A player with no facing gives NaN, and sees all around.
  return distanceM <= allAroundM || !(degreesOff > viewDegrees / 2 + MARGIN_DEGREES);
}
