// Lag compensation: queries against the world as one player saw it. How far back that is depends on the player's lag
// (sightline.ts), and on the tier in which its client draws each entity. Past positions are in position-history.ts.
import { DELAY_INTERVALS, MID_STRETCH, TIER_REACH, type Mark } from '@fraynet/replication';
import type { EntityId, GameLayout, TierSettings, Vec3 } from '@fraynet/schema';
import {
  coneOf,
  rayOf,
  sphereOf,
  type Cone,
  type Found,
  type Placing,
  type Ray,
  type Shape,
  type SlotList,
  type Weights,
} from '@fraynet/world';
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
/** Fewer candidates than this are placed sooner than they are narrowed down. */
const MIN_NARROWED = 8;
/** After aiming at an entity for this long, a client draws it in the near tier. */
const SETTLED_SECONDS = 2;

/** A new target costs the aoi a search and a whole record, so a sweep across a crowd promotes only a few. */
const SWITCH_MS = 200;
/** A target stays promoted for this long after the aim has left it. */
const LINGER_MS = 1000;
/** Widens a player's view, because the aoi sends what the player has lately faced, and it is drawn where it was. */
const MARGIN_DEGREES = 20;

/** What the game sees as a `SeenWorld`, which documents each public member. */
export class SeenWorld {
  readonly refusal: 'cannot-act' | 'lagging' | undefined;
  readonly #state: RegionState;
  readonly #counters: GameContext['counters'];
  readonly #ownSlot: number;
  readonly #drawn: DrawnPositions;
  /** Whether the player lags so much that a target which has since reached cover is spared. */
  readonly #isStrict: boolean;

  /** `weights` is undefined in a game that gives none. */
  constructor(context: GameContext, session: Session, weights: Weights | undefined) {
    const { layout, tick, sessions, policy } = (this.#state = context.state);
    const link = sessions.rows.linkOf(session.row);
    const lagMs = session.sightline.lagMsAt(tick, link);
    const networkMs = lagMs - fixedLagMs(layout);
    const viewTick = tick - (lagMs - Math.max(0, networkMs - policy.maxRewindMs)) / layout.tickMs;
    this.#counters = context.counters;
    this.#ownSlot = sessions.rows.slots[session.row];
    this.#drawn = new DrawnPositions(context.state, session, viewTick, weights);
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
    const ray = rayOf(given, layout.map);
    const isOpen = ({ slot, distanceM }: Found): boolean => {
      const hitY = ray.origin.y + ray.direction.y * distanceM;
      return !this.#isCoveredNow(ray.origin, slot, hitY - this.#seenAt(slot).y);
    };
    const found = this.#find(ray, undefined);
    const hit = this.#isStrict ? found.filter(isOpen) : found;
    return hit.map(({ slot, distanceM }) => ({ entity: entities.at(slot), distanceM }));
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
    const { layout, entities, queries, time } = this.#state;
    time.noteUse();
    const kindIndex = kind === undefined ? undefined : layout.kinds.named(kind).index;
    if (this.refusal) return [];
    entities.locateMoved();
    return queries.find(shape, kindIndex, this.#drawn);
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

  #seenAt(slot: number): Vec3 {
    const position = { x: 0, y: 0, z: 0 };
    this.#drawn.place(slot, position);
    return position;
  }
}

/** Where one player's client drew each of the other entities. A shot through a crowd asks this of hundreds. */
class DrawnPositions implements Placing {
  readonly slackM: number;
  readonly #state: RegionState;
  readonly #session: Session;
  readonly #ownSlot: number;
  /** The tick whose state was arriving at the client. */
  readonly #viewTick: number;
  /** No entity is drawn as it was before this. */
  readonly #oldestTick: number;
  /** The delays that the client claims for single entities. */
  readonly #marks: readonly Mark[];
  readonly #weights: Weights | undefined;
  /** The usual delays of the two tiers. */
  readonly #nearMs: number;
  readonly #midMs: number;
  /** How far off an entity of weight 1 can still win a place in the player's near tier, or -1 until that is needed. */
  #nearEdgeM = -1;

  constructor(state: RegionState, session: Session, viewTick: number, weights: Weights | undefined) {
    const { layout, history, sessions, tick } = state;
    this.#state = state;
    this.#session = session;
    this.#ownSlot = sessions.rows.slots[session.row];
    this.#viewTick = viewTick;
    this.#weights = weights;
    this.#marks = session.sightline.marksAt(tick);
    this.#nearMs = delayMsOf(layout, layout.interest.near);
    this.#midMs = midDelayMs(layout);
    this.#oldestTick = viewTick - longestDelayMs(layout) / layout.tickMs;
    this.slackM = history.slackSince(this.#oldestTick);
  }

  narrow(candidates: SlotList, shape: Shape, reachM: number): void {
    const { layout, history } = this.#state;
    // What a client predicts is drawn in the present, which is in no frame.
    if (candidates.length < MIN_NARROWED || layout.kinds.list.some(({ isPredicted }) => isPredicted)) return;
    history.narrow(candidates, shape, reachM, this.#oldestTick, this.#viewTick);
  }

  place(slot: number, position: Vec3): boolean {
    if (slot === this.#ownSlot) return false;
    const { layout, history, entities } = this.#state;
    // Any delay will do for one at rest, which saves working out its tier.
    const isAtRest = history.isStillSince(slot, this.#oldestTick) && !entities.store.kindAt(slot).isPredicted;
    const delayMs = isAtRest ? this.#midMs : this.#delayMsAt(slot);
    if (delayMs === 0) entities.store.readPosition(slot, position);
    else history.readPosition(slot, this.#viewTick - delayMs / layout.tickMs, position);
    return true;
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
    if (this.#nearEdgeM < 0) this.#findNearEdge();
    const edgeM = Math.min(this.#nearEdgeM * (this.#weights?.at(slot) ?? 1), layout.interest.near.radiusM);
    const distanceM = entities.store.distanceBetween(slot, this.#ownSlot);
    const isPromoted = promoted.length > 0 && promoted.includes(id);
    const isSettled = id === sightline.target && tick - sightline.targetTick > SETTLED_SECONDS * layout.tickHz;
    const mayBeNear = isPromoted || distanceM < edgeM * TIER_REACH + EDGE_SLACK_M;
    const mayBeMid = !isSettled && distanceM > edgeM / TIER_REACH - EDGE_SLACK_M;
    // What is not interpolated shows its newest state, which is half an interval old on average.
    const share = kind.components[0].interpolate ? 1 : 0.5 / DELAY_INTERVALS;
    const nearMs = kind.isPredicted ? 0 : share * this.#nearMs;
    const midMs = share * this.#midMs;
    let claimedMs = isPromoted || distanceM <= edgeM ? nearMs : Math.max(midMs, share * sightline.midDelayMs);
    for (let i = this.#marks.length - 1; i >= 0; i--) if (this.#marks[i].id === id) claimedMs = this.#marks[i].delayMs;
    const mostMs = mayBeMid ? MID_STRETCH * midMs : NEAR_STRETCH * nearMs;
    return Math.min(Math.max(claimedMs, mayBeNear ? nearMs : midMs), mostMs);
  }

  #findNearEdge(): void {
    const { layout, queries } = this.#state;
    const { radiusM, count } = layout.interest.near;
    this.#nearEdgeM = queries.distanceToNearest(this.#ownSlot, count, radiusM, this.#session.groups, this.#weights);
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
