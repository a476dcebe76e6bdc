// What a step of `fraynet/rapier` costs, and what a large mesh does.
import { createPhysics, type Physics } from '@fraynet/rapier';
import { BODIES, entity, FLOOR, ground, Model, v, type Kind } from '@fraynet/rapier/testing';
import { median } from '../harness/figures.ts';

const STEPS = 6000;

/** Each body starts on the ground and moving, so that each has contacts to solve. */
function medianStepUs(physics: Physics<Kind>, count: number): number {
  const times = Array.from({ length: STEPS }, () => {
    const entities = Array.from({ length: count }, (_, i) => entity(i ? 'crate' : 'ball', v(2 * i, 0.5, 0), v(3)));
    const startMs = performance.now();
    physics.step(entities, 1 / 120);
    return 1000 * (performance.now() - startMs);
  });
  return Math.round(median(times.slice(STEPS / 2)));
}

const boxes = await createPhysics({ shapes: [FLOOR], bodies: BODIES });
for (const count of [2, 9, 33]) console.log(`${count} bodies on a box: ${medianStepUs(boxes, count)} µs a step`);

const gltf = await Model.of(ground(706)).glb();
const startMs = performance.now();
const mesh = await createPhysics({ gltf, bodies: BODIES });
console.log(`996,872 triangles: ${Math.round(performance.now() - startMs)} ms to load`);
for (const count of [2, 9, 33]) console.log(`${count} bodies on them: ${medianStepUs(mesh, count)} µs a step`);
