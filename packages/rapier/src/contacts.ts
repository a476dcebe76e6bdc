import type { World } from '@dimforge/rapier3d-deterministic-compat';

export interface Contacts {
  /** By body: whether it pressed on anything. */
  readonly isTouching: boolean[];
  /** The bodies that pressed on each other, by index: the lower first, and in that order. */
  readonly pairs: [number, number][];
}

/** Of a world that has just stepped, given each body's collider. */
export function contactsOf(world: World, colliders: readonly number[]): Contacts {
  const isTouching = colliders.map(() => false);
  const pairs: [number, number][] = [];
  colliders.forEach((collider, index) => {
    const neighbours: number[] = [];
    world.narrowPhase.contactPairsWith(collider, (neighbour) => neighbours.push(neighbour));
    for (const neighbour of neighbours) {
      const other = colliders.indexOf(neighbour);
      if ((other >= 0 && other < index) || !presses(world, collider, neighbour, other < 0)) continue;
      isTouching[index] = true;
      if (other < 0) continue;
      isTouching[other] = true;
      pairs.push([index, other]);
    }
  });
  return { isTouching, pairs: pairs.sort((a, b) => a[0] - b[0] || a[1] - b[1]) };
}

/** Rapier reports no impulses from a mesh, so being this close to the map counts as pressing on it. */
const MAP_GAP_M = 0.005;

function presses(world: World, collider: number, neighbour: number, isMap: boolean): boolean {
  let isPressing = false;
  world.narrowPhase.contactPair(collider, neighbour, world.bodies, (manifold) => {
    for (let i = manifold.numContacts(); i-- > 0;)
      isPressing ||= isMap ? manifold.contactDist(i) < MAP_GAP_M : manifold.contactImpulse(i) > 0;
  });
  return isPressing;
}
