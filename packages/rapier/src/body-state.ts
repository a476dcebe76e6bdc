// The state of a rigid body, and what is done to it before and after Rapier's step.
import type { Quaternion, Vec3 } from '@fraynet/schema';

export const ZERO: Readonly<Vec3> = { x: 0, y: 0, z: 0 };
export const UNTURNED: Readonly<Quaternion> = { x: 0, y: 0, z: 0, w: 1 };

/** All that a rigid body carries from one step to the next. */
export interface BodyState {
  position: Vec3;
  rotation: Quaternion;
  /** Metres a second. */
  velocity: Vec3;
  /** Radians a second, about the map's axes. */
  spin: Vec3;
}

export interface PhysicalEntity<Kind extends string = string> {
  readonly kind: Kind;
  readonly body: BodyState;
}

/**
 * Metres a second squared, lost by a body that touches anything. Drag alone would never stop a ball: what it takes in
 * a tick shrinks with the speed, until quantizing rounds it away.
 */
const ROLLING_RESISTANCE = 0.3;
/** A body that has stopped is moved only by a push faster than this, such as the one out of a deep overlap. */
const CREEP_M_PER_S = 0.02;

/** Reads a body's live views once, and keeps NaN out of Rapier, which would panic. */
export function copyOf({ kind, body = {} }: { readonly kind: string; readonly body?: Partial<BodyState> }): BodyState {
  const { position, rotation, velocity, spin } = body;
  if (!position || !rotation || !velocity || !spin)
    throw new TypeError(`physics.step: a ${kind} needs a body with position, rotation, velocity and spin`);
  const { x, y, z, w } = rotation;
  const copy = {
    position: scaled(position, 1),
    rotation: { x, y, z, w },
    velocity: scaled(velocity, 1),
    spin: scaled(spin, 1),
  };
  const sum = lengthOf(copy.position) + lengthOf(copy.velocity) + lengthOf(copy.spin) + x + y + z + w;
  if (!Number.isFinite(Math.fround(sum)))
    throw new RangeError(`physics.step: a ${kind} has a number that is not finite: ${JSON.stringify(copy)}`);
  return copy;
}

/** Slows a body that touches something. Once it has stopped, it keeps its place exactly. */
export function resisted(before: BodyState, after: BodyState, reachM: number, dt: number): BodyState {
  const speed = Math.max(lengthOf(after.velocity), lengthOf(after.spin) * reachM);
  const kept = 1 - (ROLLING_RESISTANCE * dt) / speed;
  if (kept > 0) return { ...after, velocity: scaled(after.velocity, kept), spin: scaled(after.spin, kept) };
  const [from, to] = [before.position, after.position];
  const movedM = lengthOf({ x: from.x - to.x, y: from.y - to.y, z: from.z - to.z });
  const { position, rotation } = movedM < CREEP_M_PER_S * dt ? before : after;
  return { position, rotation, velocity: { ...ZERO }, spin: { ...ZERO } };
}

/** Math.sqrt gives the same bits on every engine, and Math.hypot does not. */
export function lengthOf({ x, y, z }: Readonly<Vec3>): number {
  return Math.sqrt(x * x + y * y + z * z);
}

function scaled({ x, y, z }: Readonly<Vec3>, factor: number): Vec3 {
  return { x: x * factor, y: y * factor, z: z * factor };
}
