// Every feature that `npm run bench:features` times, and the row that each gets in its table.
import { fixed } from '../harness/figures.ts';
import { verdict } from '../harness/script.ts';
import type { Feature } from './feature.ts';
import { LIVE_FEATURES } from './live-features.ts';
import { PHYSICS_FEATURES } from './physics-features.ts';
import { PLAYER_FEATURES } from './player-features.ts';
import { WORLD_FEATURES } from './world-features.ts';

export const FEATURES: Record<string, Feature> = {
  ...WORLD_FEATURES,
  ...PHYSICS_FEATURES,
  ...PLAYER_FEATURES,
  ...LIVE_FEATURES,
};

/** A unit may cost somewhat more at ten times the size, since less of the data then fits the CPU's caches. */
const MAX_GROWTH = 2;
/** One miss of those caches is allowed on top, since that alone is several times the cost of the cheapest calls. */
const CACHE_MISS_US = 0.1;

export function rowOf(name: string, usual: number, tenfold: number): Record<string, string> {
  const { size, unit } = FEATURES[name];
  const shown = (cost: number): string => fixed(cost, cost < 1 ? 3 : cost < 100 ? 1 : 0);
  const isLinear = usual > 0 && tenfold <= MAX_GROWTH * usual + CACHE_MISS_US;
  return {
    feature: name,
    'usual size': size.join(' '),
    cost: shown(usual),
    'at ten times': shown(tenfold),
    in: unit,
    growth: fixed(tenfold / usual, 2),
    limit: verdict(!isLinear && 'it grows faster than its work'),
  };
}
