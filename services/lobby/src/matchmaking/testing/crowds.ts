import type { Criterion, Profile } from '@fraynet/rooms';
import { Random } from '@fraynet/schema';
import { parseRules } from '../parse-rules.ts';
import { Pools } from '../pools.ts';
import type { OpenRoom } from '../room-tree.ts';

const SLOTS = 4;

export const roles: Criterion = (joining, seated) =>
  new Set([...joining, ...seated].map((profile) => profile.traits?.role)).size / (joining.length + seated.length);

export function anyone(random: Random): Profile {
  const below = (limit: number): number => Math.floor(random.next() * limit);
  return {
    rating: random.next() * 3000,
    disconnectRate: random.next() * 0.3,
    country: (360 + below(200)).toString(36).toUpperCase(),
    coordinates: { latitude: random.next() * 140 - 70, longitude: random.next() * 360 - 180 },
    traits: { role: below(4) },
  };
}

function withRtts(random: Random): Profile {
  const place = random.next() * 12;
  const sites = Array.from({ length: 12 }, (_, site) => [`s${site}`, 10 + 25 * Math.abs(site - place)]);
  return { ...anyone(random), rttMs: Object.fromEntries(sites) };
}

export interface Crowd {
  readonly rules: string;
  readonly profile: (random: Random) => Profile;
  /** Each ticket's size is drawn from these. */
  readonly partySizes?: readonly number[];
  readonly criteria?: Record<string, Criterion>;
}

const NO_LIMITS = 'rating: { limit: none }\ndistance: { limit: none }';

export const CROWDS: Record<string, Crowd> = {
  'no profiles': { rules: '', profile: () => ({}) },
  'equal ratings, and rooms that keep a free slot': {
    rules: '',
    profile: () => ({ rating: 1 }),
    partySizes: [1, 3, 3, 3],
  },
  'widely spread ratings': { rules: '', profile: (random) => ({ rating: random.next() * 1e8 }) },
  'the whole world': { rules: '', profile: anyone },
  'the whole world in parties': { rules: '', profile: anyone, partySizes: [1, 1, 2, 3] },
  'a tight rating': { rules: 'rating: { limit: 0.01, widen: 0 }', profile: anyone },
  'a tight distance': { rules: 'distance: { limit: 20, widen: 0 }', profile: anyone },
  'everything tight': {
    rules: 'rating: { limit: 20, widen: 0 }\ndistance: { limit: 500, widen: 0 }\ncountry: { minimum: 1 }',
    profile: anyone,
    partySizes: [1, 1, 2, 3],
  },
  'round trips': { rules: 'rating: { limit: 1, widen: 0 }\nrtt: { limit: 40, widen: 0 }', profile: withRtts },
};

export const UNPRUNABLE_CROWDS: Record<string, Crowd> = {
  'no limits, and rooms that keep a free slot': { rules: NO_LIMITS, profile: anyone, partySizes: [1, 3, 3, 3] },
  'a criterion that refuses all': {
    rules: 'never: { minimum: 1 }',
    profile: () => ({}),
    criteria: { never: () => 0 },
  },
};

/** Places players one ticket after another, as a lobby does, over 5 s of virtual time. */
export function place(crowd: Crowd, players: number): Record<'examined' | 'mostExamined' | 'inexact' | 'open', number> {
  const { partySizes = [1], criteria = {} } = crowd;
  const random = new Random(1);
  const rules = parseRules(crowd.rules, { modes: [], criteria: Object.keys(criteria) });
  const pools = new Pools(criteria, () => undefined);
  const rooms = new Map<string, OpenRoom>();
  let examined = 0;
  let mostExamined = 0;
  let inexact = 0;
  for (let placed = 0; placed < players;) {
    const nowMs = Math.floor((5000 * placed) / players);
    const length = partySizes[Math.floor(random.next() * partySizes.length)];
    const party = Array.from({ length }, () => crowd.profile(random));
    const choice = pools.choose({ mode: 'duel', profiles: party }, rules, nowMs);
    const id = choice.room ?? `room ${placed}`;
    const { openedMs = nowMs, profiles = [] } = rooms.get(id) ?? {};
    const freeSlots = SLOTS - profiles.length - length;
    const room = { id, mode: 'duel', openedMs, freeSlots, profiles: [...profiles, ...party] };
    pools.set(room);
    if (freeSlots > 0) rooms.set(id, room);
    else rooms.delete(id);
    examined += choice.examined;
    mostExamined = Math.max(mostExamined, choice.examined);
    inexact += Number(!choice.isExact);
    placed += length;
  }
  return { examined, mostExamined, inexact, open: rooms.size };
}
