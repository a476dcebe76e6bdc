// Shared code keeps to +, -, *, / and Math.sqrt, which give the same bits on every JavaScript engine. Math.sin and
// Math.hypot do not.
import type { Quaternion, Vec3 } from 'fraynet';

export const vec = (x: number, y: number, z: number): Vec3 => ({ x, y, z });
export const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const lengthOf = (a: Vec3): number => Math.sqrt(dot(a, a));
export const scaled = (a: Vec3, factor: number): Vec3 => vec(a.x * factor, a.y * factor, a.z * factor);
/** a + b * factor */
export const plus = (a: Vec3, b: Vec3, factor: number): Vec3 =>
  vec(a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor);
export const clamp = (value: number, limit: number): number => Math.max(-limit, Math.min(limit, value));

export interface Axes {
  readonly side: Vec3;
  readonly up: Vec3;
  readonly forward: Vec3;
}

/** Where a rotation points x, y and z. */
export function axesOf({ x, y, z, w }: Quaternion): Axes {
  return {
    side: vec(1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)),
    up: vec(2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)),
    forward: vec(2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)),
  };
}
