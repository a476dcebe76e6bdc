import type { Vec3 } from '@fraynet/schema';
import { coneOf, rayOf, sphereOf, type Cone, type Found, type Placing, type Ray, type Shape } from '@fraynet/world';
import { canAct } from '../can-act.ts';
import { asEntity, type EntityHandle } from '../entities.ts';
import type { RegionParts } from '../region-parts.ts';
import type { Session } from '../session.ts';
import { fixedLagMs } from './sightline.ts';
import { longestDelayMs, TierDelays } from './tier-delays.ts';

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
    const link = sessions.seats.conduct.linkOf(session.seat);
    const lagMs = session.sightline.lagMsAt(time.tick, link);
    const networkMs = lagMs - fixedLagMs(layout);
    this.#parts = parts;
    this.#ownSlot = sessions.seats.slots[session.seat];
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
