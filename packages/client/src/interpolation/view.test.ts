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

/** Takes a near record of handle 1 that is not bound, unless `rest` says otherwise. */
function take(view: View, tick: number, mask: number, lanes: number[], rest = {}): void {
  const usual = { detail: Detail.near, handle: 1, id: 0, kind: layout.player, isBare: false, isAtRest: false };
  view.take(tick, { ...usual, mask, lanes: Int32Array.from(lanes), ...rest });
}

/** Its handle is its id. */
function spawn(view: View, tick: number, id: number, mask: number, lanes: number[]): void {
  take(view, tick, mask, lanes, { handle: id, id });
}

const FAR = { detail: Detail.far };
const BARE = { ...FAR, isBare: true };
const newestOf = (view: View): number[] => [...view.remotes.get(1).newest];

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

test("a bare page moves only an entity that is in the far tier, and has had its handle since before the page's tick", () => {
  const view = newView();
  take(view, 5, 1, [5, 5, 5], { ...BARE, handle: 2 ** 30 });
  take(view, 5, 1, [5, 5, 5], BARE);
  expect(view.remotes.size).toBe(0);
  spawn(view, 10, 1, 0b11, [1, 2, 3, 50]);
  take(view, 11, 1, [5, 5, 5], BARE);
  expect(newestOf(view)).toEqual([1, 2, 3, 50]);
  view.remoteSince(12, 1).demote(12);
  expect(view.entities.get(1)).toMatchObject({ net: { tier: 'far' }, health: undefined });
  take(view, 13, 1, [6, 6, 6], BARE);
  expect(newestOf(view)).toEqual([6, 6, 6, 50]);

  view.restart(14);
  take(view, 20, 1, [7, 7, 7], { ...FAR, id: 1 });
  expect([view.remoteSince(19, 1), view.remoteSince(20, 1).id]).toEqual([undefined, 1]);
});

test('a demotion that comes after a later record leaves the tier as it is', () => {
  const view = newView();
  spawn(view, 10, 1, 0b11, [1, 2, 3, 50]);
  take(view, 14, 0, [2, 2, 3, 0]);
  view.remoteSince(12, 1).demote(12);
  expect(view.entities.get(1)).toMatchObject({ net: { tier: 'near' }, health: { points: 50 } });
});

test('a record that a bare page has overtaken still brings its tier and its finer position', () => {
  const view = newView();
  take(view, 10, 1, [0, 0, 0], { ...FAR, id: 1 });
  take(view, 13, 1, [10, 0, 0], BARE);
  take(view, 12, 0b11, [9, 0, 0, 50]);
  expect([view.remotes.get(1).detail, newestOf(view)]).toEqual([Detail.near, [9, 0, 0, 50]]);
});

test.each([
  ['spawns without the anchor', { handle: 2, id: 2 }, 0b10],
  ['binds a handle that is taken', { id: 2 }, 0b11],
])('an update that %s is malformed', (_, rest, mask) => {
  const view = newView();
  spawn(view, 10, 1, 0b11, [1, 2, 3, 50]);
  expect(() => take(view, 11, mask, [0, 0, 0, 0], rest)).toThrow('cannot be bound to entity 2');
});
