export type { Choice, OpenRoom, Refusal } from './choice.ts';
export { parseRules, type KnownNames } from './parse-rules.ts';
export { Pools } from './pools.ts';
export { readProfile } from './read-profile.ts';
export { RulesError } from './rules-document.ts';
export { DEFAULT_RULES, type Rules } from './rules.ts';
