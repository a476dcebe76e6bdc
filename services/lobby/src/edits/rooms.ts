// The life of a room: matchmaking fills it, its host configures, starts and ends it, and its peers report on the match.
import { addSeat, MAX_SEATS, startMatch, takeReport } from '@fraynet/rooms/rollback';
import { checkShape, REPORT } from '@fraynet/rooms/shapes';
import { toJson } from '@fraynet/schema';
import type { Choice } from '../matchmaking/search.ts';
import { accountsOf, slotOf, type Room } from '../state/rows.ts';
import { Refused, type Draft } from './draft.ts';
import {
  addMembers,
  blankGroup,
  checkHost,
  hasLiveMatch,
  ownGroup,
  removeMember,
  reopened,
  withMatch,
  type InGroup,
} from './groups.ts';

/** Puts the player, or all of its party who do not sit out, together in the best open room or in a new one. */
export function queue(draft: Draft, account: string, { mode: name }: { mode: string }): void {
  const mode = draft.mode(name);
  const player = draft.player(account);
  const party = draft.party(player.party);
  if (party) checkHost(party, account);
  if ((party ?? player).room !== null) throw new Refused('wrong-state', 'leave the present room first');
  const willing = party?.seats.flatMap((one) => (one && !one.sitsOut ? one.account : [])) ?? [account];
  // The player who asks goes first, since the first profile's region chooses the rules.
  const accounts = willing.toSorted((a, b) => Number(b === account) - Number(a === account));
  if (accounts.length === 0) throw new Refused('wrong-state', 'the whole party sits out');
  if (accounts.length > mode.slots) throw new Refused('full', `a room of ${name} holds only ${mode.slots}`);
  for (const member of accounts) draft.checkNotBanned(member);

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
  const open = room?.round === 0 ? draft.openRoom(room) : undefined;
  if (!open) return;
  const accounts = accountsOf(room);
  const ticket = { ...open, account: accounts.at(0) };
  const choice = draft.pools.choose(ticket, draft.rules, draft.clocks.clockMs(), { olderThan: open });
  const older = draft.room(choice.room);
  if (!older) return;
  for (const account of accounts) {
    const left = draft.room(id);
    if (left) removeMember(draft, left, account);
  }
  place(draft, older, accounts, choice);
}

function place(draft: Draft, room: Room, accounts: readonly string[], choice: Choice): void {
  addMembers(draft, room, accounts);
  for (const account of accounts) {
    const party = draft.party(draft.player(account).party);
    draft.changePlayer(account, { choice });
    if (party) draft.put({ ...party, room: room.id });
  }
}

export function configure(draft: Draft, account: string, { group, settings }: InGroup & { settings: unknown }): void {
  const room = ownRoom(draft, account, group, 'host');
  if (room.isStarted) throw new Refused('wrong-state', 'the room has started');
  draft.put({ ...room, settings: draft.mode(room.mode).settings.check(settings) });
}

export function start(draft: Draft, account: string, { group }: InGroup): void {
  const room = ownRoom(draft, account, group, 'host');
  const { minPlayers, rollback } = draft.mode(room.mode);
  const slots = room.seats.flatMap((member, slot) => (member ? slot : []));
  if (room.isStarted) throw new Refused('wrong-state', 'the room has started');
  if (slots.length < minPlayers)
    throw new Refused('wrong-state', `it has ${slots.length} players, and needs ${minPlayers}`);
  if (rollback && slots.some((slot) => slot >= MAX_SEATS))
    throw new Refused('wrong-state', `it was opened for more players than a match has seats; queue again`);
  for (const member of accountsOf(room)) draft.checkNotBanned(member);
  const match = rollback ? startMatch(slots, draft.clocks.seed()) : null;
  draft.put({ ...room, isStarted: true, round: room.round + 1, match });
}

export function end(draft: Draft, account: string, { group }: InGroup): void {
  const room = ownRoom(draft, account, group, 'host');
  if (room.isStarted) draft.put({ ...reopened(draft, room), match: null });
}

/** Hands a peer's report to the referee. */
export function report(draft: Draft, account: string, action: InGroup & { round: number; report: unknown }): void {
  const room = ownRoom(draft, account, action.group, 'member');
  if (!hasLiveMatch(room) || action.round !== room.round) return;
  const match = takeReport(room.match, slotOf(room, account), checkShape(REPORT, action.report, 'a report'));
  if (match !== room.match) draft.put(withMatch(draft, room, match));
}

/** Admits a member whom the match has dropped, as a late joiner. */
export function rejoin(draft: Draft, account: string, { group }: InGroup): void {
  const room = ownRoom(draft, account, group, 'member');
  const match = hasLiveMatch(room) ? addSeat(room.match, slotOf(room, account)) : room.match;
  if (match !== room.match) draft.put({ ...room, match });
}

function ownRoom(draft: Draft, account: string, id: string, role: 'host' | 'member'): Room {
  const group = ownGroup(draft, account, id);
  if (role === 'host') checkHost(group, account);
  if (group.kind === 'room') return group;
  throw new Refused('invalid', 'that is done in a room, not in a party');
}
