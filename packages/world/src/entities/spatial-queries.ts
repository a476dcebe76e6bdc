// Finds the entities in a sphere, in a cone or along a ray.
import { isRecord, shown, type Vec3 } from '@fraynet/schema';
import { SlotList } from './columns.ts';
import type { EntityStore } from './entity-store.ts';

const ROUNDING_M = 0.001;

/** @example world.raycast({ origin: eye, direction: aim, rangeM: 80, radiusM: 0.4, heightM: 1.8 }) */
export interface Ray {
  readonly origin: Readonly<Vec3>;
  /** Of any length above zero. */
  readonly direction: Readonly<Vec3>;
  readonly rangeM: number;
  /** Each entity counts as a sphere of this radius around its position. */
  readonly radiusM: number;
  /** Makes that an upright capsule, which stands on the position and is this tall. @defaultValue 0 */
  readonly heightM?: number;
}

/** @example world.cone({ origin: body.position, direction: facing, rangeM: 3, degrees: 90 }, 'wolf') */
export interface Cone {
  readonly origin: Readonly<Vec3>;
  /** Of any length above zero. */
  readonly direction: Readonly<Vec3>;
  readonly rangeM: number;
  /** From one side to the other, up to 360. */
  readonly degrees: number;
}

/** What a spatial query looks for entities in. */
export interface Shape {
  readonly origin: Readonly<Vec3>;
  /** A circle on the ground plane that holds every position it can find. */
  readonly x: number;
  readonly z: number;
  readonly reachM: number;
  /**
   * The distance from the origin to an entity at this position, or Infinity if the shape misses it. With `slackM`, an
   * entity counts if the shape could meet it after a move of that length.
   */
  measure(x: number, y: number, z: number, slackM: number): number;
}

export function sphereOf(centre: Readonly<Vec3>, radiusM: number): Shape {
  const origin = pointOf('the centre', centre);
  checkLength('the radius', radiusM);
  return {
    origin,
    x: origin.x,
    z: origin.z,
    reachM: radiusM,
    measure(x, y, z, slackM) {
      const distanceM = lengthOf(x - origin.x, y - origin.y, z - origin.z);
      return distanceM <= radiusM + slackM ? distanceM : Infinity;
    },
  };
}

export function coneOf({ origin, direction, rangeM, degrees }: Cone): Shape {
  const sphere = sphereOf(pointOf("the cone's origin", origin), checkLength("the cone's range", rangeM));
  const axis = unitOf("the cone's direction", direction);
  if (!(degrees >= 0 && degrees <= 360))
    throw new RangeError(`the cone's degrees must be from 0 to 360, not ${shown(degrees)}`);
  const leastCos = Math.cos((degrees / 360) * Math.PI);
  const apex = sphere.origin;
  return {
    ...sphere,
    measure(x, y, z, slackM) {
      const distanceM = sphere.measure(x, y, z, slackM);
      const alongM = (x - apex.x) * axis.x + (y - apex.y) * axis.y + (z - apex.z) * axis.z;
      return degrees === 360 || alongM + 2 * slackM >= leastCos * distanceM ? distanceM : Infinity;
    },
  };
}

/** The distance is to where the ray enters an entity, or zero if it starts inside. */
export function rayOf(ray: Ray): Shape & { readonly direction: Readonly<Vec3> } {
  const origin = pointOf("the ray's origin", ray.origin);
  const direction = unitOf("the ray's direction", ray.direction);
  const rangeM = checkLength("the ray's range", ray.rangeM);
  const radiusM = checkLength("the ray's radius", ray.radiusM);
  const heightM = ray.heightM === undefined ? 0 : checkLength("the ray's height", ray.heightM);
  // The centres of the capsule's two ends, above the position.
  const lowM = Math.min(radiusM, heightM / 2);
  const highM = heightM - lowM;
  const flat = lengthOf(direction.x, 0, direction.z);
  return {
    origin,
    direction,
    x: origin.x + (direction.x * rangeM) / 2,
    z: origin.z + (direction.z * rangeM) / 2,
    reachM: rangeM / 2 + radiusM,
    measure(x, y, z, slackM) {
      const dx = x - origin.x;
      const dy = y - origin.y;
      const dz = z - origin.z;
      const sizeM = radiusM + slackM;
      // Seen from above, most are well to one side.
      if (Math.abs(dx * direction.z - dz * direction.x) > (sizeM + ROUNDING_M) * flat) return Infinity;
      let distanceM = enterSphere(direction, dx, dy + lowM, dz, sizeM);
      if (highM > lowM) {
        const sideM = enterSide(direction, dx, dz, sizeM);
        const sideY = sideM * direction.y - dy;
        distanceM = Math.min(distanceM, enterSphere(direction, dx, dy + highM, dz, sizeM));
        if (sideY >= lowM && sideY <= highM) distanceM = Math.min(distanceM, sideM);
      }
      return distanceM <= rangeM ? distanceM : Infinity;
    },
  };
}

/** The distance at which a ray from (0, 0, 0) enters a sphere, or Infinity. */
function enterSphere(unit: Readonly<Vec3>, x: number, y: number, z: number, radiusM: number): number {
  const closestM = x * unit.x + y * unit.y + z * unit.z;
  const [missX, missY, missZ] = [x - unit.x * closestM, y - unit.y * closestM, z - unit.z * closestM];
  const halfChordM = Math.sqrt(radiusM * radiusM - (missX * missX + missY * missY + missZ * missZ));
  return closestM + halfChordM >= 0 ? Math.max(0, closestM - halfChordM) : Infinity;
}

/** The same for an upright cylinder with no ends. */
function enterSide(unit: Readonly<Vec3>, x: number, z: number, radiusM: number): number {
  if (x * x + z * z <= radiusM * radiusM) return 0;
  const flat = lengthOf(unit.x, 0, unit.z);
  return flat === 0 ? Infinity : enterSphere({ x: unit.x / flat, y: 0, z: unit.z / flat }, x, 0, z, radiusM) / flat;
}

function lengthOf(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

/** A copy, since a game's points are often live views. */
function pointOf(what: string, point: Readonly<Vec3>): Vec3 {
  const given: unknown = point;
  if (!isRecord(given)) throw new RangeError(`${what} must be an object with x, y and z, not ${shown(point)}`);
  const { x, y, z } = point;
  if (Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z)) return { x, y, z };
  throw new RangeError(`${what} must have a finite x, y and z, not ${[x, y, z].map(shown).join(', ')}`);
}

function checkLength(what: string, metres: number): number {
  if (Number.isFinite(metres) && metres >= 0) return metres;
  throw new RangeError(`${what} must be a finite number of metres, 0 or more, not ${shown(metres)}`);
}

function unitOf(what: string, direction: Readonly<Vec3>): Vec3 {
  let { x, y, z } = pointOf(what, direction);
  const largest = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
  if (largest === 0) throw new RangeError(`${what} has no length`);
  // Scaled first, so that the squares neither overflow nor vanish.
  x /= largest;
  y /= largest;
  z /= largest;
  const length = lengthOf(x, y, z);
  return { x: x / length, y: y / length, z: z / length };
}

export interface Found {
  readonly slot: number;
  readonly distanceM: number;
}

/** Other positions for a query to use in place of the present ones, such as those of a moment ago. */
export interface Placing {
  /** No such position is further than this from the entity's present one. */
  readonly slackM: number;
  /** Undefined leaves the entity out. This must not query the same `SpatialQueries`. */
  positionAt(slot: number): Readonly<Vec3> | undefined;
}

/** Results come nearest first, with ties broken by id, so they never depend on the order of slots or cells. */
export class SpatialQueries {
  readonly #store: EntityStore;
  readonly #candidates = new SlotList();

  constructor(store: EntityStore) {
    this.#store = store;
  }

  within(centre: Readonly<Vec3>, radiusM: number, kind?: number): Found[] {
    return this.find(sphereOf(centre, radiusM), kind);
  }

  find(shape: Shape, kind?: number, placing?: Placing): Found[] {
    const store = this.#store;
    const { ids, kinds, x, y, z } = store;
    const slackM = placing?.slackM ?? 0;
    store.collect(shape.x, shape.z, shape.reachM + slackM, this.#candidates);
    const found: Found[] = [];
    for (let i = 0; i < this.#candidates.length; i++) {
      const slot = this.#candidates.items[i];
      if (kind !== undefined && kinds[slot] !== kind) continue;
      let distanceM = shape.measure(x[slot], y[slot], z[slot], slackM);
      if (placing && distanceM < Infinity) {
        const at = placing.positionAt(slot);
        distanceM = at ? shape.measure(at.x, at.y, at.z, 0) : Infinity;
      }
      if (distanceM < Infinity) found.push({ slot, distanceM });
    }
    return found.sort((a, b) => a.distanceM - b.distanceM || ids[a.slot] - ids[b.slot]);
  }
}
