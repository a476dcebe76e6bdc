// Puts players and parties in rooms, by the pools' choices.
import { toJson } from '@fraynet/schema';
import type { Choice } from '../matchmaking/index.ts';
import { accountsOf, type Room } from '../state/rows.ts';
import { checkNotBanned } from './bans.ts';
import { Refused, type Draft } from './draft.ts';
import { blankGroup, checkHost, seat, unseat } from './groups.ts';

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
  if (accounts.length > mode.seats) throw new Refused('full', `a room of ${name} seats only ${mode.seats}`);
  for (const member of accounts) checkNotBanned(draft, member);

  const nowMs = draft.clocks.clockMs();
  const profiles = accounts.map((member) => draft.player(member).profile);
  const choice = draft.pools.choose({ account, mode: name, profiles }, draft.rules, nowMs);
  const room = draft.room(choice.room) ?? {
    ...blankGroup(draft, mode.seats),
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
