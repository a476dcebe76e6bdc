// Invitations and parties. A party is in at most one room, and so is each of its members who does not sit out.
import { accountsOf, freeSlotsOf, slotOf, type Party } from '../state/rows.ts';
import { Refused, type Draft } from './draft.ts';
import { addMembers, blankGroup, checkHost, ownGroup, removeMember, withOccupant, type InGroup } from './groups.ts';

/** Past this, the oldest invitation is forgotten. */
const MAX_INVITATIONS = 8;

/** A request that names another player. */
interface AboutPlayer {
  readonly account: string;
}

export function invite(draft: Draft, account: string, { account: invitee }: AboutPlayer): void {
  const { invitedBy, party: theirs } = draft.player(invitee);
  const party = draft.party(draft.player(account).party);
  if (invitee === account || theirs === party?.id)
    throw new Refused('wrong-state', 'that player is in the party already');
  if (party && freeSlotsOf(party) === 0) throw new Refused('full', 'the party is full');
  const others = invitedBy.filter((other) => other !== account);
  draft.changePlayer(invitee, { invitedBy: [...others, account].slice(-MAX_INVITATIONS) });
}

export function decline(draft: Draft, account: string, { account: inviter }: AboutPlayer): void {
  draft.changePlayer(account, { invitedBy: draft.player(account).invitedBy.filter((other) => other !== inviter) });
}

/** Joins the inviter's party, making one if there is none. The player also joins its room, if that has a free slot. */
export function accept(draft: Draft, account: string, { account: inviter }: AboutPlayer): void {
  const player = draft.player(account);
  if (!player.invitedBy.includes(inviter)) throw new Refused('not-found', 'that player has sent no invitation');
  const host = draft.player(inviter);
  const existing = draft.party(host.party);
  const roomId = existing ? existing.room : host.room;
  if (player.party !== null) throw new Refused('wrong-state', 'leave the present party first');
  if (player.room !== null && player.room !== roomId) throw new Refused('wrong-state', 'leave the present room first');
  if (existing && freeSlotsOf(existing) === 0) throw new Refused('full', 'the party is full');

  const party: Party = existing ?? { ...blankGroup(draft, draft.layout.party.slots), kind: 'party', room: roomId };
  decline(draft, account, { account: inviter });
  addMembers(draft, party, existing ? [account] : [inviter, account]);
  const room = draft.room(roomId);
  if (!room || player.room !== null) return;
  if (draft.vacancies(room) > 0 && draft.banSeconds(account) === 0) addMembers(draft, room, [account]);
  else markSittingOut(draft, account, true);
}

export function remove(draft: Draft, account: string, { account: member }: AboutPlayer): void {
  const party = draft.party(draft.player(account).party);
  if (!party || slotOf(party, member) < 0) throw new Refused('not-found', 'that player is not in the party');
  checkHost(party, account);
  leaveParty(draft, party, member);
}

/** While the party is in a room, this leaves or joins it. */
export function sitOut(draft: Draft, account: string, { group, sitsOut }: InGroup & { sitsOut: boolean }): void {
  const party = ownGroup(draft, account, group);
  if (party.kind === 'room') throw new Refused('invalid', 'that is done in a party, not in a room');
  const room = draft.room(party.room);
  const isInRoom = draft.player(account).room !== null;
  if (room && sitsOut && isInRoom) {
    leaveRoom(draft, account);
    return;
  }
  if (room && !sitsOut && !isInRoom) {
    draft.checkNotBanned(account);
    if (draft.vacancies(room) === 0) throw new Refused('full', "the party's room is full");
    addMembers(draft, room, [account]);
  }
  markSittingOut(draft, account, sitsOut);
}

export function leave(draft: Draft, account: string, action: InGroup): void {
  const group = ownGroup(draft, account, action.group);
  if (group.kind === 'party') leaveParty(draft, group, account);
  else leaveRoom(draft, account);
}

/** If the player is in the party's room, it stays there on its own. */
export function leaveParty(draft: Draft, party: Party, account: string): void {
  removeMember(draft, party, account);
  forgetRoomIfNoneIsThere(draft, party.id);
}

/** A member of a party who leaves its room sits out until the rest of the party has left it too. */
export function leaveRoom(draft: Draft, account: string): void {
  const player = draft.player(account);
  const room = draft.room(player.room);
  if (!room) return;
  removeMember(draft, room, account);
  markSittingOut(draft, account, true);
  forgetRoomIfNoneIsThere(draft, player.party);
}

function markSittingOut(draft: Draft, account: string, sitsOut: boolean): void {
  const party = draft.party(draft.player(account).party);
  if (!party) return;
  const slot = slotOf(party, account);
  const own = party.seats[slot];
  draft.put(withOccupant(party, slot, own && { ...own, sitsOut }));
}

function forgetRoomIfNoneIsThere(draft: Draft, id: string | null): void {
  const party = draft.party(id);
  if (!party?.room || accountsOf(party).some((account) => draft.player(account).room !== null)) return;
  draft.put({ ...party, room: null, seats: party.seats.map((one) => one && { ...one, sitsOut: false }) });
}
