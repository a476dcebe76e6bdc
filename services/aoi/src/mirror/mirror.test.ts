import { MalformedRowsError } from '@fraynet/bus';
import { VISIBLE_TO_ALL } from '@fraynet/world';
import { expect, test, vi } from 'vitest';
import { layout, stateOf } from '../testing/states.ts';
import { Mirror } from './mirror.ts';

const SECOND = layout.tickHz;

/** A mirror that has had a complete state of each region at tick 1, with these rows in region 0. */
function mirrorOf(rows, more = {}) {
  const listener = { onRemove: vi.fn(), onVisibilityChange: vi.fn(), drop: vi.fn() };
  const mirror = new Mirror(layout, listener);
  const take = (state) => mirror.apply(stateOf({ ...more, ...state }), state.tick);
  const { store } = mirror;
  take({ tick: 1, complete: true, rows });
  take({ tick: 1, complete: true, region: 1 });
  mirror.settle(1);
  mirror.appeared.length = 0;
  mirror.mayLackCoverage = false;
  return { mirror, store, listener, take, xOf: (id) => store.x[store.slotOf(id)] };
}

const DOG = { id: 7, kind: 'dog', x: -5 };

test('a row changes only what it has, and only a real change or a jump is noted', () => {
  const { mirror, store, take } = mirrorOf([DOG]);
  const seen = [-4, -4, -50].map((x, i) => {
    take({ tick: 2 + i, rows: [{ id: 7, x }] });
    return [store.x[0], store.changedTick(0, 0), store.changedTick(0, 1), mirror.appeared.length];
  });
  expect(seen).toEqual([
    [-4, 2, 1, 0],
    [-4, 2, 1, 0],
    [-50, 4, 1, 1],
  ]);
});

test("a zone's slot can go to another entity at once, but a handle is not reused for two seconds", () => {
  const { mirror, store, listener, take, xOf } = mirrorOf([DOG]);
  take({ tick: 2, despawned: [7], rows: [{ ...DOG, id: 8, slot: 7 }] });
  take({ tick: 3, rows: [{ id: 7, x: -6 }] });
  expect([store.slotOf(7), store.slotOf(8), xOf(8), listener.onRemove.mock.calls]).toEqual([undefined, 1, -6, [[0]]]);
  mirror.settle(2 + 2 * SECOND);
  take({ tick: 3 + 2 * SECOND, rows: [{ ...DOG, id: 9 }] });
  expect(store.slotOf(9)).toBe(0);
});

test('an entity keeps its handle through a handoff, and late rows of its old region are ignored', () => {
  const { mirror, store, take, xOf } = mirrorOf([DOG]);
  take({ tick: 4, region: 1, rows: [{ ...DOG, slot: 0, x: 2 }] });
  expect(take({ tick: 2, rows: [{ id: 7, x: -1 }] })).toBe(true);
  expect(take({ tick: 3, rows: [DOG] })).toBe(true);
  take({ tick: 4, departed: [7], destinations: [1] });
  mirror.settle(10 * SECOND);
  expect([store.slotOf(7), mirror.regionAt(0), xOf(7)]).toEqual([0, 1, 2]);
});

test.each([
  ['is handed off to nobody that it hears', { departed: [7], destinations: [5] }],
  ['is left out of a complete state', { complete: true }],
  ['goes outside the cells', { rows: [{ ...DOG, isOutside: true }] }],
])('an entity that %s is kept for three seconds', (_what, state) => {
  const { mirror, store, take } = mirrorOf([DOG]);
  take({ tick: 2, ...state });
  const sizes = [1, 2].map((tick) => (mirror.settle(tick + 3 * SECOND), store.size));
  expect([sizes, mirror.mayLackCoverage]).toEqual([[1, 0], true]);
});

test('one that is introduced again in that time stays, and one that was never held is not taken in', () => {
  const { mirror, store, take, xOf } = mirrorOf([DOG]);
  take({ tick: 2, rows: [7, 8].map((id) => ({ ...DOG, id, x: -900, isOutside: true })) });
  expect([store.size, xOf(7)]).toEqual([1, -900]);
  take({ tick: 3, rows: [{ ...DOG, x: -901 }] });
  mirror.settle(10 * SECOND);
  expect([store.size, xOf(7)]).toEqual([1, -901]);
});

test("a player counts only once its surroundings are sent, and an outsider's row is not taken for another's", () => {
  const { mirror, take } = mirrorOf([{ id: 3, kind: 'player', x: -1 }]);
  take({ tick: 2, players: [{ slot: 3, isOutside: true }] });
  expect(mirror.players.has(0)).toBe(false);
  take({ tick: 3, players: [{ slot: 3, inputTick: 5, slackMs: -8, missedInputs: 2, promoted: [99] }] });
  take({ tick: 4, rows: [{ id: 4, slot: 3, kind: 'player', x: -900, isOutside: true }], players: [{ slot: 3 }] });
  expect(mirror.players.feedbackAt(0, {})).toEqual({ tick: 3, inputTick: 5, slackMs: -8, missedInputs: 2 });
  expect([mirror.players.promotedAt(0), mirror.mayLackCoverage]).toEqual([[99], true]);
});

test('a change of visibility is told at once', () => {
  const { store, listener, take } = mirrorOf([DOG]);
  take({ tick: 2, rows: [{ ...DOG, visibleTo: 8 }] });
  expect([store.visibleTo[0], listener.onVisibilityChange.mock.calls]).toEqual([8, [[0]]]);
});

test('a reference to an outsider follows who may see it, and its component is sent again at each change', () => {
  const { mirror, store, take } = mirrorOf([{ ...DOG, holder: 3 }], { hasHide: true });
  const holder = { id: 3, kind: 'player', x: -900, isOutside: true };
  const states = [
    { rows: [holder] },
    { departed: [3], destinations: [1] },
    { region: 1, rows: [{ ...holder, visibleTo: 4 }] },
    { region: 1, complete: true },
  ];
  const seen = states.map((state, i) => {
    take({ tick: 2 + i, ...state });
    mirror.settle(2 + i);
    return [mirror.references.readersOf(3), store.changedTick(0, 1)];
  });
  expect(seen).toEqual([
    [VISIBLE_TO_ALL, 2],
    [VISIBLE_TO_ALL, 2],
    [4, 4],
    [0, 5],
  ]);
});

test('a row for an entity that has been removed asks for everything, and a senseless one is malformed', () => {
  const { mirror, take } = mirrorOf([DOG, { ...DOG, id: 8 }]);
  take({ tick: 2, region: 1, despawned: [8] });
  expect(take({ tick: 3, rows: [{ id: 8, x: 0 }] })).toBe(false);
  for (const state of [{ rows: [{ id: 9, x: 0 }] }, { rows: [{ ...DOG, kind: 'player' }] }, { players: [{ slot: 7 }] }])
    expect(() => take({ tick: 4, ...state })).toThrow(MalformedRowsError);
  mirror.forget(0, 5);
  expect([mirror.store.size, mirror.has(0), mirror.has(1)]).toEqual([0, false, true]);
});
