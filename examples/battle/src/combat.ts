import type { EntityId } from 'fraynet';
import type { Entity, Player, World } from 'fraynet/server';
import { MAX_HEALTH, RANGE_M, RELOAD_SECONDS, type Battle } from './game.ts';
import { HIT_RADIUS_M, rayOf } from './line-of-fire.ts';
import { PERSON } from './map.ts';

const RESPAWN_SECONDS = 3;
const BASE_DAMAGE = 100;

/** Fires a shot for each player who pressed the trigger and is neither reloading nor dead. */
export function combat(world: World<Battle>): void {
  for (const player of world.players) {
    if (player.input.fire && player.entity.action.current === 'none') shoot(world, player);
  }
}

function shoot(world: World<Battle>, player: Player<Battle>): void {
  const shooter = player.entity;
  shooter.action.current = 'shooting';
  world.after(RELOAD_SECONDS, 'reloaded', shooter);
  const { origin, direction } = rayOf(shooter.body);
  const target = world
    .seenBy(player)
    .raycast({ origin, direction, rangeM: RANGE_M, radiusM: HIT_RADIUS_M, heightM: PERSON.heightM })
    .find(({ entity }) => entity.action.current !== 'dead')?.entity;
  if (target) world.affect('hit', target, { by: shooter.id, strength: shooter.traits.strength });
}

export function hit(
  world: World<Battle>,
  target: Entity<Battle>,
  { by, strength }: { by: EntityId | null; strength: number },
): void {
  if (target.action.current === 'dead') return;
  const damage = (BASE_DAMAGE + strength) * (1 - target.attributes.armour / (2 * MAX_HEALTH));
  const amount = Math.min(Math.round(damage), target.attributes.health);
  target.attributes.health -= amount;
  world.emit('damaged', target, { target: target.id, by, amount });
  if (target.attributes.health > 0) return;

  target.action.current = 'dead';
  world.after(RESPAWN_SECONDS, 'respawn', target);
  const shooter = world.get(by);
  if (shooter) world.affect('scored', shooter);
  if (target.kind === 'player') {
    target.score.deaths++;
    world.emit('died', target, { by });
  }
}

export function scored(_world: World<Battle>, shooter: Entity<Battle>): void {
  if (shooter.kind === 'player') shooter.score.kills++;
}

export function reloaded(_world: World<Battle>, entity: Entity<Battle>): void {
  if (entity.action.current === 'shooting') entity.action.current = 'none';
}

/** Brings the dead back to life where their spirit has run to. */
export function respawn(_world: World<Battle>, entity: Entity<Battle>): void {
  entity.attributes.health = MAX_HEALTH;
  entity.action.current = 'none';
}
