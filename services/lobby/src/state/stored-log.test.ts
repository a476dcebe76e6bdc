// If this fails, so do the lobbies that studios run. Make this release read the entries; never edit a sample.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { expect, it } from 'vitest';
import { Tables } from './rows.ts';
import { readEntry } from './table.ts';

const SAMPLES = join(packageRoot(), 'tests/samples/sets');

/** By table, the rows that are left after every entry. */
function rowsOf(set: string) {
  const stored = JSON.parse(readFileSync(join(SAMPLES, set, 'store.json'), 'utf8'));
  const { all } = new Tables();
  const rows = Object.fromEntries(all.map(({ name }) => [name, {}]));
  for (let index = 1; `lobby/${index}` in stored; index++) {
    for (const { table, key, row } of readEntry(Buffer.from(stored[`lobby/${index}`].text), all).changed)
      rows[table.name][key] = row;
  }
  return Object.fromEntries(Object.entries(rows).map(([name, byKey]) => [name, Object.values(byKey).filter(Boolean)]));
}

it.each(readdirSync(SAMPLES))('the log of the stored set %s gives a row of every table', (set) => {
  const rows = rowsOf(set);
  const [party, room] = rows.groups;
  const seats = [{ account: 'ann' }, { account: 'bob' }, null];
  const match = { members: [{ seat: 0 }, { seat: 1 }], end: { reason: 'finished', tick: 45 } };
  expect(rows).toMatchObject({
    players: Array(2).fill({ party: party.id, room: room.id, refusals: [] }),
    groups: [
      { kind: 'party', host: 0, seats, room: room.id },
      { kind: 'room', mode: 'tug', settings: { ticks: 45 }, round: 1, seats: [...seats, null], match },
    ],
    values: [
      { group: party.id, name: 'motto', write: { value: 'onward', by: 'ann' }, holder: null },
      { group: room.id, name: 'flag', write: { value: 3, by: 'bob' }, holder: 'bob' },
    ],
    feed: [
      { group: room.id, by: 'bob', name: 'flag', value: 3 },
      { group: null, by: 'bob', name: null, value: 'hello' },
    ],
    bans: [expect.any(Number)],
  });
});
