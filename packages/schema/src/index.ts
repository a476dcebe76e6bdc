export { BitReader, bitsFor, BitWriter, joinPackings, type Packing, type Unpacking } from './bits.ts';
export {
  checkChoice,
  checkFits,
  checkFunction,
  checkInteger,
  checkKeys,
  checkName,
  checkNumber,
  checkRecord,
  isBlank,
  isRecord,
} from './checks.ts';
export { command, component, effect, event, task, timer, transfer } from './declarations.ts';
export { Detail, type Reach, type Tier } from './detail.ts';
export { DefinitionError, FieldError, MalformedError, shown } from './errors.ts';
export { fieldSchema, memberSchemas, type FieldSchema, type MemberSchema } from './field-schema.ts';
export { Field } from './fields/field.ts';
export type {
  DeepPartial,
  DeepReadonly,
  Fields,
  Lanes,
  Misfit,
  None,
  OnMisfit,
  Overflow,
  Values,
} from './fields/field.ts';
export type { NumberField } from './fields/number.ts';
export { StructField, type Axes, type Vec3 } from './fields/struct.ts';
export { loadWide, storeWide, type EntityId } from './fields/wide.ts';
export {
  digest,
  GameLayout,
  type CommandLayout,
  type EffectLayout,
  type EventLayout,
  type Named,
  type TaskLayout,
} from './game-layout.ts';
export { defineGame, isGame, layoutOf, withSharedCode } from './game.ts';
export type { Game, Input, KindName, NameIn, Payload, Result, Scene, SpecOf } from './game.ts';
export type { GameOptions } from './game-options.ts';
export type { ComponentsWith } from './game-spec.ts';
export type { Interest, TierSettings } from './interest.ts';
export { KindLayout, type ComponentLayout } from './kind-layout.ts';
export { readOnlyRow, type Row } from './live-view.ts';
export { MAX_GROUP } from './group-lane.ts';
export { MessageLayout, withoutHidden } from './message-layout.ts';
export { q, type Quaternion } from './q.ts';
export { Random } from './random.ts';
export { distanceOutside, HANDOFF_MARGIN_M, type Bounds } from './region-grid.ts';
export type { GameMap } from './scene.ts';
export {
  EACH_ITEM,
  fieldAt,
  fieldOfShape,
  fromJson,
  jsonOfLanes,
  lanesOfJson,
  narrowingOf,
  partsOf,
  shapeOf,
  toJson,
} from './stored-shape.ts';
export { unknownFieldsOf, withUnknownFields, type UnknownFields } from './unknown-fields.ts';
