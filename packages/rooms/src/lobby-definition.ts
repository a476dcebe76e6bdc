import {
  checkChoice,
  checkInteger,
  checkKeys,
  checkName,
  checkNumber,
  checkRecord,
  DefinitionError,
  digest,
  isRecord,
  q,
  shown,
  type Fields,
  type None,
} from '@fraynet/schema';
import { isRollback, MAX_SEATS, rollbackHash, type Rollback } from './rollback/index.ts';
import { JsonField, type Access, type Delivery, type Shared } from './shared-value.ts';

export type SharedValues = Readonly<Record<string, Shared>>;

/** A kind of room, which has its own matchmaking pool. */
export interface Mode {
  /** The host can start with `min`, and a room seats `max`: at most 64, or from 2 to 8 with `rollback`. */
  readonly players: { readonly min: number; readonly max: number };
  /** What the host decides before the start. */
  readonly settings?: Fields;
  readonly values?: SharedValues;
  /** The game that the members play among themselves once the host has started it. */
  readonly rollback?: Rollback;
  /** Whether matchmaking fills the free seats of a room that has started. Default false. */
  readonly backfill?: boolean;
}

export interface LobbySpec {
  readonly partyValues: SharedValues;
  readonly modes: Readonly<Record<string, Mode>>;
}

export interface LobbyOptions<S extends LobbySpec = LobbySpec> {
  readonly party?: {
    /** From 2 to 8. Default 4. */
    readonly size?: number;
    readonly values?: S['partyValues'];
  };
  readonly modes?: S['modes'];
  readonly chat?: {
    /** In characters, at most 500. Default 200. */
    readonly maxLength?: number;
    /** How many lines one player may say; five may come at once. Default 1. */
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

/** Defines a game's parties, rooms and chat, for its lobby and its clients. */
export function defineLobby<PartyValues extends SharedValues = None, Modes extends LobbySpec['modes'] = None>(
  options: LobbyOptions<{ partyValues: PartyValues; modes: Modes }>,
): LobbyDefinition<{ partyValues: NoInfer<PartyValues>; modes: NoInfer<Modes> }> {
  return { [LAYOUT]: new LobbyLayout(options) };
}

export function lobbyLayoutOf(definition: LobbyDefinition): LobbyLayout {
  if (LAYOUT in Object(definition)) return definition[LAYOUT];
  throw new TypeError('the lobby must be what defineLobby() returned');
}

export const MAX_PARTY = 8;
export const MAX_ROOM = 64;
export const MAX_CHAT_LENGTH = 500;
const MAX_VALUES = 32;
const MAX_NAME_LENGTH = 32;

export interface ValueLayout {
  readonly json: JsonField;
  readonly delivery: Delivery;
  readonly access: Access;
}

export interface GroupLayout {
  readonly seats: number;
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
  /** A client is served only if it has the same. */
  readonly hash: string;

  constructor(options: LobbyOptions) {
    checkKeys('defineLobby', options, ['party', 'modes', 'chat']);
    const { party = {}, modes = {}, chat = {} } = options;
    checkKeys('party', party, ['size', 'values']);
    checkKeys('chat', chat, ['maxLength', 'perSecond']);
    const seats = checkInteger('party.size', party.size ?? 4, 2, MAX_PARTY);
    this.party = { seats, values: valuesOf('party.values', party.values) };
    this.modes = catalog('modes', modes, modeOf);
    this.chat = {
      maxLength: checkInteger('chat.maxLength', chat.maxLength ?? 200, 1, MAX_CHAT_LENGTH),
      perSecond: checkNumber('chat.perSecond', chat.perSecond ?? 1, 0.01, 10),
    };
    const describeMode = ([name, mode]: [string, ModeLayout]): unknown => [
      name,
      describeValues(mode),
      mode.settings.field.describe(),
      mode.rollback && rollbackHash(mode.rollback),
    ];
    this.hash = digest([describeValues(this.party), [...this.modes].map(describeMode)]);
  }
}

function describeValues({ values }: GroupLayout): unknown {
  return [...values].map(([name, { json, delivery, access }]) => [name, json.field.describe(), delivery, access]);
}

function catalog<Given, Item>(
  what: string,
  table: Readonly<Record<string, Given>>,
  make: (what: string, given: Given) => Item,
): Map<string, Item> {
  checkRecord(what, table);
  const entries = Object.entries(table).map(([name, given]): [string, Item] => {
    checkName(what, name);
    if (name.length > MAX_NAME_LENGTH)
      throw new DefinitionError(`${what}: the name ${shown(name)} is over ${MAX_NAME_LENGTH} characters`);
    return [name, make(`${what}.${name}`, given)];
  });
  return new Map(entries);
}

function valuesOf(what: string, table: SharedValues = {}): Map<string, ValueLayout> {
  const values = catalog(what, table, (path, given) => {
    const declared: unknown = given;
    if (!isRecord(declared) || declared.declares !== 'shared')
      throw new DefinitionError(`${path} must be what shared() returned, not ${shown(given)}`);
    return { json: new JsonField(path, given.field), delivery: given.delivery, access: given.access };
  });
  if (values.size > MAX_VALUES) throw new DefinitionError(`${what} has ${values.size}, and the most is ${MAX_VALUES}`);
  return values;
}

function modeOf(what: string, mode: Mode): ModeLayout {
  checkKeys(what, mode, ['players', 'settings', 'values', 'rollback', 'backfill']);
  checkKeys(`${what}.players`, mode.players, ['min', 'max']);
  const { players, rollback } = mode;
  if (rollback !== undefined && !isRollback(rollback))
    throw new DefinitionError(`${what}.rollback must be what defineRollback() returned, not ${shown(rollback)}`);
  const seats = checkInteger(`${what}.players.max`, players.max, rollback ? 2 : 1, rollback ? MAX_SEATS : MAX_ROOM);
  return {
    seats,
    minPlayers: checkInteger(`${what}.players.min`, players.min, rollback ? 2 : 1, seats),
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
