import type { Shape as RapierShape } from '@dimforge/rapier3d-deterministic-compat';
import type { Rapier } from './bindings.ts';
import type { Shape } from './options.ts';
import { lengthOf } from './geometry.ts';

export function toRapier(rapier: Rapier, shape: Shape): RapierShape {
  if ('box' in shape) return new rapier.Cuboid(shape.box.x / 2, shape.box.y / 2, shape.box.z / 2);
  if ('sphere' in shape) return new rapier.Ball(shape.sphere.radiusM);
  const { heightM, radiusM } = shape.capsule;
  return new rapier.Capsule(heightM / 2 - radiusM, radiusM);
}

/** How far a shape's furthest point is from its centre. */
export function reachOf(shape: Shape): number {
  if ('box' in shape) return lengthOf(shape.box) / 2;
  return 'sphere' in shape ? shape.sphere.radiusM : shape.capsule.heightM / 2;
}
