import type { Rapier } from './bindings.ts';
import { UNTURNED, ZERO } from './geometry.ts';
import { resolveOptions } from './options.ts';
import { solidOf, Stepper } from './stepper.ts';
import { StaticMap } from './static-map.ts';

const STEPS = 400;
const SCENE = resolveOptions({
  shapes: [{ box: { x: 100, y: 1, z: 100 }, centre: { x: 0, y: -1, z: 0 } }],
  bodies: { ball: { sphere: { radiusM: 0.5 }, bounce: 0.5 }, crate: { box: { x: 1, y: 1, z: 1 } } },
});

let isWarm = false;

/**
 * An engine compiles WebAssembly as it is used. The first step takes as long as a thousand later ones, and the next
 * few hundred are several times too slow. A client that met those in play would fall behind, and replay all the more.
 */
export function warmUp(rapier: Rapier): void {
  if (isWarm) return;
  isWarm = true;
  const stepper = new Stepper(rapier, SCENE.gravity, new StaticMap(rapier, SCENE.shapes, undefined).shapes);
  const [ball, crate] = SCENE.bodies.map((kind) => solidOf(rapier, kind));
  const row = [ball, crate, crate, crate, ball];
  const velocity = { x: 30, y: 0, z: 0 };
  const states = row.map((_, x) => ({ position: { x, y: 0, z: 0 }, rotation: UNTURNED, velocity, spin: ZERO }));
  for (let i = 0; i < STEPS; i++) stepper.step(row, states, 1 / 120);
}
