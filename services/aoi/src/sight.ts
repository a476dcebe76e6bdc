import type { Interest } from '@fraynet/schema';
import { places } from './scratch.ts';

/** An entity stays on its side of a border until it is this many times as far out as where it came in. */
export const HYSTERESIS = 1.1;
/** What that does to its squared distance. */
export const INCUMBENT = 1 / (HYSTERESIS * HYSTERESIS);
const HYSTERESIS_RADIANS = (15 * Math.PI) / 180;
/** How fast the directions that a viewer has faced are forgotten. */
const FORGET_RADIANS_PER_SECOND = (90 * Math.PI) / 180;
const TURN = 2 * Math.PI;
const oneSlot = new Int32Array(1);

/**
 * Where a viewer is and what it can see. An entity comes into view inside the view cone, and stays while it is in
 * the cone of any direction that the viewer has lately faced, so that looking about causes no storm of spawns.
 */
export class Sight {
  x = 0;
  y = 0;
  z = 0;
  readonly #halfRadians: number;
  readonly #allAroundSquared: number;
  readonly #farSquared: number;
  readonly #forgetRadians: number;
  #yaw = NaN;
  /** How far the remembered directions reach on either side of the present one. */
  #leftRadians = 0;
  #rightRadians = 0;
  /** The axes of the two cones, and the cosines of their half angles; -2 takes in everything. */
  #enterX = 0;
  #enterZ = 0;
  #enterCos = -2;
  #stayX = 0;
  #stayZ = 0;
  #stayCos = -2;

  constructor(interest: Interest, sendHz: number) {
    this.#halfRadians = (interest.viewDegrees * Math.PI) / 360;
    this.#allAroundSquared = interest.allAroundM ** 2;
    this.#farSquared = interest.far.radiusM ** 2;
    this.#forgetRadians = FORGET_RADIANS_PER_SECOND / sendHz;
  }

  /** Once a send. A viewer whose yaw is NaN faces no way, and sees all around. */
  update(x: number, y: number, z: number, yaw: number): void {
    this.x = x;
    this.y = y;
    this.z = z;
    if (Number.isNaN(yaw) || (yaw === this.#yaw && this.#leftRadians + this.#rightRadians === 0)) return;
    let turn = Number.isNaN(this.#yaw) ? 0 : yaw - this.#yaw;
    turn -= Math.round(turn / TURN) * TURN;
    this.#yaw = yaw;
    this.#leftRadians = Math.min(TURN, Math.max(0, this.#leftRadians + turn - this.#forgetRadians));
    this.#rightRadians = Math.min(TURN, Math.max(0, this.#rightRadians - turn - this.#forgetRadians));
    const stayYaw = yaw + (this.#rightRadians - this.#leftRadians) / 2;
    this.#enterX = Math.sin(yaw);
    this.#enterZ = Math.cos(yaw);
    this.#enterCos = cosineOf(this.#halfRadians);
    this.#stayX = Math.sin(stayYaw);
    this.#stayZ = Math.cos(stayYaw);
    this.#stayCos = cosineOf(this.#halfRadians + HYSTERESIS_RADIANS + (this.#leftRadians + this.#rightRadians) / 2);
  }

  /**
   * Goes through `slots` from `from`, and returns the position of the first whose being in sight is not `expected`, or
   * `stop`. An entity is in sight unless it is too far or behind, by the wider limits if it `isInView` already.
   */
  skip(slots: Int32Array, from: number, stop: number, isInView: boolean, expected: boolean): number {
    const { x, y, z } = this;
    const axisX = isInView ? this.#stayX : this.#enterX;
    const axisZ = isInView ? this.#stayZ : this.#enterZ;
    const cos = isInView ? this.#stayCos : this.#enterCos;
    const allAroundSquared = this.#allAroundSquared / (isInView ? INCUMBENT : 1);
    const farSquared = this.#farSquared / (isInView ? INCUMBENT : 1);
    for (let at = from; at < stop; at++) {
      const slot = slots[at];
      const dx = places[slot << 2] - x;
      const dy = places[(slot << 2) | 1] - y;
      const dz = places[(slot << 2) | 2] - z;
      const groundSquared = dx * dx + dz * dz;
      const squared = groundSquared + dy * dy;
      const isFaced = dx * axisX + dz * axisZ >= cos * Math.sqrt(groundSquared);
      if (((isFaced || squared <= allAroundSquared) && squared <= farSquared) !== expected) return at;
    }
    return stop;
  }

  sees(slot: number, isInView: boolean): boolean {
    oneSlot[0] = slot;
    return this.skip(oneSlot, 0, 1, isInView, true) === 1;
  }
}

function cosineOf(halfRadians: number): number {
  return halfRadians >= Math.PI ? -2 : Math.cos(halfRadians);
}
