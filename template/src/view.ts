// The browser client, which `fraynet dev` serves. Players get this file, so it imports nothing of the server's.
import type { GameView } from 'fraynet/client';
import { FIELD_M, game } from './game.ts';

export { game };

const GOLD = '#ffd84d';
const CHEER_MS = 600;
const CORNERS = [
  { x: -FIELD_M, z: -FIELD_M },
  { x: FIELD_M, z: -FIELD_M },
  { x: FIELD_M, z: FIELD_M },
  { x: -FIELD_M, z: FIELD_M },
];

export const view: GameView<typeof game> = (client) => {
  const { self } = client;
  let collectedMs = -Infinity;
  client.onEvent('collected', () => (collectedMs = performance.now()));

  return {
    keys: { WASD: 'move', Space: 'dash' },
    input(controls) {
      return { move: controls.move, dash: controls.isDown('Space') };
    },
    draw(pen, nowMs) {
      CORNERS.forEach((corner, i) => pen.line(corner, CORNERS[(i + 1) % 4], { colour: 'white', opacity: 0.4 }));
      for (const entity of client.entities.values()) {
        if (entity.kind === 'coin') pen.circle(entity.body.position, 0.7, { colour: GOLD });
        else if (entity.purse) pen.text(entity.body.position, String(entity.purse.coins), { colour: 'white' });
      }
      if (nowMs - collectedMs < CHEER_MS) pen.text(self.body.position, '+1', { colour: GOLD });
    },
    opacityOf: (entity) => (entity.kind === 'coin' ? 0 : 1),
    status: () => ({ Coins: self.purse.coins, Dash: self.dash.restTicks === 0 ? 'Space' : 'resting' }),
  };
};
