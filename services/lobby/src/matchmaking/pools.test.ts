import type { Criterion, Profile } from '@fraynet/rooms';
import { Random } from '@fraynet/schema';
import { expect, test, vi } from 'vitest';
import { parseRules } from './parse-rules.ts';
import { Pools } from './pools.ts';
import type { OpenRoom } from './room-tree.ts';
import { DEFAULT_RULES, ruleSetOf } from './rules.ts';
import type { Choice } from './search.ts';
import { totalOf } from './testing/brute-force.ts';
import { anyone, roles } from './testing/crowds.ts';

const room = (id: string, profile: Profile, more?: Partial<OpenRoom>): OpenRoom => ({
  id,
  mode: 'duel',
  freeSlots: 3,
  openedMs: 0,
  profiles: [profile],
  ...more,
});

function lobby(text: string, rooms: OpenRoom[], criteria: Record<string, Criterion> = {}) {
  const onError = vi.fn();
  const pools = new Pools(criteria, onError);
  const rules = parseRules(text, { modes: ['duel'], criteria: Object.keys(criteria) });
  for (const open of rooms) pools.set(open);
  const choose = (profile: Profile, nowMs = 0, olderThan?: OpenRoom): Choice =>
    pools.choose({ mode: 'duel', profiles: [profile] }, rules, nowMs, { olderThan });
  return { pools, choose, onError };
}

test('a choice is explained criterion by criterion, in plain JSON', () => {
  const seated = { rating: 1600, country: 'DE', rttMs: { fra: 20, ams: 50, nyc: 90 } };
  const { choose } = lobby('', [room('a', seated)], { mood: () => 0.25 });
  const choice = choose({ rating: 1500, country: 'DE', rttMs: { fra: 70, ams: 30 } }, 30_000);
  expect(choice).toMatchObject({ room: 'a', total: 5.75, refused: null, isExact: true });
  expect(choice.criteria).toEqual([
    { name: 'rating', value: 100, limit: 800, weight: 4, score: 2 },
    { name: 'disconnect-rate', value: null, limit: null, weight: 1, score: 0 },
    { name: 'distance', value: null, limit: 12_000, weight: 3, score: 0 },
    { name: 'rtt', value: 50, limit: 400, weight: 3, score: 1.5 },
    { name: 'country', value: 1, limit: null, weight: 1, score: 1 },
    { name: 'waiting', value: 30, limit: null, weight: 2, score: 1 },
    { name: 'mood', value: 0.25, limit: null, weight: 1, score: 0.25 },
  ]);
  expect(JSON.parse(JSON.stringify(choice))).toEqual(choice);
});

test('a limit widens with waiting up to its cap, and the nearest refusal is named', () => {
  const rooms = [1300, 2000, 2500].map((rating) => room(String(rating), { rating }));
  const { choose } = lobby('rating: { limit: 100, widen: 10, cap: 400 }', rooms);
  expect(choose({ rating: 1000 }, 19_000).refused).toEqual({
    room: '1300',
    criterion: 'rating',
    value: 300,
    limit: 290,
  });
  expect(choose({ rating: 1000 }, 20_000).room).toBe('1300');
  expect(choose({ rating: 899 }, 1e9)).toMatchObject({ room: null, refused: { limit: 400 } });
});

test('distance crosses the date line', () => {
  const { choose } = lobby('', [room('a', { coordinates: { latitude: 0, longitude: 179.5 } })]);
  expect(choose({ coordinates: { latitude: 0, longitude: -179.5 } }).criteria[2].value).toBeCloseTo(111.2, 1);
});

test('ties go to the older room and then the lower id, and rooms merge only in that direction', () => {
  const [a, b, c] = [room('a', {}, { openedMs: 1 }), room('b', {}), room('c', {})];
  const { choose, pools } = lobby('waiting: 0', [c, a, b]);
  expect([undefined, a, b, c].map((own) => choose({}, 5, own).room)).toEqual(['b', 'b', null, 'b']);
  pools.clear();
  expect(choose({}).room).toBeNull();
});

test.each<[string, () => unknown]>([
  ['throws', () => JSON.parse('{')],
  ['returns NaN', () => NaN],
  ['returns text', () => '1'],
  ['rejects', () => Promise.reject(new Error('late'))],
])("a game's criterion that %s is reported and scores 0", (_, broken) => {
  const { choose, onError } = lobby('', [room('a', {})], { broken: broken as Criterion });
  expect(choose({})).toMatchObject({ room: 'a', total: 0 });
  expect(onError.mock.calls).toEqual([['broken', expect.any(Error)]]);
});

test("a game's criterion has a minimum that falls with waiting, and may not take a built-in name", () => {
  const { choose } = lobby('mood: { minimum: 1, widen: 0.125 }', [room('a', {})], { mood: () => 0.5 });
  expect(choose({}, 2000).refused).toEqual({ room: 'a', criterion: 'mood', value: 0.5, limit: 0.75 });
  expect(choose({}, 4000).room).toBe('a');
  expect(() => new Pools({ disconnectRate: () => 1 }, vi.fn())).toThrow('"disconnectRate"; rename');
});

const RULES = [
  DEFAULT_RULES,
  ...[
    'rating: { limit: none }\ndistance: { limit: none }\nrtt: { limit: none }\nwaiting: 0\nroles: 0',
    'rating: { limit: 30, widen: 3, cap: 100 }\ncountry: { minimum: 1, widen: 0.03 }\nroles: { minimum: 0.7 }',
    'disconnect-rate: { limit: 0.02 }\nregions: { eu: { distance: { limit: 900, widen: 0 }, rtt: { cap: 120 } } }',
  ].map((text) => parseRules(text, { modes: [], criteria: ['roles'] })),
];

test.each([1, 2, 3, 4, 5, 6, 7, 8])('the index agrees with a scan of every room, from seed %i', (seed) => {
  const random = new Random(seed);
  const below = (limit: number): number => Math.floor(random.next() * limit);
  const absentShare = [0, 0.05, 0.5, 0.9][seed % 4];
  const profile = (): Profile => {
    const rttMs = Object.fromEntries(Array.from({ length: 8 }, () => [`s${below(seed * 3)}`, below(200)]));
    const full = { ...anyone(random), country: `A${below(5)}`, region: 'EU', ...(seed % 3 > 0 && { rttMs }) };
    return Object.fromEntries(Object.entries(full).filter(() => random.next() >= absentShare));
  };
  const side = () => ({ mode: below(8) ? 'duel' : 'raid', profiles: Array.from({ length: 1 + below(3) }, profile) });
  const pools = new Pools({ roles }, vi.fn());
  const rooms = new Map<string, OpenRoom>();
  const isBefore = (a: OpenRoom, b: OpenRoom): boolean => (a.openedMs - b.openedMs || (a.id < b.id ? -1 : 1)) < 0;
  let exact = 0;
  let joined = 0;
  for (let step = 0; step < 1000; step++) {
    const open = { ...side(), id: `r${below(400)}`, freeSlots: below(4), openedMs: below(45) * 1000 };
    rooms.set(open.id, open);
    pools.set(open);
    const gone = `r${below(1000)}`;
    rooms.delete(gone);
    pools.delete(gone);

    const rules = RULES[Math.floor(step / 50) % RULES.length];
    const olderThan = below(4) === 0 ? open : undefined;
    const ticket = olderThan ?? side();
    const set = ruleSetOf(rules, ticket.mode, ticket.profiles[0].region);
    const scan = (other: OpenRoom): number | undefined => totalOf(ticket, other, set, 40_000, { roles });
    const fitting = [...rooms.values()]
      .filter((other) => !olderThan || isBefore(other, olderThan))
      .flatMap((other) => [scan(other)].flatMap((total) => (total === undefined ? [] : { ...other, total })))
      .sort((a, b) => (Math.abs(a.total - b.total) > 1e-9 ? b.total - a.total : isBefore(a, b) ? -1 : 1));
    const choice = pools.choose(ticket, rules, 40_000, { olderThan });
    if (choice.isExact) expect(choice.room).toBe(fitting.at(0)?.id ?? null);
    if (choice.room) expect(choice.total).toBeCloseTo(fitting.find(({ id }) => id === choice.room)!.total, 8);
    if (choice.refused) expect(scan(rooms.get(choice.refused.room)!)).toBeUndefined();
    exact += Number(choice.isExact);
    joined += Number(choice.room !== null);
  }
  expect(exact).toBeGreaterThan(950);
  expect(joined).toBeGreaterThan(400);
});
