export type { Choice, OpenRoom, Refusal } from './room-tree.ts';
export { parseRules, RulesError, type KnownNames } from './parse-rules.ts';
export { Pools } from './pools.ts';
export { readProfile } from './read-profile.ts';
export { DEFAULT_RULES, type Rules } from './rules.ts';
