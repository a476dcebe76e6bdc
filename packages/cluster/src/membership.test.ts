import { expect, test } from 'vitest';
import { Membership, type Member } from './membership.ts';

const LIMITS = { maxMembers: 2, silentAfterMs: 500 };
const idsOf = (members: Iterable<Member>): string[] => [...members].map(({ id }) => id);

test('a member is live until it has been silent for the limit, and again with its next beacon', () => {
  const members = new Membership(LIMITS);
  members.hear({ id: 'a', heardMs: 0 });
  members.hear({ id: 'b', heardMs: 100 });
  expect([499, 500, 600].map((nowMs) => idsOf(members.live(nowMs)))).toEqual([['a', 'b'], ['b'], []]);
  members.hear({ id: 'a', heardMs: 600 });
  expect(idsOf(members.live(600))).toEqual(['a']);
});

test('what a silent member last said is remembered while there is room', () => {
  const members = new Membership<Member & { load: number }>(LIMITS);
  members.hear({ id: 'a', heardMs: 0, load: 1 });
  members.hear({ id: 'a', heardMs: 100, load: 2 });
  members.hear({ id: 'b', heardMs: 60_000, load: 0 });
  expect(members.get('a')?.load).toBe(2);
});

test('a full table goes on hearing its members, and admits a newcomer only in place of a silent one', () => {
  const members = new Membership(LIMITS);
  expect(['a', 'b', 'c'].map((id) => members.hear({ id, heardMs: 0 }))).toEqual([true, true, false]);
  expect(members.hear({ id: 'b', heardMs: 400 })).toBe(true);
  expect(members.hear({ id: 'c', heardMs: 500 })).toBe(true);
  expect(idsOf(members.all())).toEqual(['b', 'c']);
});

test('a silent member that is in use keeps its place, and one that is deleted frees it at once', () => {
  const members = new Membership(LIMITS, () => true);
  for (const id of ['a', 'b']) members.hear({ id, heardMs: 0 });
  expect(members.hear({ id: 'c', heardMs: 9000 })).toBe(false);
  members.delete('a');
  expect(members.hear({ id: 'c', heardMs: 9000 })).toBe(true);
});
