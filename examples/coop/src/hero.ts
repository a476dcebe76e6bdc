import type { RollbackInput, RollbackState } from 'fraynet';
import { REACH_M, type dungeon } from './dungeon.ts';

const STRIKE_TICKS = 10;

/** Stands in for a player's hands: walks to a slime that is alive, and strikes it. */
export function steer(
  { heroes, slimes }: RollbackState<typeof dungeon>,
  seat: number,
  tick: number,
): RollbackInput<typeof dungeon> {
  const hero = heroes[seat];
  const alive = slimes.filter(({ health }) => health > 0);
  const { x, y } = alive.at(seat % alive.length) ?? hero;
  const distanceM = Math.max(REACH_M, Math.hypot(x - hero.x, y - hero.y));
  return { move: { x: (x - hero.x) / distanceM, y: (y - hero.y) / distanceM }, strike: tick % STRIKE_TICKS === 0 };
}
