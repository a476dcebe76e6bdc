import type { GameLayout } from '@fraynet/schema';
import { expect, test } from 'vitest';
import { Pace } from '../sending/pace.ts';
import { Roster } from './roster.ts';
import { FAR, TierTable } from './tier-table.ts';

const tier = { radiusM: 50, everySends: 1, count: 4 };
const layout = { sendHz: 30, interest: { near: tier, mid: tier, far: tier } } as GameLayout;

function setUp() {
  const tiers = new TierTable(layout.interest);
  const roster = new Roster(tiers, new Pace(layout));
  tiers.cover(100);
  let tick = 0;
  const send = (rows: { connection: number; view?: number; resolved?: number }[]) => {
    const rest = { view: 0, resolved: 0, entity: 7, budgetBytes: 0, deliveredLow: 0, deliveredHigh: 0 };
    tick++;
    const viewers = rows.map((row) => roster.list({ ...rest, ...row }, tick));
    roster.dropUnlisted(tick);
    return viewers;
  };
  return { tiers, roster, send };
}

test('a connection keeps its viewer in any order of rows, until it is not listed', () => {
  const { roster, send } = setUp();
  const rows = Array.from({ length: 30 }, (_, connection) => ({ connection }));
  const viewers = send(rows);
  send(rows.toReversed()).forEach((viewer, i) => expect(viewer).toBe(viewers[29 - i]));
  send(rows.slice(10)).forEach((viewer, i) => expect(viewer).toBe(viewers[10 + i]));
  expect(roster.viewers).toHaveLength(20);
  expect(send([{ connection: 0, resolved: 5 }])).toEqual([undefined]);
});

test('a connection is served once a send, though its rows name two views', () => {
  const { send } = setUp();
  send([{ connection: 1 }, { connection: 2 }]);
  const viewers = send([{ connection: 2, view: 1 }, { connection: 1 }, { connection: 2 }, { connection: 1 }]);
  expect(viewers.map((viewer) => viewer?.view)).toEqual([1, 0, undefined, undefined]);
});

test('a row keeps its flags as the table grows, and is empty for the next viewer to have it', () => {
  const { tiers, send } = setUp();
  const [, old] = send([{ connection: 0 }, { connection: 1 }]);
  tiers.select(old);
  tiers.moveToFar(old, 99);
  tiers.cover(5000);
  tiers.select(old);
  expect(tiers.flags.has(FAR, 99)).toBe(true);
  const [fresh] = send([{ connection: 1, view: 1 }]);
  tiers.select(fresh);
  expect([fresh.row, tiers.flags.has(FAR, 99)]).toEqual([old.row, false]);
});
