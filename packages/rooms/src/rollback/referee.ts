// The referee decides who plays on which ticks of a match, without simulating it. It is a set of pure functions over a
// match record, which the lobby keeps in its log. An epoch is a span of ticks in which the roster stays the same.
//
// A peer confirms a tick only once every member has said that it has all of that tick's inputs. To change the roster,
// each member that stays stops acknowledging ticks, and votes for the last one that it did acknowledge. The lowest vote
// is the cut: nobody has confirmed past it, and all who stay have every input up to it. The next epoch starts there.
//
// An epoch cannot end without the vote of each who stays, so none of them misses one, and the record needs no history.
import { MalformedError } from '@fraynet/schema';
import { MAX_SEATS } from '../limits.ts';
import type { Report } from '../shapes.ts';

interface MatchMember {
  readonly seat: number;
  /** The epoch that admitted it. */
  readonly since: number;
  readonly firstTick: number;
  readonly hasState: boolean;
  /** It plays up to the next cut, but its reports count for nothing. */
  readonly isLeaving: boolean;
  /** These three are copied from the member's reports. */
  readonly late: Report['late'];
  readonly vote: Report['vote'];
  readonly finish: Report['finish'];
}

export type MatchEnd =
  | ({ readonly reason: 'finished' } & NonNullable<Report['finish']>)
  | { readonly reason: 'desync'; readonly tick: number; readonly seats: readonly [number, number] }
  /** Nobody who has the state is left. */
  | { readonly reason: 'abandoned' };

/** A record is plain JSON, stored and sent as it is. It is replaced, and never changed in place. */
export interface MatchRecord {
  readonly seed: number;
  readonly epoch: number;
  /** The last tick of the epoch before. */
  readonly cutTick: number;
  readonly members: readonly MatchMember[];
  /** The seats that the next epoch admits. */
  readonly waiting: readonly number[];
  /** Whether the members are voting on a cut. It stays set until the next epoch, since some may have voted. */
  readonly isChanging: boolean;
  /** How many hosts have failed a joiner. A complaint names this number, so a late one cannot remove the next host. */
  readonly supplier: number;
  /** Whether the host has left a joiner without the state for 3 s. The lobby then replaces it, and calls `clearLack`. */
  readonly lacksState: boolean;
  readonly end: MatchEnd | null;
}

/** The low 32 bits of `seed` count. They must differ from those of the room's last match. */
export function startMatch(seats: readonly number[], seed: number): MatchRecord {
  const members = [...new Set(seats)].map((seat) => newMember(checkSeat(seat), 0, 1));
  const quiet = { waiting: [], isChanging: false, supplier: 0, lacksState: false, end: null };
  return settle({ seed: seed >>> 0, epoch: 0, cutTick: 0, members, ...quiet });
}

export function addSeat(match: MatchRecord, seat: number): MatchRecord {
  if (match.end || memberAt(match, seat) || match.waiting.includes(seat)) return match;
  return { ...match, waiting: [...match.waiting, checkSeat(seat)], isChanging: true };
}

export function removeSeat(match: MatchRecord, seat: number): MatchRecord {
  if (match.end) return match;
  if (match.waiting.includes(seat)) return { ...match, waiting: match.waiting.filter((other) => other !== seat) };
  const member = memberAt(match, seat);
  return member ? settle(dismiss(match, member)) : match;
}

/** Returns `match` itself if the report tells nothing new. Throws `MalformedError`. */
export function takeReport(match: MatchRecord, seat: number, report: Report): MatchRecord {
  const member = memberAt(match, seat);
  if (match.end || report.seed !== match.seed || report.since !== member?.since) return match;
  const updated = withReport(match, member, report);
  const { desync } = report;
  if (desync && updated.hasState)
    return { ...match, end: { reason: 'desync', tick: desync.tick, seats: [seat, desync.seat] } };
  const lacksState = match.lacksState || (!updated.hasState && report.starvedBy === match.supplier);
  if (lacksState === match.lacksState && JSON.stringify(updated) === JSON.stringify(member)) return match;
  return settle({ ...replace(match, member, updated), lacksState });
}

/** The seats that have the state and are not leaving. Any of them can be the host. */
export function playingSeats(match: MatchRecord): number[] {
  return staying(match).flatMap(({ seat, hasState }) => (hasState ? seat : []));
}

export function clearLack(match: MatchRecord): MatchRecord {
  return match.lacksState ? { ...match, lacksState: false, supplier: match.supplier + 1 } : match;
}

/** The seat's holder, unless that is leaving. */
export function memberAt(match: MatchRecord, seat: number): MatchMember | undefined {
  return match.members.find((member) => member.seat === seat && !member.isLeaving);
}

function checkSeat(seat: number): number {
  if (Number.isInteger(seat) && seat >= 0 && seat < MAX_SEATS) return seat;
  throw new RangeError(`a seat is a whole number from 0 to ${MAX_SEATS - 1}, not ${seat}`);
}

function newMember(seat: number, since: number, firstTick: number): MatchMember {
  return { seat, since, firstTick, hasState: since === 0, isLeaving: false, late: [], vote: null, finish: null };
}

function staying(match: MatchRecord): MatchMember[] {
  return match.members.filter(({ isLeaving }) => !isLeaving);
}

function replace(match: MatchRecord, member: MatchMember, updated: MatchMember): MatchRecord {
  return { ...match, members: match.members.map((other) => (other === member ? updated : other)) };
}

function dismiss(match: MatchRecord, member: MatchMember): MatchRecord {
  return { ...replace(match, member, { ...member, isLeaving: true }), isChanging: true };
}

function withReport(match: MatchRecord, member: MatchMember, report: Report): MatchMember {
  const lasting = { ...member, hasState: member.hasState || report.hasState, finish: member.finish ?? report.finish };
  if (report.epoch !== match.epoch) return lasting;
  if (report.vote !== null && report.vote < match.cutTick)
    throw new MalformedError(`a vote for tick ${report.vote} is before the last cut, at ${match.cutTick}`);
  return { ...lasting, late: report.late, vote: match.isChanging ? (member.vote ?? report.vote) : null };
}

/** Ends the match, drops a late member or starts the next epoch, if the members' reports call for it. */
function settle(match: MatchRecord): MatchRecord {
  const members = staying(match);
  const judges = members.filter(({ hasState }) => hasState);
  if (judges.length === 0) return { ...match, end: { reason: 'abandoned' } };
  for (const { finish } of judges) {
    const alike = judges.filter((judge) => JSON.stringify(judge.finish) === JSON.stringify(finish));
    if (finish && 2 * alike.length > judges.length) return { ...match, end: { reason: 'finished', ...finish } };
  }
  const late = members.find((member) => {
    const others = judges.filter((judge) => judge !== member);
    const accusers = others.filter((judge) => judge.late.includes(member.seat));
    return accusers.length > 0 && 2 * accusers.length >= others.length;
  });
  if (late) return settle(dismiss(match, late));

  const votes = members.flatMap(({ vote }) => vote ?? []);
  if (votes.length < members.length) return match;
  const [epoch, cutTick] = [match.epoch + 1, Math.min(...votes)];
  // A seat is empty for a tick before its next holder plays, so that the game can tell the two apart.
  const admitted = match.waiting.map((seat) => newMember(seat, epoch, cutTick + 2));
  const kept = members.map((member) => ({ ...member, late: [], vote: null }));
  return { ...match, epoch, cutTick, members: [...kept, ...admitted], waiting: [], isChanging: false };
}
