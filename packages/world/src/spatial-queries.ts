import { isRecord, shown, type Vec3 } from '@fraynet/schema';
import type { EntityStore } from './entity-store.ts';
import { SlotList } from './slot-list.ts';

export interface Found {
  readonly slot: number;
  readonly distanceM: number;
}

export interface Ray {
  readonly origin: Readonly<Vec3>;
  /** Of any length above zero. */
  readonly direction: Readonly<Vec3>;
  readonly rangeM: number;
  /** Each entity counts as a sphere of this radius around its position. */
  readonly radiusM: number;
}

function checkPoint(what: string, point: unknown): void {
  if (!isRecord(point)) throw new RangeError(`${what} must be an object with x, y and z, not ${shown(point)}`);
  const { x, y, z } = point;
  if (Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z)) return;
  throw new RangeError(`${what} must have a finite x, y and z, not ${[x, y, z].map(shown).join(', ')}`);
}

function checkLength(what: string, metres: number): void {
  if (!Number.isFinite(metres) || metres < 0)
    throw new RangeError(`${what} must be a finite number of metres, 0 or more, not ${shown(metres)}`);
}

function unitOf({ x, y, z }: Readonly<Vec3>): Vec3 {
  const largest = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
  if (largest === 0) throw new RangeError("the ray's direction has no length");
  // Scaled first, so that the squares neither overflow nor vanish.
  x /= largest;
  y /= largest;
  z /= largest;
  const length = Math.sqrt(x * x + y * y + z * z);
  return { x: x / length, y: y / length, z: z / length };
}

/** Results come nearest first, with ties broken by id, so they never depend on the order of slots or cells. */
export class SpatialQueries {
  readonly #store: EntityStore;
  readonly #candidates = new SlotList();

  constructor(store: EntityStore) {
    this.#store = store;
  }

  within(centre: Readonly<Vec3>, radiusM: number, kind?: number): Found[] {
    checkPoint('the centre', centre);
    checkLength('the radius', radiusM);
    const { x, y, z } = centre;
    const store = this.#store;
    store.collect(x, z, radiusM, this.#candidates);
    const found: Found[] = [];
    for (let i = 0; i < this.#candidates.length; i++) {
      const slot = this.#candidates.items[i];
      if (kind !== undefined && store.kinds[slot] !== kind) continue;
      const distanceM = Math.sqrt(store.squaredDistance(slot, x, y, z));
      if (distanceM <= radiusM) found.push({ slot, distanceM });
    }
    return this.#sorted(found);
  }

  /** The distance is along the ray to where it enters a sphere, or zero if it starts inside. */
  along(ray: Ray): Found[] {
    const { rangeM, radiusM } = ray;
    checkPoint("the ray's origin", ray.origin);
    checkPoint("the ray's direction", ray.direction);
    checkLength("the ray's range", rangeM);
    checkLength("the ray's radius", radiusM);
    const { x, y, z } = ray.origin;
    const { x: dx, y: dy, z: dz } = unitOf(ray.direction);
    const store = this.#store;
    store.collect(x + (dx * rangeM) / 2, z + (dz * rangeM) / 2, rangeM / 2 + radiusM, this.#candidates);
    const found: Found[] = [];
    for (let i = 0; i < this.#candidates.length; i++) {
      const slot = this.#candidates.items[i];
      const closestM = (store.x[slot] - x) * dx + (store.y[slot] - y) * dy + (store.z[slot] - z) * dz;
      const squaredMiss = store.squaredDistance(slot, x + dx * closestM, y + dy * closestM, z + dz * closestM);
      const squaredHalfChord = radiusM * radiusM - squaredMiss;
      if (squaredHalfChord < 0) continue;
      const halfChordM = Math.sqrt(squaredHalfChord);
      if (closestM + halfChordM >= 0 && closestM - halfChordM <= rangeM) {
        found.push({ slot, distanceM: Math.max(0, closestM - halfChordM) });
      }
    }
    return this.#sorted(found);
  }

  #sorted(found: Found[]): Found[] {
    const { ids } = this.#store;
    return found.sort((a, b) => a.distanceM - b.distanceM || ids[a.slot] - ids[b.slot]);
  }
}
