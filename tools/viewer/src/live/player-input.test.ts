import { layoutOf } from '@fraynet/schema';
import { component, defineGame, q } from 'fraynet';
import { expect, test } from 'vitest';
import { defaultInput, defaultKeys } from './player-input.ts';

test('the first stick moves, the first angle aims, buttons take keys in order, and the rest lie still', () => {
  const game = defineGame({
    entities: { player: { body: component({ position: q.vec3({ step: 1 }) }) } },
    input: {
      throttle: q.float({ step: 0.5, max: 1 }),
      fire: q.press(),
      walk: q.direction2(),
      look: q.direction2(),
      heading: q.angle(),
      crouch: q.bool(),
      stance: q.enum(['low', 'high']),
    },
    step() {},
  });
  const input = defaultInput(layoutOf(game))({ move: { x: 1, y: 0 }, yaw: 2, isDown: (code) => code === 'Space' });
  expect(input).toEqual({
    throttle: 0,
    fire: false,
    walk: { x: 1, y: 0 },
    look: { x: 0, y: 0 },
    heading: 2,
    crouch: true,
    stance: 'low',
  });
  expect(defaultKeys(layoutOf(game))).toEqual({ WASD: 'walk', Mouse: 'heading', Click: 'fire', Space: 'crouch' });
});
