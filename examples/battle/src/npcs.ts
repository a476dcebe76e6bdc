import type { Entity, World } from 'fraynet/server';
import { BATTLEFIELD, CROSSROADS, pointIn, WHOLE_FIELD, type Area } from './area.ts';
import { FALL_SPEED, MAX_HEALTH, type Battle } from './game.ts';
import { map, PERSON, standingPlace } from './map.ts';

const WALK_SPEED = 1.5;
const HERDS: readonly (Area & { readonly count: number })[] = [
  { ...BATTLEFIELD, count: 20 },
  { ...CROSSROADS, count: 10 },
  { ...WHOLE_FIELD, count: 70 },
];

export function spawnNpcs(world: World<Battle>): void {
  for (const { count, ...range } of HERDS) {
    for (let i = 0; i < count; i++) {
      const position = standingPlace(range, () => world.random());
      wander(world, world.spawn('npc', { body: { position }, attributes: { health: MAX_HEALTH }, range }));
    }
  }
}

/** An NPC rests, or sets off toward some point of its range, and thinks again a few seconds later. */
export function wander(world: World<Battle>, npc: Entity<Battle>): void {
  if (npc.kind !== 'npc') return;
  const goal = pointIn(npc.range, () => world.random());
  const speed = world.random() < 0.3 ? 0 : WALK_SPEED;
  const { body, motion } = npc;
  body.yaw = Math.atan2(goal.x - body.position.x, goal.z - body.position.z);
  motion.velocity = { x: Math.sin(body.yaw) * speed, y: 0, z: Math.cos(body.yaw) * speed };
  world.after(2 + 4 * world.random(), 'wander', npc);
}

export function walkNpcs(world: World<Battle>): void {
  const { dt } = world;
  for (const { body, motion } of world.all('npc')) {
    map.move(body.position, { x: motion.velocity.x * dt, y: -FALL_SPEED * dt, z: motion.velocity.z * dt }, PERSON);
  }
}
