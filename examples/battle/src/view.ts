// What the battle adds to the browser view. Players get this module, so it imports nothing of the server's.
import type { GameView } from 'fraynet/client';
import { Effects } from './effects.ts';
import { MAX_HEALTH, RELOAD_SECONDS, type Battle } from './game.ts';
import { lineOfFire } from './line-of-fire.ts';

export { game } from './game.ts';

const SPIRIT_OPACITY = 0.28;

export const view: GameView<Battle> = (client) => {
  const { self, entities } = client;
  const effects = new Effects();
  const shooting = new Set<number>();
  let firedMs = -Infinity;

  client.onDespawn('player', ({ id }) => shooting.delete(id));
  client.onEvent('damaged', ({ target, by, amount }) => {
    const victim = target === self.id ? self : entities.get(target ?? 0);
    if (victim) effects.hit(victim.body.position, by === self.id || victim === self ? amount : undefined);
  });

  return {
    keys: { WASD: 'move', Mouse: 'aim', Click: 'fire' },

    input(controls, nowMs) {
      const { move, yaw } = controls;
      const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
      const isLoaded = self.action.current === 'none' && nowMs - firedMs >= 1000 * RELOAD_SECONDS;
      const fire = isLoaded && (controls.isDown('Mouse0') || controls.isDown('Space'));
      const { end, target } = lineOfFire(self, entities.values());
      client.aimAt(target ?? null);
      if (fire) {
        firedMs = nowMs;
        effects.shot(self.body.position, end, true);
      }
      // The keys go by the map, and the game's stick by where the player faces.
      return { move: { x: move.x * cos - move.y * sin, y: move.x * sin + move.y * cos }, yaw, fire };
    },

    draw(pen, nowMs) {
      for (const entity of entities.values()) {
        const { id, body, attributes, action } = entity;
        // Shots are not sent, but whoever has fired is reloading.
        if (action?.current !== 'shooting') shooting.delete(id);
        else if (!shooting.has(id)) {
          shooting.add(id);
          effects.shot(body.position, lineOfFire(entity, [self, ...entities.values()]).end, false);
        }
        const share = (attributes?.health ?? 0) / MAX_HEALTH;
        if (share > 0 && share < 1) pen.bar(body.position, share, { colour: healthColour(share), opacity: 0.85 });
      }
      if (self.action.current !== 'dead')
        pen.line(self.body.position, lineOfFire(self, entities.values()).end, { colour: '#ffffff', opacity: 0.25 });
      const share = self.attributes.health / MAX_HEALTH;
      pen.bar(self.body.position, share, { colour: healthColour(share) });
      effects.draw(pen, nowMs);
    },

    opacityOf: ({ action }) => (action?.current === 'dead' ? SPIRIT_OPACITY : 1),

    status: () => ({
      Health: self.action.current === 'dead' ? 'respawning…' : `${self.attributes.health} / ${MAX_HEALTH}`,
      'Kills / deaths': `${self.score.kills} / ${self.score.deaths}`,
    }),
  };
};

function healthColour(share: number): string {
  return share > 0.6 ? '#5be58f' : share > 0.3 ? '#ffd84d' : '#ff5d5d';
}
