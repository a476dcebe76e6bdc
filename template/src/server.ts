// The rules that only servers run. `fraynet dev --game` names this file.
import type { Vec3 } from 'fraynet';
import { defineServer, type World } from 'fraynet/server';
import { FIELD_M, game } from './game.ts';

export { bots } from './bots.ts';

const COINS = 60;
const REACH_M = 1.5;

function anywhere(world: World<typeof game>): Vec3 {
  return { x: (2 * world.random() - 1) * FIELD_M, y: 0, z: (2 * world.random() - 1) * FIELD_M };
}

function collectCoins(world: World<typeof game>): void {
  for (const { entity } of world.players) {
    for (const coin of world.within(entity.body.position, REACH_M, 'coin')) {
      world.despawn(coin);
      world.spawn('coin', { body: { position: anywhere(world) } });
      entity.purse.coins += 1;
      world.emit('collected', entity);
    }
  }
}

export default defineServer(game, {
  onStart(world) {
    for (let i = 0; i < COINS; i++) world.spawn('coin', { body: { position: anywhere(world) } });
  },
  systems: [collectCoins],
});
