import { MalformedError } from '@fraynet/schema';
import { expect, test } from 'vitest';
import { checkShape, REPORT } from '../shapes.ts';
import {
  addSeat,
  clearLack,
  memberAt,
  playingSeats,
  removeSeat,
  startMatch,
  takeReport,
  type MatchRecord,
} from './referee.ts';

const QUIET = { hasState: true, late: [], vote: null, starvedBy: null, finish: null, desync: null };

const read = (json: unknown) => checkShape(REPORT, json, 'a report');

/** Each of `seats` reports `news`. */
function tell(match: MatchRecord, seats: number[], news: object): MatchRecord {
  const { seed, epoch } = match;
  return seats.reduce(
    (next, seat) =>
      takeReport(next, seat, read({ ...QUIET, seed, epoch, since: memberAt(next, seat)?.since ?? 0, ...news })),
    match,
  );
}

test('half of the others drop a peer, at the lowest of their votes, which cannot be taken back', () => {
  let match = tell(startMatch([0, 1, 2, 3], 7), [0], { late: [3] });
  expect(playingSeats(match)).toEqual([0, 1, 2, 3]);
  match = tell(match, [1], { late: [3] });
  expect(playingSeats(match)).toEqual([0, 1, 2]);
  match = tell(tell(match, [0], { vote: 40 }), [0, 1], { vote: 44 });
  expect(tell(match, [3], { vote: 1, late: [0, 1, 2] })).toBe(match);
  expect(tell(match, [2], { vote: 42 })).toMatchObject({ epoch: 1, cutTick: 40, isChanging: false });
  expect(removeSeat(match, 2)).toMatchObject({ epoch: 1, cutTick: 40 });
});

test('what tells nothing new, or is of another match, holder or epoch, gives the same record', () => {
  const match = tell(addSeat(startMatch([0, 1], 7), 2), [0], { vote: 5 });
  for (const news of [{ vote: 5 }, { seed: 8, late: [1] }, { since: 1, late: [1] }, { epoch: 1, late: [1] }])
    expect(tell(match, [0], news)).toBe(match);
  for (const same of [addSeat(match, 0), addSeat(match, 2), removeSeat(match, 5), clearLack(match)])
    expect(same).toBe(match);
});

test('a change that nobody needs any more still ends, since a peer may have voted', () => {
  const match = removeSeat(addSeat(startMatch([0], 7), 1), 1);
  expect(tell(match, [0], { vote: 5 })).toMatchObject({ epoch: 1, members: [{ seat: 0 }] });
});

test("a joiner's complaint removes one host, and it cannot carry on the match alone", () => {
  let match = tell(addSeat(startMatch([0], 7), 4), [0], { vote: 5 });
  const complaint = { hasState: false, starvedBy: match.supplier };
  expect(playingSeats(match)).toEqual([0]);
  expect(memberAt(match, 4)?.hasState).toBe(false);
  match = tell(match, [4], complaint);
  expect([match.lacksState, tell(clearLack(match), [4], complaint).lacksState]).toEqual([true, false]);
  expect(removeSeat(match, 0).end).toEqual({ reason: 'abandoned' });
});

test('a finish needs most of the peers to name the same tick and checksum', () => {
  const finish = { tick: 9, checksum: 1 };
  const match = tell(tell(startMatch([0, 1, 2], 7), [0], { finish }), [1], { finish: { ...finish, checksum: 2 } });
  expect([match.end, tell(match, [2], { finish }).end]).toEqual([null, { reason: 'finished', ...finish }]);
});

test.each([
  { late: Array<number>(9).fill(0) },
  { late: [8] },
  { late: 'all' },
  { vote: 4 },
  { vote: 1e12 },
  { vote: 6.5 },
  { hasState: 1 },
  { finish: { tick: 1 } },
  { desync: [] },
  { seed: undefined },
])('a malformed report is refused: %j', (news) => {
  const match = tell(addSeat(startMatch([0], 7), 1), [0], { vote: 5 });
  expect(() => tell(match, [0], news)).toThrow(MalformedError);
});

test('the record keeps nothing of a report but what it knows', () => {
  const match = tell(startMatch([0, 1], 7), [0], { finish: { tick: 1, checksum: 1, padding: 'x' }, padding: 'x' });
  expect(JSON.stringify(match)).not.toContain('padding');
  expect(() => read(null)).toThrow(/a report is wrong at its top: .*expected object, received null/);
});
