// The rules of matchmaking: how much each criterion counts, and how its limit widens while a room waits.

/** How one criterion counts. `half`, `limit`, `widen` and `cap` are in the criterion's own unit. */
export interface Rule {
  readonly weight: number;
  /** The value that earns half of the weight. */
  readonly half: number;
  /** The most that a new room allows. */
  readonly limit: number;
  /** The least that a new room allows, for a criterion that runs from 0 to 1. */
  readonly minimum: number;
  /** How far the limit rises, or the minimum falls, in each second that a room waits. */
  readonly widen: number;
  /** Where widening stops. */
  readonly cap: number;
}

/** The rules of one mode in one region, by criterion. */
export type RuleSet = ReadonlyMap<string, Rule>;

/** By region in lower case and then by mode, with every layer applied. */
export type Rules = ReadonlyMap<string, ReadonlyMap<string, RuleSet>>;

/** The key of the regions, or modes, that have no section. */
export const OTHERS = '';

const DIFFERENCE: Rule = { weight: 1, half: 1, limit: Infinity, minimum: 0, widen: 0, cap: Infinity };
const FIT: Rule = { ...DIFFERENCE, cap: 0 };

/** Nothing is capped, so that a game with few players matches them all in the end. */
export const BUILT_IN_RULES: RuleSet = new Map([
  ['rating', { ...DIFFERENCE, weight: 4, half: 100, limit: 200, widen: 20 }],
  ['disconnect-rate', { ...DIFFERENCE, half: 0.1 }],
  ['distance', { ...DIFFERENCE, weight: 3, half: 1000, limit: 3000, widen: 300 }],
  ['rtt', { ...DIFFERENCE, weight: 3, half: 50, limit: 100, widen: 10 }],
  ['country', FIT],
  ['waiting', { ...DIFFERENCE, weight: 2, half: 30 }],
]);

export const DEFAULT_RULES: Rules = new Map([[OTHERS, new Map([[OTHERS, BUILT_IN_RULES]])]]);

export function ruleSetOf(rules: Rules, mode: string, region = OTHERS): RuleSet {
  const modes = rules.get(region.toLowerCase()) ?? rules.get(OTHERS);
  return modes?.get(mode) ?? modes?.get(OTHERS) ?? BUILT_IN_RULES;
}

export function ruleOf(set: RuleSet, criterion: string): Rule {
  return set.get(criterion) ?? FIT;
}

/** A cap never tightens a limit, which it could when the two come from different layers. */
export function limitAfter(rule: Rule, seconds: number): number {
  return Math.max(rule.limit, Math.min(rule.cap, rule.limit + rule.widen * seconds));
}

export function minimumAfter(rule: Rule, seconds: number): number {
  return Math.min(rule.minimum, Math.max(rule.cap, rule.minimum - rule.widen * seconds));
}
