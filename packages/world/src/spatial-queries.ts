import type { Vec3 } from '@fraynet/schema';
import type { EntityStore } from './entity-store.ts';
import { rayOf, sphereOf, type Ray, type Shape } from './shapes.ts';
import { SlotList } from './slot-list.ts';

export interface Found {
  readonly slot: number;
  readonly distanceM: number;
}

/** Where entities are to be taken to be, in place of where they are. */
export interface Placing {
  /** None is further than this from where it is. */
  readonly slackM: number;
  /** Undefined leaves it out. It must make no query of its own on the same `SpatialQueries`. */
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

  along(ray: Ray): Found[] {
    return this.find(rayOf(ray));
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
