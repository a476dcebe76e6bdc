// A room's start and end, and its rollback match in between.
import {
  addSeat,
  isOver,
  lacksState,
  MAX_SEATS,
  seatsOf,
  startMatch,
  takeReport,
  clearLack,
  type MatchRecord,
} from '@fraynet/rooms/rollback';
import { accountsOf, slotOf, type Room } from '../state/rows.ts';
import { checkNotBanned } from './bans.ts';
import { Refused, type Draft } from './draft.ts';
import { withNextHost } from './hosts.ts';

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
  const match = takeReport(room.match, slotOf(room, account), given);
  if (match !== room.match) draft.put(withMatch(draft, room, match));
}

/** For a member whom the match has dropped. */
export function rejoin(draft: Draft, room: Room, account: string): void {
  const match = room.isStarted && room.match ? addSeat(room.match, slotOf(room, account)) : room.match;
  if (match !== room.match) draft.put({ ...room, match });
}

/** The host supplies the state to late joiners, so one who has none, or does not send it, is replaced. */
export function withMatch(draft: Draft, room: Room, match: MatchRecord): Room {
  if (isOver(match)) return ended(draft, { ...room, match });
  if (lacksState(match)) return withNextHost(draft, { ...room, match: clearLack(match) });
  return seatsOf(match).playing.includes(room.host) ? { ...room, match } : withNextHost(draft, { ...room, match });
}

function ended(draft: Draft, room: Room): Room {
  return { ...room, isStarted: false, waitingSinceMs: draft.clocks.clockMs() };
}
