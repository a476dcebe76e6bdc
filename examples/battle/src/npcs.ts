import type { Entity, World } from 'fraynet/server';
import { BATTLEFIELD, CROSSROADS, pointIn, WHOLE_FIELD, type Area } from './area.ts';
import { FALL_SPEED, MAX_HEALTH, type Battle, type Mover } from './game.ts';
import { map, PERSON, standingPlace } from './map.ts';

const WALK_SPEED = 1.5;
export const HERDS: readonly (Area & { readonly count: number })[] = [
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

export function wander(world: World<Battle>, npc: Entity<Battle>): void {
  if (npc.kind !== 'npc') return;
  const seconds = setOff(npc, npc.range, () => world.random());
  world.after(seconds, 'wander', npc);
}

/** An NPC rests, or sets off toward some point of its range. Returns the seconds until it thinks again. */
export function setOff({ body, motion }: Mover, range: Area, random: () => number): number {
  const goal = pointIn(range, random);
  const speed = random() < 0.3 ? 0 : WALK_SPEED;
  body.yaw = Math.atan2(goal.x - body.position.x, goal.z - body.position.z);
  motion.velocity = { x: Math.sin(body.yaw) * speed, y: 0, z: Math.cos(body.yaw) * speed };
  return 2 + 4 * random();
}

export function walkNpcs(world: World<Battle>): void {
  for (const npc of world.all('npc')) walk(npc, world.dt);
}

export function walk({ body, motion }: Mover, dt: number): void {
  map.move(body.position, { x: motion.velocity.x * dt, y: -FALL_SPEED * dt, z: motion.velocity.z * dt }, PERSON);
}
