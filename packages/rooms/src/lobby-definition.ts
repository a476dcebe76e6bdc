// What a game declares of its lobby, and the checked layout that both the lobby and its clients work from.
import {
  checkChoice,
  checkInteger,
  checkKeys,
  checkName,
  checkNumber,
  checkRecord,
  DefinitionError,
  digest,
  Field,
  isRecord,
  q,
  shown,
  type Fields,
  type None,
} from '@fraynet/schema';
import { JsonField } from './json.ts';
import { MAX_CHAT_LENGTH, MAX_PARTY_SIZE, MAX_ROOM_SIZE, MAX_SEATS } from './limits.ts';
import { isRollback, rollbackLayoutOf, type Rollback } from './rollback/definition.ts';

const MAX_VALUES_PER_GROUP = 32;
const MAX_DECLARED_NAME_LENGTH = 32;

/** With `unreliable` any write may be lost, with `reliable` the last arrives, and with `event` all arrive in order. */
export type Delivery = 'unreliable' | 'reliable' | 'event';
/** Who may write: the host alone, any member, or the one member who holds it. */
export type Access = 'host' | 'any' | 'atomic';

export interface Shared<Value = unknown, A extends Access = Access> {
  readonly declares: 'shared';
  readonly field: Field<Value>;
  readonly delivery: Delivery;
  readonly access: A;
}

type SharedOptions<A extends Access> =
  | { readonly delivery?: 'unreliable' | 'reliable'; readonly access?: A }
  | { readonly delivery: 'event'; readonly access?: Exclude<A, 'any'> };

/**
 * Declares a value that every member of a party or room sees.
 * @param options `delivery` defaults to `'reliable'`, and `access` to `'host'`.
 * @example const torch = shared(q.uint({ max: 7 }), { access: 'atomic' });
 */
export function shared<Value, A extends Access = 'host'>(
  field: Field<Value>,
  options: SharedOptions<A> = {},
): Shared<Value, NoInfer<A>> {
  if (!(field instanceof Field))
    throw new DefinitionError(`shared takes a field such as q.bool(), not ${shown(field)}`);
  checkKeys('shared', options, ['delivery', 'access']);
  const delivery = checkChoice('shared: delivery', options.delivery ?? 'reliable', ['unreliable', 'reliable', 'event']);
  const access = checkChoice<Access>('shared: access', options.access ?? 'host', ['host', 'any', 'atomic']);
  if (delivery === 'event' && access === 'any')
    throw new DefinitionError(
      'shared: the delivery "event" cannot go with the access "any", as events have one writer at a time; use "host" or "atomic"',
    );
  return { declares: 'shared', field, delivery, access: access as A };
}

export type SharedValues = Readonly<Record<string, Shared>>;

/** A kind of room, which has its own matchmaking pool. */
export interface Mode {
  /** The host can start with `min` players, and a room holds `max`: at most 64, or from 2 to 8 with `rollback`. */
  readonly players: { readonly min: number; readonly max: number };
  /** What the host decides before the start. */
  readonly settings?: Fields;
  readonly values?: SharedValues;
  /** The game that the members play among themselves once the host has started it. */
  readonly rollback?: Rollback;
  /** Whether matchmaking fills the free slots of a room that has started. @defaultValue false */
  readonly backfill?: boolean;
}

export interface LobbySpec {
  readonly partyValues: SharedValues;
  readonly modes: Readonly<Record<string, Mode>>;
}

export interface LobbyOptions<S extends LobbySpec = LobbySpec> {
  readonly party?: {
    /** From 2 to 8. @defaultValue 4 */
    readonly size?: number;
    readonly values?: S['partyValues'];
  };
  readonly modes?: S['modes'];
  readonly chat?: {
    /** The most characters in a line, up to 500. @defaultValue 200 */
    readonly maxLength?: number;
    /** How many lines one player may say in a second; five may come at once. @defaultValue 1 */
    readonly perSecond?: number;
  };
}

const LAYOUT = Symbol('lobby layout');
declare const SPEC: unique symbol;

export interface LobbyDefinition<S extends LobbySpec = LobbySpec> {
  readonly [LAYOUT]: LobbyLayout;
  /** Carries the types, and is absent at run time. */
  readonly [SPEC]?: S;
}

export type LobbySpecOf<L extends LobbyDefinition> = L extends LobbyDefinition<infer S> ? S : never;

/**
 * Defines a game's parties, rooms and chat, for its lobby and its clients.
 * @example
 * export const hall = defineLobby({ party: { size: 4 }, modes: { raid: { players: { min: 2, max: 8 } } } });
 */
export function defineLobby<PartyValues extends SharedValues = None, Modes extends LobbySpec['modes'] = None>(
  options: LobbyOptions<{ partyValues: PartyValues; modes: Modes }>,
): LobbyDefinition<{ partyValues: NoInfer<PartyValues>; modes: NoInfer<Modes> }> {
  return { [LAYOUT]: new LobbyLayout(options) };
}

export function lobbyLayoutOf(definition: LobbyDefinition): LobbyLayout {
  if (LAYOUT in Object(definition)) return definition[LAYOUT];
  throw new TypeError('the lobby must be what defineLobby() returned');
}

export interface ValueLayout {
  readonly json: JsonField;
  readonly delivery: Delivery;
  readonly access: Access;
}

export interface GroupLayout {
  readonly slots: number;
  readonly values: ReadonlyMap<string, ValueLayout>;
}

export interface ModeLayout extends GroupLayout {
  readonly minPlayers: number;
  readonly settings: JsonField;
  readonly rollback: Rollback | undefined;
  readonly backfill: boolean;
}

/** A lobby's definition, checked. */
export class LobbyLayout {
  readonly party: GroupLayout;
  readonly modes: ReadonlyMap<string, ModeLayout>;
  readonly chat: { readonly maxLength: number; readonly perSecond: number };
  /** A lobby serves a client only if their hashes are equal. */
  readonly hash: string;

  constructor(options: LobbyOptions) {
    checkKeys('defineLobby', options, ['party', 'modes', 'chat']);
    const { party = {}, modes = {}, chat = {} } = options;
    checkKeys('party', party, ['size', 'values']);
    checkKeys('chat', chat, ['maxLength', 'perSecond']);
    const slots = checkInteger('party.size', party.size ?? 4, 2, MAX_PARTY_SIZE);
    this.party = { slots, values: valuesOf('party.values', party.values) };
    this.modes = namedItems('modes', modes, modeOf);
    this.chat = {
      maxLength: checkInteger('chat.maxLength', chat.maxLength ?? 200, 1, MAX_CHAT_LENGTH),
      perSecond: checkNumber('chat.perSecond', chat.perSecond ?? 1, 0.01, 10),
    };
    const describeMode = ([name, mode]: [string, ModeLayout]): unknown => [
      name,
      describeValues(mode),
      mode.settings.field.describe(),
      mode.rollback && rollbackLayoutOf(mode.rollback).hash,
    ];
    this.hash = digest([describeValues(this.party), [...this.modes].map(describeMode)]);
  }
}

function describeValues({ values }: GroupLayout): unknown {
  return [...values].map(([name, { json, delivery, access }]) => [name, json.field.describe(), delivery, access]);
}

function namedItems<Given, Item>(
  what: string,
  table: Readonly<Record<string, Given>>,
  make: (what: string, given: Given) => Item,
): Map<string, Item> {
  checkRecord(what, table);
  const entries = Object.entries(table).map(([name, given]): [string, Item] => {
    checkName(what, name);
    if (name.length > MAX_DECLARED_NAME_LENGTH)
      throw new DefinitionError(`${what}: the name ${shown(name)} is over ${MAX_DECLARED_NAME_LENGTH} characters`);
    return [name, make(`${what}.${name}`, given)];
  });
  return new Map(entries);
}

function valuesOf(what: string, table: SharedValues = {}): Map<string, ValueLayout> {
  const values = namedItems(what, table, (path, given) => {
    const declared: unknown = given;
    if (!isRecord(declared) || declared.declares !== 'shared')
      throw new DefinitionError(`${path} must be what shared() returned, not ${shown(given)}`);
    return { json: new JsonField(path, given.field), delivery: given.delivery, access: given.access };
  });
  if (values.size > MAX_VALUES_PER_GROUP)
    throw new DefinitionError(`${what} has ${values.size}, and the most is ${MAX_VALUES_PER_GROUP}`);
  return values;
}

function modeOf(what: string, mode: Mode): ModeLayout {
  checkKeys(what, mode, ['players', 'settings', 'values', 'rollback', 'backfill']);
  checkKeys(`${what}.players`, mode.players, ['min', 'max']);
  const { players, rollback } = mode;
  if (rollback !== undefined && !isRollback(rollback))
    throw new DefinitionError(`${what}.rollback must be what defineRollback() returned, not ${shown(rollback)}`);
  const slots = checkInteger(
    `${what}.players.max`,
    players.max,
    rollback ? 2 : 1,
    rollback ? MAX_SEATS : MAX_ROOM_SIZE,
  );
  return {
    slots,
    minPlayers: checkInteger(`${what}.players.min`, players.min, rollback ? 2 : 1, slots),
    settings: settingsOf(`${what}.settings`, mode.settings),
    values: valuesOf(`${what}.values`, mode.values),
    rollback,
    backfill: checkChoice(`${what}.backfill`, mode.backfill ?? false, [true, false]),
  };
}

function settingsOf(what: string, fields: Fields = {}): JsonField {
  try {
    return new JsonField(what, q.struct(fields));
  } catch (cause) {
    throw cause instanceof DefinitionError ? new DefinitionError(`${what}: ${cause.message}`) : cause;
  }
}
