// What parties and rooms have in common: members in slots that stay put, and a host whose role passes on.
import { addSeat, clearLack, playingSeats, removeSeat, type MatchRecord } from '@fraynet/rooms/rollback';
import { slotOf, valueKey, type Group, type Occupant, type Party, type Room } from '../state/rows.ts';
import { Refused, type Draft } from './draft.ts';

/** A member who has not accepted the host's role in this long is passed over. */
const OFFER_MS = 2000;
/** In ranking members for the host's role, round trips that are this close count as equal. */
const RTT_STEP_MS = 20;

/** A request that names one of the player's groups. */
export interface InGroup {
  readonly group: string;
}

/** Its first member will be its host. */
export function blankGroup(draft: Draft, slots: number): Omit<Party, 'kind' | 'room'> {
  const { clocks } = draft;
  const fixed = { id: draft.nextSerial().toString(36), seed: clocks.seed(), openedMs: clocks.clockMs() };
  return { ...fixed, seats: new Array<null>(slots).fill(null), host: 0, offer: null, valueNames: [] };
}

/** Refuses the request unless the player is a member. */
export function ownGroup(draft: Draft, account: string, id: string): Group {
  const group = draft.tables.groups.get(id);
  if (group && slotOf(group, account) >= 0) return group;
  throw new Refused('wrong-state', 'the player is no longer in that party or room');
}

export function checkHost(group: Group, account: string): void {
  if (slotOf(group, account) !== group.host)
    throw new Refused('not-allowed', `only the ${group.kind}'s host may do that`);
}

export function withOccupant<G extends Group>(group: G, slot: number, occupant: Occupant | null): G {
  return { ...group, seats: group.seats.with(slot, occupant) };
}

/** Whether it is a room whose rollback match is being played. */
export function hasLiveMatch(group: Group): group is Room & { readonly match: MatchRecord } {
  return group.kind === 'room' && group.isStarted && group.match !== null;
}

/** Gives each the lowest free slot. The caller has checked that there are enough. */
export function addMembers(draft: Draft, given: Group, accounts: readonly string[]): void {
  let group = given;
  for (const account of accounts) {
    const slot = group.seats.indexOf(null);
    if (slot < 0) throw new Error(`the ${group.kind} ${group.id} has no free slot`);
    group = withOccupant(group, slot, { account, since: draft.nextSerial(), sitsOut: false });
    if (hasLiveMatch(group)) group = { ...group, match: addSeat(group.match, slot) };
    draft.changePlayer(account, group.kind === 'room' ? { room: group.id, lookingFor: null } : { party: group.id });
  }
  draft.put(group);
}

/** Frees the member's slot and the values that it held. When the last member goes, so does the group. */
export function removeMember(draft: Draft, given: Group, account: string): void {
  const { groups, values } = draft.tables;
  const slot = slotOf(given, account);
  let group = withOccupant(given, slot, null);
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
  if (hasLiveMatch(group)) group = withMatch(draft, group, removeSeat(group.match, slot));
  draft.put(group);
}

/** The host supplies the state to late joiners, so a host who has none, or does not send it, is replaced. */
export function withMatch(draft: Draft, room: Room, match: MatchRecord): Room {
  if (match.end) return reopened(draft, { ...room, match });
  if (match.lacksState) return withNextHost(draft, { ...room, match: clearLack(match) });
  return playingSeats(match).includes(room.host) ? { ...room, match } : withNextHost(draft, { ...room, match });
}

export function reopened(draft: Draft, room: Room): Room {
  return { ...room, isStarted: false, waitingSinceMs: draft.clocks.clockMs() };
}

export function acceptHost(draft: Draft, account: string, action: InGroup): void {
  const group = ownGroup(draft, account, action.group);
  if (group.offer && slotOf(group, account) === group.host) draft.put({ ...group, offer: null });
}

export function passOverSilentHost(draft: Draft, id: string): void {
  const group = draft.tables.groups.get(id);
  if (group?.offer && Math.abs(draft.clocks.clockMs() - group.offer.atMs) >= OFFER_MS)
    draft.put(withNextHost(draft, group));
}

/** Offers the host's role to the best-ranked member not yet passed over, or to the best again once all have been. */
function withNextHost<G extends Group>(draft: Draft, group: G): G {
  const ranked = rankedSlots(draft, group);
  const failed = [...(group.offer?.passed ?? []), group.host];
  const host = ranked.find((slot) => !failed.includes(slot));
  return {
    ...group,
    host: host ?? ranked[0],
    offer: { atMs: draft.clocks.clockMs(), passed: host === undefined ? [] : failed },
  };
}

/**
 * Best first: by the lowest disconnect rate, the lowest round trip, and the earliest arrival. During a match, only
 * those who have its state are ranked.
 */
function rankedSlots(draft: Draft, group: Group): number[] {
  const playing = hasLiveMatch(group) ? playingSeats(group.match) : [];
  const isAnyPlaying = playing.some((slot) => group.seats[slot]);
  const ranks = group.seats.flatMap((member, slot) => {
    if (!member || (isAnyPlaying && !playing.includes(slot))) return [];
    const { profile, rttMs } = draft.player(member.account);
    const order = [profile.disconnectRate ?? 0, Math.round(rttMs / RTT_STEP_MS), member.since];
    return { slot, order };
  });
  ranks.sort((a, b) => a.order.map((value, i) => value - b.order[i]).find((difference) => difference !== 0) ?? 0);
  return ranks.map(({ slot }) => slot);
}
