/*
 * An entity with its timers as JSON, by name. That is how a player is saved, and how any entity passes from one schema
 * to another. A region holds the same in two parts: lanes, for all that its schema has a place for, and a text that it
 * carries along unread, for the rest. A saved player differs only in its timers, which count seconds in place of ticks.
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

/** The longest that a timer can be set for: about thirty years. */
export const MAX_DELAY_SECONDS = 1e9;
const MAX_DEPTH = 512;

/** Data that a build with later migrations has written stays marked, so that none of those runs on it again. */
export interface Marked {
  /** The last migration that has converted it, if a rollback has since given it an earlier migration's names. */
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
interface FittedTimer<Type = Named> {
  readonly id: number;
  readonly dueTick: number;
  readonly timer: Type;
  readonly lanes: Int32Array;
}

export interface FittedEntity<Type = Named> {
  readonly lanes: Int32Array;
  readonly timers: readonly FittedTimer<Type>[];
  /** A `Carried` as JSON, or '' if there is nothing to carry. */
  readonly carried: string;
}

interface CarriedPart extends Marked {
  readonly fields?: UnknownFields;
}

interface Carried extends CarriedPart {
  /** The timers whose names the schema lacks. They wait for a schema that has them. */
  readonly timers?: readonly PlainTimer[];
  /** What its other timers carry, by their ids. */
  readonly ofTimers?: Readonly<Partial<Record<number, CarriedPart>>>;
}

/** A kind or a timer, by what its lanes mean. */
interface NamedField {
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
export function plainEntityOf(kind: NamedField, migration: number, fitted: FittedEntity<NamedField>): PlainEntity {
  const carried = fitted.carried === '' ? {} : readCarried(fitted.carried);
  const timers = fitted.timers.map(({ id, dueTick, timer, lanes }): PlainTimer => {
    const { fields, converted } = carried.ofTimers?.[id] ?? {};
    const data = withUnknownFields(jsonOfLanes(timer.field, lanes), fields);
    return { id, name: timer.name, dueTick, data, converted };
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

/** A timer stands still while its player is away. */
export interface SavedTimer extends Marked {
  /** A game may hold this, to cancel the timer by. Without one, the timer gets a new id. */
  readonly id?: number;
  readonly name: string;
  /** How long it has left. */
  readonly seconds: number;
  readonly data: unknown;
}

export interface SavedPlayer extends Marked {
  /** The last of the game's migrations that it has had. */
  readonly migration: number;
  /** By name, as `toJson` gives them; or null if the player has never been in the world. */
  readonly components: unknown;
  readonly timers: readonly SavedTimer[];
}

export const NEVER_SAVED: SavedPlayer = { migration: 0, converted: undefined, components: null, timers: [] };

/** A moment of a region. */
interface Clock {
  readonly tick: number;
  readonly tickHz: number;
}

/** Picks the saved player out of a whole record. */
export function savedPartOf({ components, timers, migration, converted }: SavedPlayer): SavedPlayer {
  return { components, timers, migration, converted };
}

export function savedPlayerOf(plain: PlainEntity, { tick, tickHz }: Clock): SavedPlayer {
  const { migration, converted, components } = plain;
  const secondsUntil = (dueTick: number): number => Math.min(MAX_DELAY_SECONDS, Math.max(0, dueTick - tick) / tickHz);
  const timers = plain.timers.map(({ dueTick, ...timer }) => Object.assign(timer, { seconds: secondsUntil(dueTick) }));
  return { migration, converted, components, timers };
}

/** `idOf` is given each timer's saved id, and returns the one that it is to have. */
export function plainPlayerOf(saved: SavedPlayer, clock: Clock, idOf: (id: number | undefined) => number): PlainEntity {
  const { migration, converted, components } = saved;
  const tickAfter = (seconds: number): number => clock.tick + Math.max(1, Math.round(seconds * clock.tickHz));
  const timers = saved.timers.map(({ id, seconds, ...timer }) => ({
    ...timer,
    id: idOf(id),
    dueTick: tickAfter(seconds),
  }));
  return { kind: 'player', migration, converted, components: components ?? {}, timers };
}

/** For a save that is copied to another account. The first account's timers keep the ids. */
export function withoutIds(timers: readonly SavedTimer[]): SavedTimer[] {
  return timers.map((timer) => ({ ...timer, id: undefined }));
}

export function isMigrationNumber(value: unknown): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= 0 && value < 2 ** 32;
}

/** An object that is not nested so deeply as to overflow the stack of the code that walks it. */
export function isFields(value: unknown): value is Readonly<Record<string, unknown>> {
  const isShallow = (json: unknown, depth: number): boolean =>
    typeof json !== 'object' ||
    json === null ||
    (depth < MAX_DEPTH && Object.values(json).every((part) => isShallow(part, depth + 1)));
  return isRecord(value) && isShallow(value, 0);
}

export function isSavedTimers(value: unknown): value is SavedTimer[] {
  return Array.isArray(value) && value.every(isSavedTimer);
}

function isSavedTimer(timer: unknown): boolean {
  if (!isRecord(timer)) return false;
  const { id = 1, name, seconds, data, converted = 0 } = timer;
  const hasId = typeof id === 'number' && Number.isSafeInteger(id) && id > 0;
  const hasTime = typeof seconds === 'number' && seconds >= 0 && seconds <= MAX_DELAY_SECONDS;
  return hasId && hasTime && typeof name === 'string' && isFields(data) && isMigrationNumber(converted);
}
