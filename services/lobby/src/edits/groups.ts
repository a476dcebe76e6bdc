// What parties and rooms have in common: slots that stay put, a host, and values.
import { checkShape, REPORT } from '@fraynet/rooms/shapes';
import {
  addSeat,
  clearLack,
  MAX_SEATS,
  removeSeat,
  seatsOf,
  startMatch,
  takeReport,
  type MatchRecord,
} from '@fraynet/rooms/rollback';
import { accountsOf, slotOf, valueKey, type Group, type Party, type Room, type Seat } from '../state/rows.ts';
import { checkNotBanned, Refused, type Draft } from './draft.ts';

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

/** A member who has not answered by then has failed, and the next is tried. */
const OFFER_MS = 2000;
/** Round trips that are this close count as equal. */
const RTT_STEP_MS = 20;

/** Offers the group to the best-ranked member who has not failed it; or, once all have, to the best again. */
export function withNextHost<G extends Group>(draft: Draft, group: G): G {
  const ranked = rankedSlots(draft, group);
  const failed = [...(group.offer?.passed ?? []), group.host];
  const host = ranked.find((slot) => !failed.includes(slot));
  return {
    ...group,
    host: host ?? ranked[0],
    offer: { atMs: draft.clocks.clockMs(), passed: host === undefined ? [] : failed },
  };
}

export function acceptHost(draft: Draft, group: Group, account: string): void {
  if (group.offer && slotOf(group, account) === group.host) draft.put({ ...group, offer: null });
}

export function passOverSilentHost(draft: Draft, id: string): void {
  const group = draft.tables.groups.get(id);
  if (group?.offer && Math.abs(draft.clocks.clockMs() - group.offer.atMs) >= OFFER_MS)
    draft.put(withNextHost(draft, group));
}

/** Of those who have the match's state, if any: the lowest disconnect rate, the lowest round trip, the longest there. */
function rankedSlots(draft: Draft, group: Group): number[] {
  const playing = group.kind === 'room' && group.isStarted && group.match ? seatsOf(group.match).playing : [];
  const isAnyPlaying = playing.some((slot) => group.seats[slot]);
  const ranks = group.seats.flatMap((seat, slot) => {
    if (!seat || (isAnyPlaying && !playing.includes(slot))) return [];
    const { profile, rttMs } = draft.player(seat.account);
    const order = [profile.disconnectRate ?? 0, Math.round(rttMs / RTT_STEP_MS), seat.since];
    return { slot, order };
  });
  ranks.sort((a, b) => a.order.map((value, i) => value - b.order[i]).find((difference) => difference !== 0) ?? 0);
  return ranks.map(({ slot }) => slot);
}

// A room's start and end, and its rollback match in between.

export function configure(draft: Draft, room: Room, settings: unknown): void {
  if (room.isStarted) throw new Refused('wrong-state', 'the room has started');
  draft.put({ ...room, settings: draft.mode(room.mode).settings.check(settings) });
}

export function start(draft: Draft, room: Room): void {
  const { minPlayers, rollback } = draft.mode(room.mode);
  const slots = room.seats.flatMap((seat, slot) => (seat ? slot : []));
  if (room.isStarted) throw new Refused('wrong-state', 'the room has started');
  if (slots.length < minPlayers)
    throw new Refused('wrong-state', `it has ${slots.length} players, and needs ${minPlayers}`);
  if (rollback && slots.some((slot) => slot >= MAX_SEATS))
    throw new Refused('wrong-state', `it was opened for more players than a match seats; queue again`);
  for (const account of accountsOf(room)) checkNotBanned(draft, account);
  const match = rollback ? startMatch(slots, draft.clocks.seed()) : null;
  draft.put({ ...room, isStarted: true, round: room.round + 1, match });
}

export function end(draft: Draft, room: Room): void {
  if (room.isStarted) draft.put({ ...ended(draft, room), match: null });
}

export function report(draft: Draft, room: Room, account: string, round: number, given: unknown): void {
  if (!room.isStarted || !room.match || round !== room.round) return;
  const match = takeReport(room.match, slotOf(room, account), checkShape(REPORT, given, 'a report'));
  if (match !== room.match) draft.put(withMatch(draft, room, match));
}

/** For a member whom the match has dropped. */
export function rejoin(draft: Draft, room: Room, account: string): void {
  const match = room.isStarted && room.match ? addSeat(room.match, slotOf(room, account)) : room.match;
  if (match !== room.match) draft.put({ ...room, match });
}

/** The host supplies the state to late joiners, so one who has none, or does not send it, is replaced. */
export function withMatch(draft: Draft, room: Room, match: MatchRecord): Room {
  if (match.end) return ended(draft, { ...room, match });
  if (match.lacksState) return withNextHost(draft, { ...room, match: clearLack(match) });
  return seatsOf(match).playing.includes(room.host) ? { ...room, match } : withNextHost(draft, { ...room, match });
}

function ended(draft: Draft, room: Room): Room {
  return { ...room, isStarted: false, waitingSinceMs: draft.clocks.clockMs() };
}
