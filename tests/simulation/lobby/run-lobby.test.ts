import { expect, it } from 'vitest';
import { runLobby } from './run-lobby.ts';

// These seeds have every level. A seed that fails is not pinned here, since any change of traffic gives it another run.
// Its cause gets a test of its own.
it.each([1, 2, 3])('the lobby keeps every invariant with seed %i', (seed) => {
  const { violations, counts } = runLobby(seed);
  expect(violations).toEqual([]);
  expect(counts['lobby requests']).toBeGreaterThan(100);
  expect(counts['lobby conflicts']).toBeGreaterThan(0);
});

/** Changes the rows of one table as each lobby drafts them. */
const drafting = (table, change) => (cluster) => {
  for (const { core } of cluster.lobbies) {
    const rows = core.tables[table];
    const set = rows.set.bind(rows);
    rows.set = (key, row) => set(key, change(row, rows.get(key)));
  }
};
const isRoom = (group) => group.kind === 'room';

const BUGS = {
  'a store that ignores revisions': [
    /the log has forked/,
    ({ store }) => {
      const ask = store.ask.bind(store);
      store.ask = (process, request, done) =>
        ask(process, request.bucket === 'lobby' && request.op === 'swap' ? { ...request, op: 'put' } : request, done);
    },
  ],
  'a player whose room is forgotten': [
    /two seats in a room|is split/,
    drafting('players', (row) => ({ ...row, room: null })),
  ],
  'a room that grows': [
    /is overfull/,
    drafting('groups', (row) =>
      isRoom(row) && !row.seats.includes(null) ? { ...row, seats: [...row.seats, null] } : row,
    ),
  ],
  'a party that forgets its room': [
    /is split/,
    drafting('groups', (row) => (isRoom(row) ? row : { ...row, room: null })),
  ],
  'a holder who is never released': [
    /has left, but holds/,
    drafting('values', (row, before) => ({ ...row, holder: row.holder ?? before?.holder ?? null })),
  ],
};

it.each(Object.entries(BUGS))('it catches %s', (_name, [expected, plant]) => {
  // Not every run gives a bug the chance to show, such as by filling a room.
  let found = '';
  for (let seed = 3; seed <= 18 && found === ''; seed += 3) found = runLobby(seed, plant).violations.join('\n');
  expect(found).toMatch(expected);
});
