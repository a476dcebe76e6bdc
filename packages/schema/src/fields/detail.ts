// How much of an entity, and how precisely, is sent at each distance.
import { checkInteger, checkKeys } from '../checks.ts';

export type Tier = 'near' | 'mid' | 'far';

/** How far from its entity a component is sent. `owner`: to its own player alone. `server`: nowhere. */
export type Reach = Tier | 'owner' | 'server';

/** How much of an entity a record holds, and how precisely. Messages are written as for the owner: exactly. */
export const Detail = { owner: 0, near: 1, mid: 2, far: 3 } as const;
export type Detail = (typeof Detail)[keyof typeof Detail];

export const DETAILS = [Detail.owner, Detail.near, Detail.mid, Detail.far] as const;
export const TIERS = ['near', 'mid', 'far'] as const;

/** Coarser settings for a field by tier. Each holds from its tier outward. */
export type ByTier<Options> = Readonly<Partial<Record<Tier, Options>>>;

/** A setting for each detail, where a tier with none of its own takes that of the tier inside it. */
export function settingByDetail<Options>(
  tiers: ByTier<Options>,
  exact: number,
  setting: (tier: Tier, options: Options) => number,
): number[] {
  const settings = [exact];
  for (const tier of TIERS) {
    const options = tiers[tier];
    settings.push(options === undefined ? settings[settings.length - 1] : setting(tier, options));
  }
  return settings;
}

export interface BitsOptions extends ByTier<{ readonly bits: number }> {
  /** An angle has 2^bits steps in a turn, and a quaternion has this many bits for each of three parts. @defaultValue 10 */
  readonly bits?: number;
}

export function bitsByDetail(what: string, options: BitsOptions, leastBits: number): number[] {
  checkKeys(what, options, ['bits', ...TIERS]);
  const exact = checkInteger(`${what}: bits`, options.bits ?? 10, leastBits, 24);
  return settingByDetail(options, exact, (tier, coarser) => {
    checkKeys(`${what}: ${tier}`, coarser, ['bits']);
    return checkInteger(`${what}: ${tier}.bits`, coarser.bits, leastBits, exact);
  });
}
