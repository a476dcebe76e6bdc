export {
  BitReader,
  bitsFor,
  bitsOfPacking,
  BitWriter,
  joinPackings,
  packedWord,
  type Packing,
  type Unpacking,
} from './bits.ts';
export * from './checks.ts';
export * from './errors.ts';
export { Detail, type Reach, type Tier } from './fields/detail.ts';
export {
  Field,
  type DeepPartial,
  type DeepReadonly,
  type Fields,
  type Lanes,
  type Misfit,
  type None,
  type OnMisfit,
  type Overflow,
  type Values,
} from './fields/field.ts';
export * from './fields/json.ts';
export type { NumberField } from './fields/number.ts';
export * from './fields/q.ts';
export * from './fields/shapes.ts';
export { StructField, type Vec3 } from './fields/struct.ts';
export { loadWide, storeWide, type EntityId } from './fields/wide.ts';
export { command, component, effect, event, task, timer, transfer, type ComponentsWith } from './game/declarations.ts';
export * from './game/define-game.ts';
export { GROUND, type GameMap, type GameOptions, type GroundAt } from './game/game-options.ts';
export type { Interest, TierSettings } from './game/interest.ts';
export { distanceOutside, HANDOFF_MARGIN_M, type Bounds } from './game/region-grid.ts';
export * from './layout/game-layout.ts';
export { KindLayout, MAX_GROUP, type ComponentLayout } from './layout/kind-layout.ts';
export { readOnlyRow, type Row } from './layout/live-view.ts';
export * from './layout/message-layout.ts';
export * from './random.ts';
