import { View } from '@fraynet/client';
import { Detail, MalformedError } from '@fraynet/schema';
import { expect, test } from 'vitest';
import { lanesAt, layout } from '../testing/track-game.ts';
import { HeldBots } from './held-bots.ts';

function emptyView(): { view: View; held: HeldBots; send: (tick: number, handle: number, entity: number) => void } {
  const view = new View(layout, { onSpawn: () => undefined, onDespawn: () => undefined });
  const update = { detail: Detail.near, kind: layout.player, mask: 1, isBare: false, isAtRest: false };
  return {
    view,
    held: new HeldBots(view, 2),
    send: (tick, handle, entity) => view.take(tick, { ...update, handle, id: entity, lanes: lanesAt({ x: 3 }) }),
  };
}

test('a bot is not mistaken for the entity that takes over its handle', () => {
  const { view, held, send } = emptyView();
  expect(held.updatedTick(0, 70)).toBe(-1);
  send(10, 5, 70);
  expect(held.updatedTick(0, 70)).toBe(10);
  send(11, 5, 0);
  expect(held.updatedTick(0, 70)).toBe(11);
  view.despawn(12, 5);
  send(13, 5, 71);
  expect([held.updatedTick(0, 70), held.updatedTick(1, 71)]).toEqual([-1, 13]);
});

test('a bot is still held, and drawn, while the view starts afresh', () => {
  const { view, held, send } = emptyView();
  const position = { x: 0, y: 0, z: 0 };
  send(10, 5, 70);
  held.updatedTick(0, 70);
  view.restart(11);
  expect([held.updatedTick(0, 70), held.draw(0, 70, position), position.x]).toEqual([10, 10, 3]);
  send(12, 900, 70);
  expect(held.updatedTick(0, 70)).toBe(12);
});

test('a handle that would need gigabytes is malformed', () => {
  expect(() => emptyView().send(10, 2 ** 30, 70)).toThrow(MalformedError);
});
