import { component, defineGame, Detail, layoutOf, q } from '@fraynet/schema';
import { expect, test } from 'vitest';
import { View } from './view.ts';

const layout = layoutOf(
  defineGame({
    entities: {
      player: {
        body: component({ position: q.vec3({ step: 1 }) }, { upTo: 'far', interpolate: true }),
        health: component({ points: q.uint({ max: 99 }) }, { upTo: 'near' }),
      },
    },
    input: {},
    step: () => undefined,
  }),
);

function newView(): View {
  return new View(layout, { onSpawn: () => undefined, onDespawn: () => undefined });
}

/** Its handle is its id. */
function spawn(view: View, tick: number, id: number, mask: number, lanes: number[]): void {
  view.record(tick, Detail.near, id, id, layout.player, mask, Int32Array.from(lanes));
}

test('an entity that has gone keeps its values, and the one that takes its row has none of them', () => {
  const view = newView();
  spawn(view, 10, 1, 0b11, [1, 2, 3, 50]);
  const gone = view.entities.get(1);
  view.despawn(11, 1);
  spawn(view, 9, 2, 0b01, [7, 8, 9, 60]);
  expect(gone).toMatchObject({ body: { position: { x: 1, y: 2, z: 3 } }, health: { points: 50 } });
  expect(view.entities.get(2)).toMatchObject({ body: { position: { x: 7, y: 8, z: 9 } }, health: undefined });
  expect([...view.remotes.get(2).newest]).toEqual([7, 8, 9, 0]);
});

test('entities keep their values while the rows grow', () => {
  const view = newView();
  for (let id = 1; id <= 40; id++) spawn(view, 10, id, 0b11, [id, 0, 0, id]);
  for (const [id, entity] of view.entities)
    expect(entity).toMatchObject({ body: { position: { x: id } }, health: { points: id } });
});

test('a late record fills in the components that no later one has had, and changes no other', () => {
  const view = newView();
  spawn(view, 12, 1, 0b01, [7, 8, 9, 0]);
  spawn(view, 10, 1, 0b11, [1, 2, 3, 50]);
  expect([...view.remotes.get(1).newest]).toEqual([7, 8, 9, 50]);
});
