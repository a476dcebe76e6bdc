import type { Shape } from './character.ts';
import { Flat } from './flat.ts';
import type { Solid } from './solid.ts';

/** Forgives the error of floating point. */
const EPSILON = 1e-9;

class Wall {
  solid: Solid;
  /** From the character's side to the solid, before the stride; negative if they overlap. */
  gapM = 0;
  /** A wall that binds allows only strides that go at least `leastM` along its normal. */
  binds = false;
  readonly normal = new Flat();
  leastM = 0;

  constructor(solid: Solid) {
    this.solid = solid;
  }
}

/**
 * Bends one stride, no longer than the character's radius, around walls. Each solid is convex, so it lies wholly behind
 * its tangent nearest to the character. A stride that keeps in front of the tangents of all that it would touch is
 * therefore clear from end to end, and of those the nearest to the wanted one is taken.
 */
export class Slider {
  /** Where the stride ends. */
  readonly to = new Flat();
  readonly #shape: Shape;
  readonly #from: Flat;
  readonly #stride = new Flat();
  /** As many as have ever been near at once. */
  readonly #walls: Wall[] = [];
  #count = 0;

  constructor(shape: Shape, from: Flat) {
    this.#shape = shape;
    this.#from = from;
  }

  clear(): void {
    this.#count = 0;
  }

  add(solid: Solid): void {
    if (this.#count === this.#walls.length) this.#walls.push(new Wall(solid));
    const wall = this.#walls[this.#count++];
    wall.solid = solid;
    solid.measure(this.#from);
    wall.gapM = solid.distanceM - this.#shape.radiusM;
  }

  /** Each stride wins back the skin that rounding has eaten into, where there is room. Else that would add up. */
  slide(wanted: Flat): void {
    const isFree = this.#count === 0 || (wanted.x === 0 && wanted.z === 0);
    if (!isFree && (this.#solve(wanted, true) || this.#solve(wanted, false))) return;
    this.to.x = this.#from.x + (isFree ? wanted.x : 0);
    this.to.z = this.#from.z + (isFree ? wanted.z : 0);
  }

  /** Whether `to`, which may have been rounded since, is outside each wall, or at least no deeper in it than before. */
  endsClear(): boolean {
    for (let i = 0; i < this.#count; i++) {
      const { solid, gapM } = this.#walls[i];
      solid.measure(this.to);
      if (solid.distanceM - this.#shape.radiusM < Math.min(gapM, 0) - EPSILON) return false;
    }
    return true;
  }

  #solve(wanted: Flat, backsOff: boolean): boolean {
    const { skinM } = this.#shape;
    const stride = this.#stride;
    const longestM = Math.max(Math.sqrt(wanted.x * wanted.x + wanted.z * wanted.z), 2 * skinM);
    stride.x = wanted.x;
    stride.z = wanted.z;
    for (let i = 0; i < this.#count; i++) this.#walls[i].binds = false;
    for (let wall = this.#nearestInTheWay(backsOff); wall; wall = this.#nearestInTheWay(backsOff)) {
      wall.solid.normalAt(this.#from, wall.normal);
      wall.leastM = Math.min(skinM - wall.gapM, backsOff ? longestM : 0);
      if (!this.#follow(wall, wanted)) return false;
      wall.binds = true;
      // Backing off must not make anyone faster.
      const share = Math.min(1, longestM / Math.sqrt(stride.x * stride.x + stride.z * stride.z));
      stride.x *= share;
      stride.z *= share;
    }
    return true;
  }

  /** Nearest first, so that the joint between two boxes of one straight wall is not felt. */
  #nearestInTheWay(backsOff: boolean): Wall | undefined {
    const { radiusM, skinM } = this.#shape;
    this.to.x = this.#from.x + this.#stride.x;
    this.to.z = this.#from.z + this.#stride.z;
    let nearest: Wall | undefined;
    for (let i = 0; i < this.#count; i++) {
      const wall = this.#walls[i];
      const { solid, gapM } = wall;
      if (wall.binds || (nearest && nearest.gapM <= gapM)) continue;
      solid.measure(this.to);
      if (solid.distanceM - radiusM >= (backsOff ? skinM : Math.min(gapM, skinM)) - EPSILON) {
        solid.measureCorners(this.#from, this.#stride);
        if (solid.distanceM - radiusM >= Math.min(gapM, 0) - EPSILON) continue;
      }
      nearest = wall;
    }
    return nearest;
  }

  /** Puts the stride on a wall's limit, within those of the walls that bind already. False if they leave no room. */
  #follow({ normal, leastM }: Wall, wanted: Flat): boolean {
    let lowM = -Infinity;
    let highM = Infinity;
    for (let i = 0; i < this.#count; i++) {
      const other = this.#walls[i];
      if (!other.binds) continue;
      const slope = other.normal.x * normal.z - other.normal.z * normal.x;
      const shortM = other.leastM - leastM * (other.normal.x * normal.x + other.normal.z * normal.z);
      if (slope > EPSILON) lowM = Math.max(lowM, shortM / slope);
      else if (slope < -EPSILON) highM = Math.min(highM, shortM / slope);
      else if (shortM > EPSILON) return false;
    }
    if (lowM > highM + EPSILON) return false;
    const alongM = Math.min(Math.max(wanted.x * normal.z - wanted.z * normal.x, lowM), highM);
    this.#stride.x = normal.x * leastM + normal.z * alongM;
    this.#stride.z = normal.z * leastM - normal.x * alongM;
    return true;
  }
}
