import type * as RapierModule from '@dimforge/rapier3d-deterministic-compat';
import type { Vec3 } from '@fraynet/schema';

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
