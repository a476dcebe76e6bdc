// What parties and rooms have in common: slots that stay put, a host, and values.
import { addSeat, removeSeat } from '@fraynet/rooms/rollback';
import { slotOf, valueKey, type Group, type Party, type Room, type Seat } from '../state/rows.ts';
import { Refused, type Draft } from './draft.ts';
import { withNextHost } from './hosts.ts';
import { withMatch } from './matches.ts';

/** Its first member will be its host. */
export function blankGroup(draft: Draft, seats: number): Omit<Party, 'kind' | 'room'> {
  const { clocks } = draft;
  const fixed = { id: draft.nextSerial().toString(36), seed: clocks.seed(), openedMs: clocks.clockMs() };
  return { ...fixed, seats: new Array<null>(seats).fill(null), host: 0, offer: null, valueNames: [] };
}

/** The caller's own party or room. */
export function ownGroup(draft: Draft, account: string, id: string): Group {
  const group = draft.tables.groups.get(id);
  if (group && slotOf(group, account) >= 0) return group;
  throw new Refused('wrong-state', 'the player is no longer in that party or room');
}

export function ownRoom(draft: Draft, account: string, id: string): Room {
  const group = ownGroup(draft, account, id);
  if (group.kind === 'room') return group;
  throw new Refused('invalid', 'that is done in a room, not in a party');
}

export function checkHost(group: Group, account: string): void {
  if (slotOf(group, account) !== group.host)
    throw new Refused('not-allowed', `only the ${group.kind}'s host may do that`);
}

export function withSeat<G extends Group>(group: G, slot: number, seat: Seat | null): G {
  return { ...group, seats: group.seats.with(slot, seat) };
}

/** Gives each the lowest free slot. The caller has checked that there are enough. */
export function seat(draft: Draft, given: Group, accounts: readonly string[]): void {
  let group = given;
  for (const account of accounts) {
    const slot = group.seats.indexOf(null);
    if (slot < 0) throw new Error(`the ${group.kind} ${group.id} has no free slot`);
    group = withSeat(group, slot, { account, since: draft.nextSerial(), sitsOut: false });
    if (group.kind === 'room' && group.isStarted && group.match)
      group = { ...group, match: addSeat(group.match, slot) };
    draft.changePlayer(account, group.kind === 'room' ? { room: group.id, lookingFor: null } : { party: group.id });
  }
  draft.put(group);
}

/** Frees the member's slot and what it held. The last one to go ends the group. */
export function unseat(draft: Draft, given: Group, account: string): void {
  const { groups, values } = draft.tables;
  const slot = slotOf(given, account);
  let group = withSeat(given, slot, null);
  const isEmpty = group.seats.every((other) => other === null);
  draft.changePlayer(account, group.kind === 'room' ? { room: null } : { party: null });
  for (const name of group.valueNames) {
    const key = valueKey(group.id, name);
    const value = values.get(key);
    if (isEmpty) values.delete(key);
    else if (value?.holder === account) values.set(key, { ...value, holder: null });
  }
  if (isEmpty) {
    groups.delete(group.id);
    draft.repool(group.id);
    return;
  }
  if (group.host === slot) group = withNextHost(draft, group);
  if (group.kind === 'room' && group.isStarted && group.match)
    group = withMatch(draft, group, removeSeat(group.match, slot));
  draft.put(group);
}
