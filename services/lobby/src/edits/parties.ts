// A party is in at most one room, and so is each of its members who does not sit out.
import { accountsOf, freeSeatsOf, slotOf, type Party } from '../state/rows.ts';
import { banOf, checkNotBanned } from './bans.ts';
import { Refused, type Draft } from './draft.ts';
import { blankGroup, checkHost, seat, unseat, withSeat } from './groups.ts';

/** Past this, the oldest invitation is forgotten. */
const MAX_INVITATIONS = 8;

export function invite(draft: Draft, account: string, guest: string): void {
  const { invitedBy, party: theirs } = draft.player(guest);
  const party = draft.party(draft.player(account).party);
  if (guest === account || theirs === party?.id)
    throw new Refused('wrong-state', 'that player is in the party already');
  if (party && freeSeatsOf(party) === 0) throw new Refused('full', 'the party is full');
  const others = invitedBy.filter((other) => other !== account);
  draft.changePlayer(guest, { invitedBy: [...others, account].slice(-MAX_INVITATIONS) });
}

export function decline(draft: Draft, account: string, inviter: string): void {
  draft.changePlayer(account, { invitedBy: draft.player(account).invitedBy.filter((other) => other !== inviter) });
}

/** Joins the inviter's party, which this may begin, and its room if that has a seat. */
export function accept(draft: Draft, account: string, inviter: string): void {
  const player = draft.player(account);
  if (!player.invitedBy.includes(inviter)) throw new Refused('not-found', 'that player has sent no invitation');
  const host = draft.player(inviter);
  const existing = draft.party(host.party);
  const roomId = existing ? existing.room : host.room;
  if (player.party !== null) throw new Refused('wrong-state', 'leave the present party first');
  if (player.room !== null && player.room !== roomId) throw new Refused('wrong-state', 'leave the present room first');
  if (existing && freeSeatsOf(existing) === 0) throw new Refused('full', 'the party is full');

  const party: Party = existing ?? { ...blankGroup(draft, draft.layout.party.seats), kind: 'party', room: roomId };
  decline(draft, account, inviter);
  seat(draft, party, existing ? [account] : [inviter, account]);
  const room = draft.room(roomId);
  if (!room || player.room !== null) return;
  if (draft.vacancies(room) > 0 && banOf(draft, account) === 0) seat(draft, room, [account]);
  else markSittingOut(draft, account, true);
}

/** The player stays in the party's room, alone. */
export function leaveParty(draft: Draft, party: Party, account: string): void {
  unseat(draft, party, account);
  forgetRoomIfNoneIsThere(draft, party.id);
}

export function remove(draft: Draft, account: string, member: string): void {
  const party = draft.party(draft.player(account).party);
  if (!party || slotOf(party, member) < 0) throw new Refused('not-found', 'that player is not in the party');
  checkHost(party, account);
  leaveParty(draft, party, member);
}

/** While the party is in a room, this leaves or joins it. */
export function sitOut(draft: Draft, party: Party, account: string, sitsOut: boolean): void {
  const room = draft.room(party.room);
  const isSeated = draft.player(account).room !== null;
  if (room && sitsOut && isSeated) {
    leaveRoom(draft, account);
    return;
  }
  if (room && !sitsOut && !isSeated) {
    checkNotBanned(draft, account);
    if (draft.vacancies(room) === 0) throw new Refused('full', "the party's room is full");
    seat(draft, room, [account]);
  }
  markSittingOut(draft, account, sitsOut);
}

/** A member of a party sits out the rest of that room. */
export function leaveRoom(draft: Draft, account: string): void {
  const player = draft.player(account);
  const room = draft.room(player.room);
  if (!room) return;
  unseat(draft, room, account);
  markSittingOut(draft, account, true);
  forgetRoomIfNoneIsThere(draft, player.party);
}

function markSittingOut(draft: Draft, account: string, sitsOut: boolean): void {
  const party = draft.party(draft.player(account).party);
  if (!party) return;
  const slot = slotOf(party, account);
  const own = party.seats[slot];
  draft.put(withSeat(party, slot, own && { ...own, sitsOut }));
}

function forgetRoomIfNoneIsThere(draft: Draft, id: string | null): void {
  const party = draft.party(id);
  if (!party?.room || accountsOf(party).some((account) => draft.player(account).room !== null)) return;
  draft.put({ ...party, room: null, seats: party.seats.map((one) => one && { ...one, sitsOut: false }) });
}
