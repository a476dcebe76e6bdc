import { component, defineGame, layoutOf, q, type GameLayout } from '@fraynet/schema';

/** The layout of the smallest game, with some of its options replaced. */
export function layoutWith(options: object): GameLayout {
  const body = component({ position: q.vec3({ step: 0.01 }) });
  return layoutOf(defineGame({ entities: { player: { body } }, input: {}, step() {}, ...options }));
}
