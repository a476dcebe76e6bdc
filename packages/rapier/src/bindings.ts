// Loads Rapier, and turns the package's values into Rapier's.
import type * as RapierModule from '@dimforge/rapier3d-deterministic-compat';
import type { Shape as RapierShape } from '@dimforge/rapier3d-deterministic-compat';
import type { Vec3 } from '@fraynet/schema';
import { lengthOf } from './body-state.ts';
import type { Shape } from './options.ts';

export type Rapier = typeof RapierModule;

// Rapier's own wrappers rebuild a shape for each collider, and allocate a dozen vectors for each body. The adapter
// uses the bindings beneath them, which the package names only through its wrappers.
export type RawShape = ReturnType<RapierModule.Shape['intoRaw']>;
export type RawVector = ReturnType<typeof RapierModule.VectorOps.intoRaw>;
export type RawRotation = ReturnType<typeof RapierModule.RotationOps.intoRaw>;

export function setRaw(raw: RawVector, { x, y, z }: Readonly<Vec3>): RawVector {
  raw.x = x;
  raw.y = y;
  raw.z = z;
  return raw;
}

/** Exact, since two versions of Rapier give different results. */
export const RAPIER_VERSION = '0.21.0';
const INSTALL = `run \`npm install --save-exact @dimforge/rapier3d-deterministic-compat@${RAPIER_VERSION}\``;

let loading: Promise<Rapier> | undefined;

/** Starts Rapier once: a second start would replace the memory that earlier maps live in. */
export function loadRapier(): Promise<Rapier> {
  return (loading ??= start());
}

async function start(): Promise<Rapier> {
  const rapier = await import('@dimforge/rapier3d-deterministic-compat').catch((cause: unknown) => {
    throw new Error(`fraynet/rapier cannot load Rapier; ${INSTALL}`, { cause });
  });
  await rapier.init();
  if (rapier.version() !== RAPIER_VERSION)
    throw new Error(`fraynet/rapier needs Rapier ${RAPIER_VERSION}, not ${rapier.version()}; ${INSTALL}`);
  return rapier;
}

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
