import { defineLobby, lobbyLayoutOf, shared, type Action } from '@fraynet/rooms';
import { defineRollback } from '@fraynet/rooms/rollback';
import { q, Random } from '@fraynet/schema';
import { expect, test } from 'vitest';
import { Pools } from '../matchmaking/pools.ts';
import { accountsOf, Tables } from '../state/rows.ts';
import { Draft } from './draft.ts';
import { passOverSilentHost } from './groups.ts';
import { arrive, ban, depart, enforceBan, runRequest } from './players.ts';
import { merge } from './rooms.ts';

const values = {
  cup: shared(q.uint({ max: 9 }), { access: 'atomic', delivery: 'event' }),
  place: shared(q.vec3({ step: 0.5, max: 9 }), { access: 'any' }),
  list: shared(q.array(q.struct({ x: q.string({ max: 4 }) }), { max: 2 }), { access: 'any' }),
  bytes: shared(q.bytes({ max: 4 }), { access: 'any' }),
  way: shared(q.direction2(), { access: 'any' }),
};
const rollback = defineRollback({
  state: { x: q.bool() },
  input: {},
  start: () => ({ x: false }),
  step: () => undefined,
});
/** Two builds that share a log, as in a deploy. */
const LAYOUTS = [
  { raid: { players: { min: 1, max: 12 }, values, backfill: true }, gone: { players: { min: 1, max: 2 } } },
  { raid: { players: { min: 2, max: 3 }, values, backfill: true, rollback, settings: { x: q.bool() } } },
].map((modes) => lobbyLayoutOf(defineLobby({ party: { size: 3, values }, modes })));
const JUNK = [
  undefined,
  null,
  1,
  -1e300,
  'zz',
  '00',
  true,
  [],
  [null],
  [{ x: 'a' }],
  {},
  { x: true },
  { x: 1, y: 1, z: 1 },
];
const VERBS =
  'look invite invite accept accept decline remove queue queue say leave start end acceptHost rejoin sitOut configure report report set hold release';

/** What must hold between any two edits. */
function faultsOf(draft: Draft): string[] {
  const { players, groups, values: rows } = draft.tables;
  const faults = [];
  for (const [id, group] of groups.committed) {
    const accounts = accountsOf(group);
    if (!group.seats[group.host]) faults.push('no host');
    if (new Set(accounts).size < accounts.length) faults.push('two slots');
    if (accounts.some((account) => players.get(account)?.[group.kind] !== id)) faults.push('a stray member');
    for (const seat of group.kind === 'party' ? group.seats : [])
      if (seat && draft.player(seat.account).room !== (seat.sitsOut ? null : draft.party(id)?.room))
        faults.push('split');
  }
  for (const { group, holder } of rows.committed.values())
    if (holder !== null && !accountsOf(groups.get(group)).includes(holder)) faults.push('a stray holder');
  return faults;
}

test('random requests to two builds break nothing, and a refusal changes nothing', () => {
  const random = new Random(1);
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random.next() * items.length)];
  const accounts = Array.from({ length: 14 }, (_, i) => `p${i}`);
  const tables = new Tables();
  let step = 0;
  const clocks = { clockMs: () => 10 * step, unixMs: () => 10 * step, seed: () => step };
  const drafts = LAYOUTS.map((layout) => new Draft(tables, layout, new Pools({}, () => undefined), clocks));
  const where = { session: 's', generation: 0, gateway: 'g', connection: 0, lobby: 'l', entity: 0, rttMs: 0 };
  while (++step < 3000) {
    const draft = drafts[Number(random.next() < (Math.floor(step / 500) % 2 ? 0.9 : 0.1))].at(step);
    const account = pick(accounts);
    const player = tables.players.get(account);
    const group = pick([player?.party, player?.room, player?.room]) ?? 'none';
    const chance = random.next();
    if (!player) arrive(draft, account, where, { rating: 100 * pick([1, 2, 9]) });
    else if (chance < 0.005) depart(draft, account);
    else if (chance < 0.01) ban(draft, account, 10 * step + 2000);
    else if (chance < 0.1) pick([merge, passOverSilentHost])(draft, group);
    else if (chance < 0.12) enforceBan(draft, account);
    else {
      const { round = 0, match } = draft.room(group) ?? {};
      const { since } = pick(match?.members ?? []) ?? {};
      const news = {
        hasState: pick([true, false]),
        late: pick([[], [], [pick([0, 1, 2])]]),
        vote: pick([null, step, 0]),
      };
      const report = { ...match, since, ...news, starvedBy: pick([null, match?.supplier]), finish: null, desync: null };
      const verb = pick(VERBS.split(' '));
      const other = verb === 'accept' ? pick([...player.invitedBy, 'p0']) : pick(accounts);
      const rest = /invite|accept$|decline|remove/.test(verb) ? { account: other } : { group };
      const given = { mode: pick(['raid', 'raid', 'gone']), text: 'hi', sitsOut: pick([true, false]), round, report };
      const action = {
        do: verb,
        ...rest,
        ...given,
        name: pick(Object.keys(values)),
        value: pick(JUNK),
        settings: pick(JUNK),
      };
      runRequest(draft, account, { sequence: step, oldest: step, action: action as Action });
      const { refusals, ...after } = draft.player(account);
      const changed = tables.all.reduce((sum, table) => sum + table.draft.size, 0);
      if (refusals.length > 0 && (changed > 1 || after.room !== player.room || after.party !== player.party))
        expect.fail(`${verb} was refused after it had changed something`);
    }
    const groups = [...tables.groups.draft.keys()];
    for (const table of tables.all) {
      for (const [key, row] of table.draft)
        if (row === null) table.committed.delete(key);
        else table.committed.set(key, table.shape.parse(JSON.parse(JSON.stringify(row))));
      table.draft.clear();
    }
    for (const one of drafts) for (const id of groups) one.repool(id);
    const faults = faultsOf(draft);
    if (faults.length > 0) expect.fail(`step ${step}: ${faults.join(', ')}`);
  }
});
