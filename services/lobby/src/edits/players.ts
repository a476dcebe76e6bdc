import type { Profile } from '@fraynet/rooms';
import { toJson } from '@fraynet/schema';
import type { Choice } from '../matchmaking/index.ts';
import { accountsOf, freeSeatsOf, slotOf, type Party, type Player, type Room } from '../state/rows.ts';
import { banOf, checkNotBanned, Refused, type Draft } from './draft.ts';
import { blankGroup, checkHost, seat, unseat, withSeat } from './groups.ts';

/** How a player is reached. */
export type Attachment = Pick<
  Player,
  'session' | 'generation' | 'gateway' | 'connection' | 'lobby' | 'entity' | 'rttMs'
>;

export function isAttached(player: Player | undefined, { lobby, gateway, connection }: Attachment): player is Player {
  return player?.lobby === lobby && player.gateway === gateway && player.connection === connection;
}

/** A session that comes back keeps its party and room. A new login of the account starts with neither. */
export function arrive(draft: Draft, account: string, attachment: Attachment, profile: Profile): void {
  const known = draft.tables.players.get(account);
  if (known?.session === attachment.session) {
    if (attachment.generation >= known.generation) draft.changePlayer(account, attachment);
    return;
  }
  depart(draft, account);
  const nothing = { party: null, room: null, lookingFor: null, choice: null, invitedBy: [], refusals: [], done: 0 };
  draft.tables.players.set(account, { ...attachment, since: draft.nextSerial(), profile, ...nothing });
}

export function depart(draft: Draft, account: string): void {
  const player = draft.tables.players.get(account);
  if (!player) return;
  leaveRoom(draft, account);
  const party = draft.party(player.party);
  if (party) leaveParty(draft, party, account);
  draft.tables.players.delete(account);
}

/** Keeps an account out of rooms until then. It leaves one that has yet to start. */
export function ban(draft: Draft, account: string, untilUnixMs: number): void {
  if (untilUnixMs <= draft.clocks.unixMs()) {
    draft.tables.bans.delete(account);
    return;
  }
  draft.tables.bans.set(account, untilUnixMs);
  enforceBan(draft, account);
}

/** A match is played to its end, and then a player who was banned during it leaves the room. */
export function enforceBan(draft: Draft, account: string): void {
  const room = draft.room(draft.tables.players.get(account)?.room ?? null);
  if (room?.isStarted === false && banOf(draft, account) > 0) leaveRoom(draft, account);
}

// A party is in at most one room, and so is each of its members who does not sit out.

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

  const party: Party = existing ?? { ...blankGroup(draft, draft.layout.party.slots), kind: 'party', room: roomId };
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

// Puts players and parties in rooms, by the pools' choices.

/** Seats the player, or all of its party who do not sit out, in one room or in none. */
export function queue(draft: Draft, account: string, name: string): void {
  const mode = draft.mode(name);
  const player = draft.player(account);
  const party = draft.party(player.party);
  if (party) checkHost(party, account);
  if ((party ?? player).room !== null) throw new Refused('wrong-state', 'leave the present room first');
  const willing = party?.seats.flatMap((one) => (one && !one.sitsOut ? one.account : [])) ?? [account];
  const accounts = willing.toSorted((a, b) => Number(b === account) - Number(a === account));
  if (accounts.length === 0) throw new Refused('wrong-state', 'the whole party sits out');
  if (accounts.length > mode.slots) throw new Refused('full', `a room of ${name} seats only ${mode.slots}`);
  for (const member of accounts) checkNotBanned(draft, member);

  const nowMs = draft.clocks.clockMs();
  const profiles = accounts.map((member) => draft.player(member).profile);
  const choice = draft.pools.choose({ account, mode: name, profiles }, draft.rules, nowMs);
  const room = draft.room(choice.room) ?? {
    ...blankGroup(draft, mode.slots),
    kind: 'room',
    mode: name,
    settings: toJson(mode.settings.initial),
    waitingSinceMs: nowMs,
    isStarted: false,
    round: 0,
    match: null,
  };
  place(draft, room, accounts, choice);
}

/** Moves a waiting room's players, all together, to an older room whose limits have widened enough. */
export function merge(draft: Draft, id: string): void {
  const room = draft.room(id);
  const opening = room?.round === 0 ? draft.opening(room) : undefined;
  if (!opening) return;
  const accounts = accountsOf(room);
  const ticket = { ...opening, account: accounts.at(0) };
  const choice = draft.pools.choose(ticket, draft.rules, draft.clocks.clockMs(), { olderThan: opening });
  const older = draft.room(choice.room);
  if (!older) return;
  for (const account of accounts) {
    const left = draft.room(id);
    if (left) unseat(draft, left, account);
  }
  place(draft, older, accounts, choice);
}

function place(draft: Draft, room: Room, accounts: readonly string[], choice: Choice): void {
  seat(draft, room, accounts);
  for (const account of accounts) {
    const party = draft.party(draft.player(account).party);
    draft.changePlayer(account, { choice });
    if (party) draft.put({ ...party, room: room.id });
  }
}
