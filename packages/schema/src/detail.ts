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
