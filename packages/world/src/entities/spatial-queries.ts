// Finds the entities in a sphere, in a cone or along a ray.
import { isRecord, shown, type GameMap, type Vec3 } from '@fraynet/schema';
import { grown, SlotList } from './columns.ts';
import type { EntityStore } from './entity-store.ts';

/** A first, rough test is widened by this much, and by this share of its size, so that rounding loses nothing. */
const ROUNDING_M = 0.001;
const ROUNDING_SHARE = 2 ** -40;
/** Up to this many results are put in order as they are found, which is faster than a sort with a callback. */
const MAX_INSERTED = 64;
/** This radius holds about four times as many entities as the grid's cell around a point. */
const FIRST_SEARCH_M = 9;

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
export abstract class Shape {
  readonly origin: Readonly<Vec3>;
  // Seen from above, each position that it can find is within `reachM` of a line that starts at its origin. The line's
  // heading is of length one, and the line of a sphere or a cone has no length.
  readonly reachM: number;
  readonly headingX: number;
  readonly headingZ: number;
  readonly lineM: number;

  constructor(origin: Vec3, reachM: number, headingX = 1, headingZ = 0, lineM = 0) {
    this.origin = origin;
    this.reachM = reachM;
    this.headingX = headingX;
    this.headingZ = headingZ;
    this.lineM = lineM;
  }

  /**
   * The distance from the origin to an entity at this position, or Infinity if the shape misses it. With `slackM`, an
   * entity counts if the shape could meet it after a move of that length.
   */
  abstract measure(position: Readonly<Vec3>, slackM: number): number;
}

class Sphere extends Shape {
  measure({ x, y, z }: Readonly<Vec3>, slackM: number): number {
    const { origin } = this;
    const distanceM = lengthOf(x - origin.x, y - origin.y, z - origin.z);
    return distanceM <= this.reachM + slackM ? distanceM : Infinity;
  }
}

class Sector extends Sphere {
  readonly #axis: Readonly<Vec3>;
  readonly #isWhole: boolean;
  readonly #leastCos: number;

  constructor({ origin, direction, rangeM, degrees }: Cone) {
    super(pointOf("the cone's origin", origin), checkLength("the cone's range", rangeM));
    this.#axis = unitOf("the cone's direction", direction);
    if (!(degrees >= 0 && degrees <= 360))
      throw new RangeError(`the cone's degrees must be from 0 to 360, not ${shown(degrees)}`);
    this.#isWhole = degrees === 360;
    this.#leastCos = Math.cos((degrees / 360) * Math.PI);
  }

  override measure(position: Readonly<Vec3>, slackM: number): number {
    const { origin } = this;
    const axis = this.#axis;
    const distanceM = super.measure(position, slackM);
    const alongM =
      (position.x - origin.x) * axis.x + (position.y - origin.y) * axis.y + (position.z - origin.z) * axis.z;
    return this.#isWhole || alongM + 2 * slackM >= this.#leastCos * distanceM ? distanceM : Infinity;
  }
}

/** The distance is to where the ray enters an entity, or zero if it starts inside. */
class Beam extends Shape {
  readonly direction: Readonly<Vec3>;
  readonly #rangeM: number;
  /** How much of the direction lies in the ground plane. */
  readonly #flat: number;
  /** The centres of the capsule's two ends, above the position. */
  readonly #lowM: number;
  readonly #highM: number;

  constructor(origin: Vec3, direction: Vec3, rangeM: number, radiusM: number, heightM: number) {
    const flat = lengthOf(direction.x, 0, direction.z);
    super(origin, radiusM, flat === 0 ? 1 : direction.x / flat, flat === 0 ? 0 : direction.z / flat, flat * rangeM);
    this.direction = direction;
    this.#rangeM = rangeM;
    this.#flat = flat;
    this.#lowM = Math.min(radiusM, heightM / 2);
    this.#highM = heightM - this.#lowM;
  }

  measure({ x, y, z }: Readonly<Vec3>, slackM: number): number {
    const { origin, direction } = this;
    const dx = x - origin.x;
    const dy = y - origin.y;
    const dz = z - origin.z;
    const sizeM = this.reachM + slackM;
    const sideM = this.#highM > this.#lowM ? this.#enterSide(dx, dz, sizeM) : Infinity;
    const sideY = sideM * direction.y - dy;
    let distanceM = sideM;
    // A ray that does not enter by the capsule's side may enter by one of its ends.
    if (!(sideY >= this.#lowM && sideY <= this.#highM)) {
      distanceM = enterSphere(direction.x, direction.y, direction.z, dx, dy + this.#lowM, dz, sizeM);
      const highM = enterSphere(direction.x, direction.y, direction.z, dx, dy + this.#highM, dz, sizeM);
      distanceM = Math.min(distanceM, highM);
    }
    return distanceM <= this.#rangeM ? distanceM : Infinity;
  }

  /** As `enterSphere`, for an upright cylinder with no ends. */
  #enterSide(x: number, z: number, radiusM: number): number {
    if (x * x + z * z <= radiusM * radiusM) return 0;
    return this.#flat === 0 ? Infinity : enterSphere(this.headingX, 0, this.headingZ, x, 0, z, radiusM) / this.#flat;
  }
}

export function sphereOf(centre: Readonly<Vec3>, radiusM: number): Shape {
  return new Sphere(pointOf('the centre', centre), checkLength('the radius', radiusM));
}

export function coneOf(cone: Cone): Shape {
  return new Sector(cone);
}

/** With a map, the ray ends at the first wall. */
export function rayOf(ray: Ray, map?: Pick<GameMap, 'raycast'>): Shape & { readonly direction: Readonly<Vec3> } {
  const origin = pointOf("the ray's origin", ray.origin);
  const direction = unitOf("the ray's direction", ray.direction);
  const rangeM = checkLength("the ray's range", ray.rangeM);
  const radiusM = checkLength("the ray's radius", ray.radiusM);
  const heightM = ray.heightM === undefined ? 0 : checkLength("the ray's height", ray.heightM);
  return new Beam(origin, direction, map?.raycast(origin, direction, rangeM) ?? rangeM, radiusM, heightM);
}

/** The distance at which a ray from (0, 0, 0), with a direction of length one, enters a sphere, or Infinity. */
function enterSphere(toX: number, toY: number, toZ: number, x: number, y: number, z: number, radiusM: number): number {
  const closestM = x * toX + y * toY + z * toZ;
  const missX = x - toX * closestM;
  const missY = y - toY * closestM;
  const missZ = z - toZ * closestM;
  const halfChordM = Math.sqrt(radiusM * radiusM - (missX * missX + missY * missY + missZ * missZ));
  return closestM + halfChordM >= 0 ? Math.max(0, closestM - halfChordM) : Infinity;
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
  /** May drop candidates that it can tell, at little cost, would be placed further than `reachM` from the shape's line. */
  narrow(candidates: SlotList, shape: Shape, reachM: number): void;
  /** Returns false to leave the entity out. This must not call `find` on the same `SpatialQueries`. */
  place(slot: number, position: Vec3): boolean;
}

export interface Weights {
  at(slot: number): number;
}

/** A position that is filled in again and again. With a class of its own, V8 keeps its numbers unboxed. */
class Point implements Vec3 {
  x = NaN;
  y = NaN;
  z = NaN;
}

/** Results come nearest first, with ties broken by id, so they never depend on the order of slots or cells. */
export class SpatialQueries {
  readonly #store: EntityStore;
  readonly #candidates = new SlotList();
  readonly #position = new Point();
  readonly #neighbours = new SlotList();
  #distancesM = new Float64Array(0);

  constructor(store: EntityStore) {
    this.#store = store;
  }

  within(centre: Readonly<Vec3>, radiusM: number, kind?: number): Found[] {
    return this.find(sphereOf(centre, radiusM), kind);
  }

  find(shape: Shape, kind?: number, placing?: Placing): Found[] {
    const { origin, headingX, headingZ, lineM } = shape;
    const slackM = placing?.slackM ?? 0;
    const reachM = shape.reachM + ROUNDING_M + (shape.reachM + lineM) * ROUNDING_SHARE;
    const candidates = this.#candidates;
    this.#store.collect(origin.x, origin.z, reachM + slackM, candidates, kind, headingX * lineM, headingZ * lineM);
    if (candidates.length === 0) return [];
    this.#keepNear(shape, reachM + slackM);
    placing?.narrow(candidates, shape, reachM);
    const found: Found[] = [];
    const position = this.#position;
    for (let i = 0; i < candidates.length; i++) {
      const slot = candidates.items[i];
      if (!placing) this.#store.readPosition(slot, position);
      else if (!placing.place(slot, position)) continue;
      if (Math.abs((position.x - origin.x) * headingZ - (position.z - origin.z) * headingX) > reachM) continue;
      const distanceM = shape.measure(position, 0);
      if (distanceM === Infinity) continue;
      // One that has teleported since is found only if its present place could have been, whatever cell that is in.
      if (placing && shape.measure(this.#store.readPosition(slot, position), slackM) === Infinity) continue;
      this.#insert(found, { slot, distanceM });
    }
    return found.length > MAX_INSERTED ? found.sort((a, b) => this.#compare(a, b)) : found;
  }

  /**
   * The distance from an entity to the furthest of the `count` others that are nearest to it, or Infinity unless more
   * than those lie within `radiusM`. Only those count that are sent to clients, and that one of `groups` may see. With
   * `weights`, each distance is divided by its entity's weight.
   */
  distanceToNearest(own: number, count: number, radiusM: number, groups: number, weights?: Weights): number {
    const store = this.#store;
    const neighbours = this.#neighbours;
    store.collect(store.x[own], store.z[own], 0, neighbours);
    const firstM = weights ? radiusM : FIRST_SEARCH_M * Math.sqrt((count + 1) / (2.5 * Math.max(1, neighbours.length)));
    for (let searchM = Math.min(firstM, radiusM); ; searchM = Math.min(1.5 * searchM, radiusM)) {
      store.collect(store.x[own], store.z[own], searchM, neighbours);
      const distancesM = (this.#distancesM = grown(this.#distancesM, neighbours.length));
      let length = 0;
      for (let i = 0; i < neighbours.length; i++) {
        const slot = neighbours.items[i];
        const distanceM = (distancesM[length] = store.distanceBetween(slot, own));
        const isSeen = slot !== own && store.reaches[slot] > 0 && (store.visibleTo[slot] & groups) !== 0;
        if (weights && isSeen && distanceM <= searchM) distancesM[length] /= weights.at(slot);
        length += Number(distanceM <= searchM) & Number(isSeen);
      }
      if (length > count) return count === 0 ? 0 : select(distancesM, length, count - 1);
      if (searchM === radiusM) return Infinity;
    }
  }

  /** Drops the candidates that are outside the box around the shape's line. In a crowd, that is most of them. */
  #keepNear({ origin, headingX, headingZ, lineM }: Shape, reachM: number): void {
    const { x, z } = this.#store;
    const { items, length } = this.#candidates;
    const { x: originX, z: originZ } = origin;
    let kept = 0;
    for (let i = 0; i < length; i++) {
      const slot = (items[kept] = items[i]);
      const asideM = Math.abs((x[slot] - originX) * headingZ - (z[slot] - originZ) * headingX);
      const pastMiddleM = Math.abs((x[slot] - originX) * headingX + (z[slot] - originZ) * headingZ - lineM / 2);
      // A branch here could not be predicted.
      kept += Number(asideM <= reachM) & Number(pastMiddleM <= reachM + lineM / 2);
    }
    this.#candidates.length = kept;
  }

  #insert(found: Found[], added: Found): void {
    let at = found.push(added) - 1;
    if (at >= MAX_INSERTED) return;
    for (; at > 0 && this.#compare(found[at - 1], added) > 0; at--) found[at] = found[at - 1];
    found[at] = added;
  }

  #compare(a: Found, b: Found): number {
    return a.distanceM - b.distanceM || this.#store.ids[a.slot] - this.#store.ids[b.slot];
  }
}

/** The value that a sort of the first `length` would put at `index`. It reorders them. */
function select(values: Float64Array, length: number, index: number): number {
  for (let low = 0, high = length - 1; low < high;) {
    const pivot = values[index];
    let left = low;
    let right = high;
    while (left <= right) {
      while (values[left] < pivot) left++;
      while (values[right] > pivot) right--;
      if (left > right) break;
      const value = values[left];
      values[left++] = values[right];
      values[right--] = value;
    }
    if (right < index) low = left;
    if (index < left) high = right;
  }
  return values[index];
}
