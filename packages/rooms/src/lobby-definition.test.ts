import { q } from '@fraynet/schema';
import { expect, it } from 'vitest';
import { defineLobby, lobbyLayoutOf, shared } from './lobby-definition.ts';
import { defineLobbyServer } from './lobby-server.ts';

const players = { min: 1, max: 4 };

it.each([
  [{ partyy: {} }, /unknown key "partyy"/],
  [{ party: { size: 9 } }, /party.size must be a whole number from 2 to 8/],
  [{ party: { values: { ready: q.bool() } } }, /party.values.ready must be what shared\(\) returned/],
  [{ chat: { maxLength: 501 } }, /chat.maxLength/],
  [{ modes: { duel: {} } }, /modes.duel.players must be an object/],
  [{ modes: { duel: { players: { min: 5, max: 4 } } } }, /modes.duel.players.min/],
  [{ modes: { duel: { players, settings: { map: 'desert' } } } }, /modes.duel.settings.*map must be a field/],
  [{ modes: { duel: { players, rollback: {} } } }, /modes.duel.rollback must be what defineRollback/],
])('names the mistake in %j', (options, message) => {
  expect(() => defineLobby(options)).toThrow(message);
});

it('names a hook that is wrong', () => {
  expect(() => defineLobbyServer({})).toThrow(/defineLobby\(\)/);
  expect(() => defineLobbyServer(defineLobby({}), { criteria: { roles: 1 } })).toThrow(
    /criteria.roles must be a function/,
  );
});

it('has a hash that covers what travels, and not the limits', () => {
  const hashOf = (access, size) =>
    lobbyLayoutOf(defineLobby({ party: { size, values: { ready: shared(q.bool(), { access }) } } })).hash;
  expect(hashOf('host', 2)).toBe(hashOf('host', 8));
  expect(hashOf('host', 2)).not.toBe(hashOf('any', 2));
});
