export * from './batch-format.ts';
export * from './game-schema.ts';
export * from './input-history.ts';
export { TIER_REACH } from './low-bits.ts';
export * from './session-messages.ts';
export * from './view-claim.ts';
