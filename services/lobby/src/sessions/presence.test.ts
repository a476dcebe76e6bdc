import { defineLobby, lobbyLayoutOf } from '@fraynet/rooms';
import { expect, test, vi } from 'vitest';
import { Tables, type Player } from '../state/rows.ts';
import { PresenceFinder } from './presence.ts';

test('searches of a crowd share one pass over it, for at most half a second', () => {
  const tables = new Tables();
  const { committed } = tables.players;
  for (let i = 0; i < 30_000; i++) committed.set(String(i), { room: null, lookingFor: null } as Player);
  const layout = lobbyLayoutOf(defineLobby({ modes: { raid: { players: { min: 1, max: 2 } } } }));
  const finder = new PresenceFinder(tables, layout);
  const passes = vi.spyOn(committed, 'keys');
  for (let nowMs = 0; nowMs < 500; nowMs++) finder.find({ lookingFor: nowMs % 2 ? 'raid' : `no-${nowMs}` }, nowMs);
  expect(passes).toHaveBeenCalledTimes(1);
  committed.set('0', { room: null, lookingFor: 'raid' } as Player);
  expect(finder.find({ lookingFor: 'raid' }, 501)).toHaveLength(1);
});
