/*
 * An entity with its timers as JSON, by name. That is how a player is saved, and how any entity passes from one schema
 * to another. A region holds the same in two parts: lanes, for all that its schema has a place for, and a text that it
 * carries along unread, for the rest.
 */
import {
  isRecord,
  jsonOfLanes,
  lanesOfJson,
  MalformedError,
  unknownFieldsOf,
  withUnknownFields,
  type Field,
  type GameLayout,
  type KindLayout,
  type Named,
  type OnMisfit,
  type UnknownFields,
} from '@fraynet/schema';

/** Data that a build with later migrations has written stays marked, so that none of those runs on it again. */
export interface Marked {
  /** The last migration that has converted it, if that is later than the one whose names it has. */
  readonly converted?: number;
}

export interface PlainTimer extends Marked {
  readonly id: number;
  readonly name: string;
  readonly dueTick: number;
  readonly data: unknown;
}

export interface PlainEntity extends Marked {
  readonly kind: string;
  /** The last migration that it and its timers have had. */
  readonly migration: number;
  readonly components: unknown;
  readonly timers: readonly PlainTimer[];
}

/** A timer as a region holds it. */
export interface FittedTimer<Sort = Named> {
  readonly id: number;
  readonly dueTick: number;
  readonly timer: Sort;
  readonly lanes: Int32Array;
}

export interface FittedEntity<Sort = Named> {
  readonly lanes: Int32Array;
  readonly timers: readonly FittedTimer<Sort>[];
  /** A `Carried` as JSON, or '' if there is nothing to carry. */
  readonly carried: string;
}

interface CarriedPart extends Marked {
  readonly fields?: UnknownFields;
}

interface Carried extends CarriedPart {
  /** Those whose names the schema lacks. They wait for one that has them. */
  readonly timers?: readonly PlainTimer[];
  /** By the id of a timer that it has. */
  readonly ofTimers?: Readonly<Partial<Record<number, CarriedPart>>>;
}

/** A kind or a timer, by what its lanes mean. */
interface Sort {
  readonly name: string;
  readonly field: Field;
}

/** Splits an entity that has had the game's migrations. See `Field.fit` for `onMisfit`. */
export function fitEntity(layout: GameLayout, kind: KindLayout, plain: PlainEntity, onMisfit: OnMisfit): FittedEntity {
  const lanes = lanesOfJson(kind.struct, plain.components, `entities.${kind.name}`, onMisfit);
  const timers: FittedTimer[] = [];
  const undeclared: PlainTimer[] = [];
  const ofTimers: Record<number, CarriedPart> = {};
  for (const given of plain.timers) {
    const { id, name, dueTick, data, converted } = given;
    const timer = layout.timers.find(name);
    if (!timer?.payload.field) {
      onMisfit({ path: `timers.${name}`, value: data, problem: undefined });
      undeclared.push(given);
      continue;
    }
    timers.push({ id, dueTick, timer, lanes: lanesOfJson(timer.payload.field, data, `timers.${name}`, onMisfit) });
    const fields = unknownFieldsOf(timer.payload.field, data);
    if (fields ?? converted) ofTimers[id] = { fields, converted };
  }
  const carried: Carried = {
    fields: unknownFieldsOf(kind.struct, plain.components),
    converted: plain.converted,
    timers: undeclared.length > 0 ? undeclared : undefined,
    ofTimers: Object.keys(ofTimers).length > 0 ? ofTimers : undefined,
  };
  return { lanes, timers, carried: Object.values(carried).some(Boolean) ? JSON.stringify(carried) : '' };
}

/** Joins the two parts again. Throws `MalformedError`. */
export function plainEntityOf(kind: Sort, migration: number, fitted: FittedEntity<Sort>): PlainEntity {
  const carried = fitted.carried === '' ? {} : readCarried(fitted.carried);
  const timers = fitted.timers.map(({ id, dueTick, timer, lanes }): PlainTimer => {
    const { fields, converted } = carried.ofTimers?.[id] ?? {};
    return {
      id,
      name: timer.name,
      dueTick,
      data: withUnknownFields(jsonOfLanes(timer.field, lanes), fields),
      converted,
    };
  });
  const components = withUnknownFields(jsonOfLanes(kind.field, fitted.lanes), carried.fields);
  const { converted } = carried;
  return { kind: kind.name, migration, converted, components, timers: [...timers, ...(carried.timers ?? [])] };
}

/** Undefined if it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function readCarried(text: string): Carried {
  const carried = parseJson(text);
  if (isRecord(carried)) return carried;
  throw new MalformedError('what an entity carries cannot be read');
}
