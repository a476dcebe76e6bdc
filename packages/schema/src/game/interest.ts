import { checkInteger, checkKeys, checkNumber } from '../checks.ts';
import { TIERS, type Tier } from '../fields/detail.ts';

export interface TierOptions {
  readonly radiusM?: number;
  /** Updates a second, at most the send rate. They come less often when the budget of bytes is used up. */
  readonly hz?: number;
  /** The most entities in the tier; the rest fall to the next. */
  readonly count?: number;
}

/** What each player is sent. @example interest: { near: { radiusM: 30 }, far: { radiusM: 400, hz: 1 } } */
export interface InterestOptions {
  /** @defaultValue 50 m, on every send, for 32 entities */
  readonly near?: TierOptions;
  /** @defaultValue 150 m, at 10 Hz, for 128 entities */
  readonly mid?: TierOptions;
  /** Nothing beyond it is sent. @defaultValue 250 m, at 2 Hz */
  readonly far?: Omit<TierOptions, 'count'>;
  /** How wide a player sees, centred on where it faces. 360 turns off culling behind. @defaultValue 180 */
  readonly viewDegrees?: number;
  /** Within this distance a player sees all around. @defaultValue 50 */
  readonly allAroundM?: number;
}

export interface TierSettings {
  readonly radiusM: number;
  /** The number of sends from one update to the next. */
  readonly everySends: number;
  readonly count: number;
}

export interface Interest {
  readonly near: TierSettings;
  readonly mid: TierSettings;
  readonly far: TierSettings;
  readonly viewDegrees: number;
  readonly allAroundM: number;
}

const MAX_RADIUS_M = 10_000;
const MAX_COUNT = 4096;

export function resolveInterest(options: InterestOptions, sendHz: number): Interest {
  checkKeys('interest', options, [...TIERS, 'viewDegrees', 'allAroundM']);
  const tier = (name: Tier, defaults: Required<TierOptions>, minRadiusM: number): TierSettings => {
    const given: TierOptions = options[name] ?? {};
    checkKeys(`interest.${name}`, given, name === 'far' ? ['radiusM', 'hz'] : ['radiusM', 'hz', 'count']);
    const radiusM = given.radiusM ?? Math.max(defaults.radiusM, minRadiusM);
    const hz = checkNumber(`interest.${name}.hz`, given.hz ?? defaults.hz, 0.1, 120);
    return {
      radiusM: checkNumber(`interest.${name}.radiusM`, radiusM, minRadiusM, MAX_RADIUS_M),
      everySends: Math.max(1, Math.round(sendHz / hz)),
      count:
        given.count === undefined ? defaults.count : checkInteger(`interest.${name}.count`, given.count, 0, MAX_COUNT),
    };
  };
  // A default radius gives way to the radii that the game has set around it.
  const farM = checkNumber('interest.far.radiusM', options.far?.radiusM ?? MAX_RADIUS_M, 1, MAX_RADIUS_M);
  const midM = Math.min(checkNumber('interest.mid.radiusM', options.mid?.radiusM ?? 150, 1, MAX_RADIUS_M), farM);
  const near = tier('near', { radiusM: Math.min(50, midM), hz: sendHz, count: 32 }, 1);
  const mid = tier('mid', { radiusM: midM, hz: 10, count: 128 }, near.radiusM);
  const far = tier('far', { radiusM: 250, hz: 2, count: Infinity }, mid.radiusM);
  return {
    near,
    mid,
    far,
    viewDegrees: checkNumber('interest.viewDegrees', options.viewDegrees ?? 180, 1, 360),
    allAroundM: checkNumber('interest.allAroundM', options.allAroundM ?? 50, 0, MAX_RADIUS_M),
  };
}
