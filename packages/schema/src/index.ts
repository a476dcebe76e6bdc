export { BitReader, bitsFor, BitWriter, joinPackings, type Packing } from './bits.ts';
export { checkFunction, checkKeys, isRecord } from './checks.ts';
export { command, component, event, task, timer } from './declarations.ts';
export { Detail, type Reach, type Tier } from './detail.ts';
export { DefinitionError, FieldError, MalformedError, shown } from './errors.ts';
export type { DeepPartial, DeepReadonly, Lanes } from './fields/field.ts';
export type { NumberField } from './fields/number.ts';
export type { Axes, StructField, Vec3 } from './fields/struct.ts';
export { loadWide, storeWide, type EntityId } from './fields/wide.ts';
export {
  digest,
  GameLayout,
  type CommandLayout,
  type EventLayout,
  type Named,
  type TaskLayout,
} from './game-layout.ts';
export { defineGame, isGame, layoutOf } from './game.ts';
export type { ComponentsWith, Game, GameOptions, Input, KindName, NameIn, Payload, Result, SpecOf } from './game.ts';
export type { Interest, TierSettings } from './interest.ts';
export { KindLayout, type ComponentLayout } from './kind-layout.ts';
export { readOnlyRow, type Row } from './live-view.ts';
export { withoutHidden, type MessageLayout } from './message-layout.ts';
export { q, type Quaternion } from './q.ts';
