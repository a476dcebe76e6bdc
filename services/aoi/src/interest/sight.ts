import { CHUNK_BITS } from '@fraynet/replication';
import type { Interest } from '@fraynet/schema';
import type { EntityStore } from '@fraynet/world';
import { BALL_RADIUS, BALL_SHIFT, BALL_X, BALL_Y, BALL_Z, type Chunks } from '../scene/chunks.ts';
import { NOT_FACING, type Viewer } from '../viewers/viewer.ts';

/** An entity stays on its side of a border until it is this many times as far out as where it came in. */
export const HYSTERESIS = 1.1;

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

/** How a ball lies to a cone. */
const OUTSIDE = 0;
const PARTLY = 1;
const INSIDE = 2;

function sineOf(angle: number): number {
  return SINES[((angle + STEP / 2) & (TURN - 1)) >> STEP_BITS];
}

interface Surroundings {
  readonly store: EntityStore;
  readonly chunks: Pick<Chunks, 'balls'>;
}

/** What lies within a radius of a point and either in a cone around a direction on the ground, or close by. */
class ViewCone {
  readonly #scene: Surroundings;
  readonly #farM: number;
  readonly #closeM: number;
  #x = NaN;
  #y = NaN;
  #z = NaN;
  #axisX = NaN;
  #axisZ = NaN;
  /** Of the cone's half angle. */
  #sine = NaN;
  #cosine = NaN;
  /** Within this distance, the direction does not matter. */
  #allAroundM = NaN;

  constructor(scene: Surroundings, { allAroundM, far }: Interest, scale: number) {
    this.#scene = scene;
    this.#farM = far.radiusM * scale;
    this.#closeM = Math.min(allAroundM * scale, this.#farM);
  }

  aim(from: number, direction: number, halfAngle: number): void {
    const { store } = this.#scene;
    this.#x = store.x[from];
    this.#y = store.y[from];
    this.#z = store.z[from];
    this.#axisX = sineOf(direction);
    this.#axisZ = sineOf(direction + TURN / 4);
    this.#sine = sineOf(halfAngle + STEP);
    this.#cosine = sineOf(halfAngle + STEP + TURN / 4);
    this.#allAroundM = halfAngle + 2 * STEP >= TURN / 2 ? this.#farM : this.#closeM;
  }

  /** Whether any of a chunk's ball is inside. With `isAllAround`, the direction does not matter. */
  touches(chunk: number, isAllAround: boolean): boolean {
    return this.#classify(chunk, isAllAround) !== OUTSIDE;
  }

  /** Those of a chunk's far entities in `members` that are inside. The chunk's ball often answers for all of them. */
  filter(chunk: number, members: number, isAllAround: boolean): number {
    const overlap = members === 0 ? OUTSIDE : this.#classify(chunk, isAllAround);
    if (overlap !== PARTLY) return overlap === INSIDE ? members : 0;
    const allAroundM = isAllAround ? this.#farM : this.#allAroundM;
    let inside = 0;
    for (let left = members; left !== 0;) {
      const bit = 31 - Math.clz32(left);
      inside |= this.test((chunk << CHUNK_BITS) | bit, allAroundM) << bit;
      left ^= 1 << bit;
    }
    return inside;
  }

  /** 1 if the slot's entity is inside, and otherwise 0. It has no branches, which a crowd would make unpredictable. */
  test(slot: number, allAroundM = this.#allAroundM): number {
    const { store } = this.#scene;
    const dx = store.x[slot] - this.#x;
    const dy = store.y[slot] - this.#y;
    const dz = store.z[slot] - this.#z;
    const squared = dx * dx + dy * dy + dz * dz;
    const isFaced = Number(this.#outsideCone(dx, dz) <= 0) & Number(squared <= this.#farM * this.#farM);
    return isFaced | Number(squared <= allAroundM * allAroundM);
  }

  #classify(chunk: number, isAllAround: boolean): number {
    const { balls } = this.#scene.chunks;
    const at = chunk << BALL_SHIFT;
    const dx = balls[at + BALL_X] - this.#x;
    const dy = balls[at + BALL_Y] - this.#y;
    const dz = balls[at + BALL_Z] - this.#z;
    const ballM = balls[at + BALL_RADIUS];
    const distanceM = Math.sqrt(dx * dx + dy * dy + dz * dz);
    const outsideM = isAllAround ? -Infinity : this.#outsideCone(dx, dz);
    if (distanceM + ballM < (outsideM < -ballM ? this.#farM : this.#allAroundM)) return INSIDE;
    return distanceM - ballM <= (outsideM > ballM ? this.#allAroundM : this.#farM) ? PARTLY : OUTSIDE;
  }

  /** How far an offset on the ground is beyond the line of the cone's nearer edge. It is negative inside the cone. */
  #outsideCone(dx: number, dz: number): number {
    const along = dx * this.#axisX + dz * this.#axisZ;
    return Math.abs(dx * this.#axisZ - dz * this.#axisX) * this.#cosine - along * this.#sine;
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

  constructor(scene: Surroundings, interest: Interest, sendHz: number) {
    this.entering = new ViewCone(scene, interest, 1);
    this.staying = new ViewCone(scene, interest, HYSTERESIS);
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
