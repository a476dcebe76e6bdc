import { q } from '@fraynet/schema';
import { expect, test } from 'vitest';
import { convert, drop, rename, stepsOf } from './migrations.ts';

test('steps are listed in order, and the short form of a rename changes the last name', () => {
  const spawn = () => undefined;
  const steps = stepsOf({
    1: rename('entities.player.bag.items[].n', 'count'),
    2: [],
    3: [drop('timers.burn'), spawn],
  });
  const items = ['entities', 'player', 'bag', 'items', '[]'];
  expect(steps).toEqual({
    last: 3,
    emptied: [2],
    ofData: [
      { number: 1, declares: 'rename', path: [...items, 'n'], to: [...items, 'count'] },
      { number: 3, declares: 'drop', path: ['timers', 'burn'] },
    ],
    ofWorld: [{ number: 3, run: spawn }],
  });
});

test.each([
  [() => stepsOf({ 1: [], 3: [] }), 'numbered from 1 with no gap, and "3" comes where 2 should'],
  [() => stepsOf([drop('timers.burn')]), 'migrations must be an object, not an array'],
  [() => stepsOf({ 1: { rename: 'gems' } }), 'migrations.1 must be made by rename(), drop() or convert()'],
  [() => rename('player.bag.gems', 'jewels'), 'rename takes a path such as entities.player.bag'],
  [() => rename('entities.player.bag.gems'), 'the new name must be text, not undefined'],
  [() => rename('entities.player', 'hero'), 'cannot change the kind player'],
  [() => rename('entities.npc', 'player'), 'cannot change the kind player'],
  [() => rename('entities.player.bag.gems', 'entities.chest.bag.gems'), 'a value stays in its own entity'],
  [() => rename('entities.player.bag.items[].n', 'entities.player.bag.n'), 'a value stays in its own entity'],
  [() => rename('entities.player.bag', 'entities.player.bag.old'), 'a value stays in its own entity'],
  [() => drop('entities.player.bag.items[]'), 'ends in items'],
  [() => drop('transfers.gift'), 'whose goods are under way'],
  [() => convert('entities.player.bag', { to: { gold: 5 }, up: () => ({}) }), 'gold must be a field'],
  [() => convert('entities.player.bag', { to: { gold: q.bool() } }), 'up must be a function'],
])('a mistake is named (%#)', (declare, message) => {
  expect(declare).toThrow(message);
});
