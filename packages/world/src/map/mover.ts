import type { Vec3 } from '@fraynet/schema';
import type { BoxGrid } from './box-grid.ts';
import { Shape, type Character } from './character.ts';
import { Flat, Square } from './flat.ts';
import type { Ground } from './ground.ts';
import { notFinite } from './ray.ts';
import { Slider } from './slider.ts';
import { Solid, SolidList } from './solid.ts';

/** A move is made in strides of at most the character's radius. One that needs more than this is cut short. */
const MAX_STRIDES = 1024;

const NOWHERE = new Flat();

/** Moves characters over a map. */
export class Mover {
  readonly #ground: Ground;
  readonly #grid: BoxGrid;
  readonly #shape = new Shape();
  /** Where the character's feet are. */
  readonly #at = new Flat();
  #y = 0;
  #isStanding = false;
  /** Of each stride. */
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

  /** One that is just where the character is gives no side to keep to, and is most likely the character itself. */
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

  /** A step with no headroom over it is a wall, and one who cannot go on at all may still rise or fall. */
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
