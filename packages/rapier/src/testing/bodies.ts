import type { Vec3 } from '@fraynet/schema';
import type { BodyState, PhysicalEntity } from '../body-state.ts';
import type { Physics } from '../physics.ts';

export const v = (x = 0, y = 0, z = 0): Vec3 => ({ x, y, z });

export const FLOOR = { box: v(200, 2, 200), centre: v(0, -1, 0) };
export const BODIES = {
  ball: { sphere: { radiusM: 0.5 }, bounce: 0.6, drag: 0.1 },
  crate: { box: v(1, 1, 1), massKg: 5 },
  puck: { box: v(1, 1, 1), friction: 0 },
  pin: { capsule: { radiusM: 0.3, heightM: 1.5 } },
};
export type Kind = keyof typeof BODIES;

export function entity(kind: Kind, position: Vec3, velocity = v(), spin = v()): PhysicalEntity<Kind> {
  return { kind, body: { position, rotation: { x: 0, y: 0, z: 0, w: 1 }, velocity, spin } };
}

const STEPS_PER_UNIT = { position: 1e4, rotation: 5e4, velocity: 1e3, spin: 1e3 };

/** Steps, and after each step rounds as components would. Returns each touch as its tick and its two kinds. */
export function run(physics: Physics<Kind>, entities: PhysicalEntity<Kind>[], seconds: number, hz = 120): string[] {
  const touches: string[] = [];
  for (let tick = 0; tick < seconds * hz; tick++) {
    for (const [a, b] of physics.step(entities, 1 / hz)) touches.push(`${tick} ${a.kind} ${b.kind}`);
    for (const { body } of entities) {
      for (const [name, steps] of Object.entries(STEPS_PER_UNIT)) {
        const parts = Object.entries(body[name as keyof BodyState]);
        const rounded = parts.map(([part, value]) => [part, Math.round(value * steps) / steps + 0]);
        Object.assign(body, { [name]: Object.fromEntries(rounded) });
      }
    }
  }
  return touches;
}
