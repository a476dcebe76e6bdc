import type { Interest } from '@fraynet/schema';

/** An entity stays on its side of a border until it is this many times as far out as where it came in. */
export const HYSTERESIS = 1.1;
const HYSTERESIS_RADIANS = (15 * Math.PI) / 180;
/** How fast the directions that a viewer has faced are forgotten. */
const FORGET_RADIANS_PER_SECOND = (45 * Math.PI) / 180;
const TURN = 2 * Math.PI;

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

  /** Whether an entity at this place is neither too far nor behind. */
  sees(x: number, y: number, z: number, isInView: boolean): boolean {
    const dx = x - this.x;
    const dy = y - this.y;
    const dz = z - this.z;
    const groundSquared = dx * dx + dz * dz;
    const squared = (groundSquared + dy * dy) * (isInView ? 1 / (HYSTERESIS * HYSTERESIS) : 1);
    const ahead = isInView ? dx * this.#stayX + dz * this.#stayZ : dx * this.#enterX + dz * this.#enterZ;
    const isFaced = ahead >= (isInView ? this.#stayCos : this.#enterCos) * Math.sqrt(groundSquared);
    return (isFaced || squared <= this.#allAroundSquared) && squared <= this.#farSquared;
  }
}

function cosineOf(halfRadians: number): number {
  return halfRadians >= Math.PI ? -2 : Math.cos(halfRadians);
}
