import type { Quaternion, Vec3 } from '@fraynet/schema';

export const ZERO: Readonly<Vec3> = { x: 0, y: 0, z: 0 };
export const UNTURNED: Readonly<Quaternion> = { x: 0, y: 0, z: 0, w: 1 };

/** Rapier counts in 32-bit floats, which at this distance from the origin are 1 mm apart. */
export const MAX_COORDINATE_M = 10_000;

/** Math.sqrt gives the same bits on every engine, and Math.hypot does not. */
export function lengthOf({ x, y, z }: Readonly<Vec3>): number {
  return Math.sqrt(x * x + y * y + z * z);
}

export function scaled({ x, y, z }: Readonly<Vec3>, factor: number): Vec3 {
  return { x: x * factor, y: y * factor, z: z * factor };
}

export function distance(a: Readonly<Vec3>, b: Readonly<Vec3>): number {
  return lengthOf({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });
}
