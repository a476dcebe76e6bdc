// Moves characters over a map. A move is cut into short strides: the `Slider` bends each around walls, and the `Mover`
// then finds the floor and the ceiling where it ends.
import { shown, type Vec3 } from '@fraynet/schema';
import { Solid, SolidList, type BoxGrid } from './boxes.ts';
import { Flat, notFinite, Square } from './geometry.ts';
import type { Ground } from './ground.ts';

const DEFAULT_SKIN_M = 0.01;
const MAX_SIZE_M = 1000;
/** A move is made in strides of at most the character's radius. One that needs more than this is cut short. */
const MAX_STRIDES = 1024;
/** Forgives the error of floating point. */
const EPSILON = 1e-9;
const NOWHERE = new Flat();

/**
 * An upright cylinder, which rises from its position.
 * @example const walker = { radiusM: 0.4, heightM: 1.8, stepM: 0.3 };
 */
export interface Character {
  readonly radiusM: number;
  readonly heightM: number;
  /** The highest box that it walks up onto. */
  readonly stepM: number;
  /** The gap that it keeps from walls, which takes up rounding: at least its position's `step`. @defaultValue 0.01 */
  readonly skinM?: number;
}

/** The character that is being moved. */
class Cylinder implements Character {
  radiusM = 0;
  heightM = 0;
  stepM = 0;
  skinM = 0;

  set(character: Character): void {
    const { radiusM, heightM, stepM, skinM = DEFAULT_SKIN_M } = character;
    const isValid = skinM > 0 && radiusM >= 2 * skinM && stepM >= 0 && heightM > stepM + 2 * skinM;
    if (!isValid || Math.max(radiusM, heightM) > MAX_SIZE_M || !Number.isFinite(radiusM + heightM + stepM + skinM))
      throw misshapen(character);
    this.radiusM = radiusM;
    this.heightM = heightM;
    this.stepM = stepM;
    this.skinM = skinM;
  }
}

function misshapen({ radiusM, heightM, stepM, skinM = DEFAULT_SKIN_M }: Character): RangeError {
  return new RangeError(
    `a character needs skinM > 0, stepM >= 0, radiusM >= 2 * skinM and heightM > stepM + 2 * skinM, up to ${MAX_SIZE_M} m, ` +
      `not radiusM ${shown(radiusM)}, heightM ${shown(heightM)}, stepM ${shown(stepM)} and skinM ${shown(skinM)}`,
  );
}

export class Mover {
  readonly #ground: Ground;
  readonly #grid: BoxGrid;
  readonly #shape = new Cylinder();
  /** Where the character's feet are. */
  readonly #at = new Flat();
  #y = 0;
  #isStanding = false;
  /** The part of the move that falls to each stride. */
  readonly #wanted = new Flat();
  #riseM = 0;
  #strideM = 0;
  readonly #slider = new Slider(this.#shape, this.#at);
  readonly #reach = new Square();
  readonly #boxes = new SolidList();
  readonly #blockers: Solid[] = [];
  #blockerCount = 0;
  /** Boxes up to this height are walked onto. */
  #knee = 0;
  #floor = 0;
  #ceiling = 0;

  constructor(ground: Ground, grid: BoxGrid) {
    this.#ground = ground;
    this.#grid = grid;
  }

  move(position: Vec3, by: Readonly<Vec3>, character: Character, blockers?: readonly Readonly<Vec3>[]): boolean {
    this.#place(position, character);
    const { x, z } = this.#at;
    const y = this.#y;
    const strides = this.#plan(by);
    this.#noteBlockers(blockers, strides);
    this.#findBoxes();
    const { skinM } = this.#shape;
    this.#knee = y + skinM;
    this.#survey(this.#at);
    this.#y = Math.max(y, this.#floor);
    const wasStanding = (this.#isStanding = y - this.#floor <= skinM);

    for (let i = 1; i < strides; i++) {
      this.#advance(undefined);
      this.#findBoxes();
    }
    if (this.#advance(position)) {
      position.y = this.#y;
      return this.#isStanding;
    }
    position.x = x;
    position.z = z;
    return wasStanding;
  }

  fits(position: Readonly<Vec3>, character: Character): boolean {
    this.#place(position, character);
    this.#strideM = 0;
    this.#findBoxes();
    const { radiusM, heightM, skinM } = this.#shape;
    for (let i = 0; i < this.#boxes.length; i++) {
      const box = this.#boxes.items[i];
      const isLevel = box.top > this.#y + skinM && box.bottom < this.#y + heightM - skinM;
      box.measure(this.#at);
      if (isLevel && box.distanceM < radiusM - skinM / 4) return false;
    }
    this.#ground.measure(this.#at);
    return this.#ground.heightM <= this.#y + skinM;
  }

  #place(position: Readonly<Vec3>, character: Character): void {
    const { x, y, z } = position;
    if (!Number.isFinite(x + y + z)) throw notFinite('the position', position);
    this.#shape.set(character);
    this.#at.x = x;
    this.#y = y;
    this.#at.z = z;
  }

  /** Returns the number of strides. */
  #plan(by: Readonly<Vec3>): number {
    const { x, y, z } = by;
    if (!Number.isFinite(x + y + z)) throw notFinite('the move', by);
    const { radiusM } = this.#shape;
    const lengthM = Math.sqrt(x * x + z * z);
    const strides = Math.min(Math.floor(lengthM / radiusM) + 1, MAX_STRIDES) | 0;
    const parts = Math.max(strides, lengthM / radiusM);
    this.#wanted.x = x / parts;
    this.#wanted.z = z / parts;
    this.#riseM = y / strides;
    this.#strideM = Math.min(lengthM / strides, radiusM);
    return strides;
  }

  /** Keeps the blockers within reach. One at exactly the character's position is taken to be the character itself. */
  #noteBlockers(blockers: readonly Readonly<Vec3>[] | undefined, strides: number): void {
    this.#blockerCount = 0;
    if (blockers === undefined) return;
    const { radiusM, heightM, skinM } = this.#shape;
    const reachM = 2 * radiusM + strides * (this.#strideM + 4 * skinM);
    for (let i = 0; i < blockers.length; i++) {
      const { x, y, z } = blockers[i];
      if (!Number.isFinite(x + y + z)) throw notFinite("a blocker's position", blockers[i]);
      const apartM = Math.max(Math.abs(x - this.#at.x), Math.abs(z - this.#at.z));
      if (apartM === 0 || apartM > reachM) continue;
      if (this.#blockerCount === this.#blockers.length) this.#blockers.push(new Solid());
      const solid = this.#blockers[this.#blockerCount++];
      solid.x = x;
      solid.z = z;
      solid.roundM = radiusM;
      solid.bottom = y;
      solid.top = y + heightM;
    }
  }

  #findBoxes(): void {
    const reach = this.#reach;
    reach.x = this.#at.x;
    reach.z = this.#at.z;
    reach.halfM = this.#shape.radiusM + this.#strideM + 4 * this.#shape.skinM;
    this.#grid.collect(reach, this.#boxes);
  }

  /** Tries a stride that may step up, then one that may not (for lack of headroom), and then only to rise or fall. */
  #advance(position: Vec3 | undefined): boolean {
    for (let attempt = 0; attempt < 3; attempt++) {
      if (this.#stride(attempt < 2 ? this.#wanted : NOWHERE, attempt !== 1, position)) return true;
    }
    return false;
  }

  /** The last stride is written to `position` and read back, so that what is checked is what was stored. */
  #stride(wanted: Flat, stepsUp: boolean, position: Vec3 | undefined): boolean {
    const { heightM, stepM, skinM } = this.#shape;
    const slider = this.#slider;
    const { to } = slider;
    this.#knee = this.#y + skinM + (stepsUp ? stepM : 0);
    this.#findWalls();
    slider.slide(wanted);
    if (position) {
      position.x = to.x;
      position.z = to.z;
      to.x = position.x;
      to.z = position.z;
      if (!slider.endsClear()) return false;
    }
    this.#survey(to);
    const floor = this.#floor;
    // Rounding may add half a skin to this, and a ceiling is no wall until it is a whole skin too low.
    if (floor + heightM > this.#ceiling + skinM / 4) return false;
    const y = Math.min(this.#y + this.#riseM, this.#ceiling - heightM);
    const clings = this.#isStanding && this.#riseM <= 0 && this.#y - floor <= Math.max(stepM, this.#strideM) + skinM;
    this.#isStanding = clings || y <= floor;
    this.#y = this.#isStanding ? floor : y;
    this.#at.x = to.x;
    this.#at.z = to.z;
    return true;
  }

  #findWalls(): void {
    const head = this.#y + this.#shape.heightM - this.#shape.skinM;
    this.#slider.clear();
    for (let i = 0; i < this.#boxes.length; i++) {
      const box = this.#boxes.items[i];
      if (box.top > this.#knee && box.bottom < head) this.#slider.add(box);
    }
    for (let i = 0; i < this.#blockerCount; i++) {
      const blocker = this.#blockers[i];
      const apartM = Math.max(Math.abs(blocker.x - this.#at.x), Math.abs(blocker.z - this.#at.z));
      const isNear = apartM <= this.#reach.halfM + blocker.roundM;
      if (isNear && blocker.top > this.#y && blocker.bottom < head) this.#slider.add(blocker);
    }
  }

  /** Finds what would be under and over the character at a point. */
  #survey(point: Flat): void {
    const { radiusM, heightM, skinM } = this.#shape;
    const head = this.#y + heightM - skinM;
    this.#ground.measure(point);
    let floor = this.#ground.heightM;
    let ceiling = Infinity;
    for (let i = 0; i < this.#boxes.length; i++) {
      const box = this.#boxes.items[i];
      const isUnder = box.top <= this.#knee;
      if (!isUnder && box.bottom < head) continue;
      box.measure(point);
      if (box.distanceM >= radiusM) continue;
      if (isUnder) floor = Math.max(floor, box.top);
      else ceiling = Math.min(ceiling, box.bottom);
    }
    this.#floor = floor;
    this.#ceiling = ceiling;
  }
}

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
class Slider {
  /** Where the stride ends. */
  readonly to = new Flat();
  readonly #shape: Cylinder;
  readonly #from: Flat;
  readonly #stride = new Flat();
  /** As many as have ever been near at once. */
  readonly #walls: Wall[] = [];
  #count = 0;

  constructor(shape: Cylinder, from: Flat) {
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

  /** Sets `to`. Where there is room it backs off a whole skin from each wall, so that rounding does not add up. */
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
