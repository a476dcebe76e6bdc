import type { Interest } from '@fraynet/schema';
import { GROUP_BITS } from '@fraynet/world';
import { NOT_FACING, type Viewer } from '../viewers/viewer.ts';
import { POSITION_SHIFT, positions, xOf, Y, yOf, Z, zOf } from './spatial-index.ts';

/** An entity stays on its side of a border until it is this many times as far out as where it came in. */
export const HYSTERESIS = 1.1;
/** A member's squared distance is multiplied by this, to give it that advantage over a challenger. */
export const INCUMBENT = 1 / (HYSTERESIS * HYSTERESIS);

/** Angles are whole numbers, of which this many make a turn. */
const TURN = 1 << 16;
const UNITS_PER_RADIAN = TURN / (2 * Math.PI);
const HYSTERESIS_UNITS = Math.round((15 / 360) * TURN);
/** How fast the directions that a viewer has faced are forgotten. */
const FORGET_UNITS_PER_SECOND = TURN / 4;
/** Sines come from a table. A cone is made one of its steps wider, so that rounding never narrows it. */
const STEP_BITS = 6;
const STEP = 1 << STEP_BITS;
const SINES = Float64Array.from({ length: TURN / STEP }, (_, i) => Math.sin((i * STEP) / UNITS_PER_RADIAN));
/** The value of a cone's `#edge` that takes in every direction. */
const NO_EDGE = -2;

function sineOf(angle: number): number {
  return SINES[((angle + STEP / 2) & (TURN - 1)) >> STEP_BITS];
}

/** What lies within a radius of a point and either in a cone around a direction on the ground, or close by. */
class ViewCone {
  #x = NaN;
  #y = NaN;
  #z = NaN;
  #axisX = NaN;
  #axisZ = NaN;
  /** The cosine of the cone's half angle, squared but with its sign kept, so that the test needs no square root. */
  #edge = NaN;
  readonly #allAroundSquared: number;
  readonly #farSquared: number;

  constructor({ allAroundM, far }: Interest, scale: number) {
    this.#allAroundSquared = (allAroundM * scale) ** 2;
    this.#farSquared = (far.radiusM * scale) ** 2;
  }

  aim(from: number, direction: number, halfAngle: number): void {
    const cosine = sineOf(halfAngle + STEP + TURN / 4);
    this.#x = xOf(from);
    this.#y = yOf(from);
    this.#z = zOf(from);
    this.#axisX = sineOf(direction);
    this.#axisZ = sineOf(direction + TURN / 4);
    this.#edge = halfAngle + 2 * STEP >= TURN / 2 ? NO_EDGE : cosine * Math.abs(cosine);
  }

  /** Those of a group's slots in `bits` that are inside. It has no branches, which a crowd would make unpredictable. */
  filter(group: number, bits: number): number {
    const x = this.#x;
    const y = this.#y;
    const z = this.#z;
    const axisX = this.#axisX;
    const axisZ = this.#axisZ;
    const edge = this.#edge;
    const allAroundSquared = this.#allAroundSquared;
    const farSquared = this.#farSquared;
    let held = 0;
    for (let left = bits; left !== 0;) {
      const bit = 31 - Math.clz32(left);
      const at = ((group << GROUP_BITS) | bit) << POSITION_SHIFT;
      const dx = positions[at] - x;
      const dy = positions[at | Y] - y;
      const dz = positions[at | Z] - z;
      const groundSquared = dx * dx + dz * dz;
      const squared = groundSquared + dy * dy;
      const along = dx * axisX + dz * axisZ;
      const isFaced = Number(along * Math.abs(along) >= edge * groundSquared);
      held |= ((isFaced | Number(squared <= allAroundSquared)) & Number(squared <= farSquared)) << bit;
      left ^= 1 << bit;
    }
    return held;
  }

  holds(slot: number): boolean {
    return this.filter(slot >> GROUP_BITS, 1 << slot) !== 0;
  }
}

/**
 * What the viewer that is being served can see. An entity comes into view inside the view cone, and stays while it is
 * in the cone of any direction that the viewer has lately faced, so that looking about causes no storm of spawns.
 */
export class Sight {
  readonly entering: ViewCone;
  readonly staying: ViewCone;
  readonly #halfAngle: number;
  readonly #forgetPerSend: number;

  constructor(interest: Interest, sendHz: number) {
    this.entering = new ViewCone(interest, 1);
    this.staying = new ViewCone(interest, HYSTERESIS);
    this.#halfAngle = Math.ceil((interest.viewDegrees / 720) * TURN);
    this.#forgetPerSend = Math.ceil(FORGET_UNITS_PER_SECOND / sendHz);
  }

  /** Once a send for each viewer. One whose yaw is NaN faces no way, and sees all around. */
  lookFrom(viewer: Viewer, yaw: number): void {
    const halfAngle = Number.isNaN(yaw) ? TURN : this.#halfAngle;
    const facing = Math.floor(yaw * UNITS_PER_RADIAN + 0.5) & (TURN - 1);
    const turn = viewer.facing === NOT_FACING ? 0 : ((facing - viewer.facing + TURN / 2) & (TURN - 1)) - TURN / 2;
    const left = Math.min(TURN, Math.max(0, viewer.facedLeft + turn - this.#forgetPerSend)) | 0;
    const right = Math.min(TURN, Math.max(0, viewer.facedRight - turn - this.#forgetPerSend)) | 0;
    viewer.facing = facing;
    viewer.facedLeft = left;
    viewer.facedRight = right;
    this.entering.aim(viewer.slot, facing, halfAngle);
    this.staying.aim(viewer.slot, facing + ((right - left) >> 1), halfAngle + HYSTERESIS_UNITS + ((left + right) >> 1));
  }
}
