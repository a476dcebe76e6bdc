// `defineServer`: the handlers and settings that a game gives its zones, and the checks on them.
import {
  checkFunction,
  checkInteger,
  checkKeys,
  checkNumber,
  DefinitionError,
  isGame,
  isRecord,
  layoutOf,
  shown,
  type EntityId,
  type Game,
  type NameIn,
  type Payload,
  type Result,
} from '@fraynet/schema';
import { POLICY_NAMES, THRESHOLDS, type DisconnectReason, type Policy } from '@fraynet/transport';
import { stepsOf, type Migrations } from './migrations.ts';
import type { Durable, Entity, Player, World } from './world-api.ts';

const HANDLERS = Symbol('handlers');
const HOOKS = ['onStart', 'onJoin', 'onLeave', 'canAct', 'hide', 'weight', 'groups', 'promote'] as const;
const SECTIONS = ['commands', 'timers', 'tasks', 'effects', 'transfers'] as const;

export type TaskOutcome<Value> =
  { readonly ok: true; readonly value: Value } | { readonly ok: false; readonly error: string };

/**
 * Where saved players are kept. A record is JSON text. A call that rejects is made again later.
 * @example defineServer(game, { saves: { store: { load: readRow, save: writeRowIfUnchanged } } })
 */
export interface SaveStore {
  load(account: string): Promise<{ readonly record: string; readonly revision: number } | undefined>;
  /**
   * Writes only if the account's record is at `revision`, or with no revision only if it has none. Resolves to the new
   * revision, which is a higher whole number above 0; or to undefined if it did not write.
   */
  save(account: string, record: string, revision: number | undefined): Promise<number | undefined>;
  /** Every account that has a record. Only `fraynet migrate` needs this. */
  accounts?(): AsyncIterable<string> | Iterable<string>;
}

/** The type of `migrations`, for a game that keeps them in a file of their own. */
export type GameMigrations<G extends Game> = Migrations<World<G>>;

interface SaveOptions {
  /** How often a player in the world is saved. @defaultValue 60 */
  readonly everySeconds?: number;
  /** A studio's own database. @defaultValue the cluster's store */
  readonly store?: SaveStore;
}

/** A section is required exactly when the game declares something in it. */
type Section<Name extends string, Handlers> = keyof Handlers extends never
  ? Readonly<Partial<Record<Name, Handlers>>>
  : Readonly<Record<Name, Handlers>>;

interface Hooks<G extends Game> {
  readonly saves?: SaveOptions;
  /**
   * What patches do to stored data, numbered from 1. Each runs once for each player or entity, as that loads. One that
   * is a function runs once for the world, in the first region, after `onStart` if the world is new.
   * @example migrations: { 1: rename('entities.player.bag.gems', 'jewels'), 2: (world) => void world.spawn('dragon') }
   */
  readonly migrations?: GameMigrations<G>;
  /** Thresholds for lag, idling, health and congestion. A live setting of the same name beats each. */
  readonly policy?: Partial<Policy>;
  /** Runs once, in the first region, when a new world begins. What it spawns moves to the region where it stands. */
  readonly onStart?: (world: World<G>) => void;
  /**
   * The player's entity exists, as it was saved or else with default values. Its saved timers go on, but for those of a
   * name that this sets too. If this throws, the player is disconnected.
   */
  readonly onJoin?: (world: World<G>, player: Player<G>) => void;
  /** The player's entity is saved and despawned when this returns. */
  readonly onLeave?: (world: World<G>, player: Player<G>, reason: DisconnectReason) => void;
  /** Run in order, in each region, each tick, after commands, steps and timers. */
  readonly systems?: readonly ((world: World<G>) => void)[];
  /**
   * Whether an entity is hidden: true from all but its own player, or a list of the groups (0 to 30) that still see
   * it. It is asked again when the entity changes, so it must depend on the entity alone. In a game that has this hook,
   * clients also read null for a reference to an entity that has gone, or is too far away for the sender to know.
   */
  readonly hide?: (entity: Entity<G>) => boolean | readonly number[];
  /**
   * How much an entity matters in a crowd, from 1/8 to 8. It competes for the places of the near and mid tiers as if its
   * distance were divided by this, within the tiers' radii. Asked as `hide` is.
   * @defaultValue 1 @example weight: (entity) => (entity.kind === 'boss' ? 4 : 1)
   */
  readonly weight?: (entity: Entity<G>) => number;
  /** False while a player is dead or the like. `world.seenBy` then finds nothing, whatever that player had seen. */
  readonly canAct?: (entity: Player<G>['entity']) => boolean;
  /** The groups that a player is in, such as a team or those who see through stealth. Asked as `hide` is. */
  readonly groups?: (player: Player<G>) => readonly number[];
  /** Up to 16 entities that the player gets in the near tier wherever they are, unless hidden. Asked at each send. */
  readonly promote?: (world: World<G>, player: Player<G>) => readonly (EntityId | null)[];
}

type Command<G extends Game, Data, Reply> = (world: World<G>, player: Player<G>, data: Data) => Reply | Durable<Reply>;

/** The handlers of the timers or of the effects. */
type EntityHandlers<G extends Game, In extends 'timers' | 'effects'> = {
  readonly [Name in NameIn<G, In>]: (world: World<G>, entity: Entity<G>, data: Payload<G, In, Name>) => void;
};

interface TaskHandlers<G extends Game, Data, Value> {
  /** Runs outside the simulation, and must not touch the world. */
  readonly run: (data: Data) => Promise<Value>;
  /**
   * Runs exactly once, in a later tick; if it throws, it is undone and tried again. `entity` is undefined if it has
   * been despawned. A player who has logged out is given as it was saved, and is saved again.
   */
  readonly done: (world: World<G>, entity: Entity<G> | undefined, outcome: TaskOutcome<Value>, data: Data) => void;
}

interface TransferHandlers<G extends Game, Data> {
  /** Runs at most once, for the recipient. It returns whether it has accepted. */
  readonly receive: (world: World<G>, player: Player<G>, data: Data) => boolean;
  /** Runs exactly once, for the sender: at the next login, if need be. */
  readonly done: (world: World<G>, player: Player<G>, accepted: boolean, data: Data) => void;
}

type Commands<G extends Game> = {
  readonly [Name in NameIn<G, 'commands'>]: Command<G, Payload<G, 'commands', Name>, Result<G, 'commands', Name>>;
};
type Tasks<G extends Game> = {
  readonly [Name in NameIn<G, 'tasks'>]: TaskHandlers<G, Payload<G, 'tasks', Name>, Result<G, 'tasks', Name>>;
};
type Transfers<G extends Game> = {
  readonly [Name in NameIn<G, 'transfers'>]: TransferHandlers<G, Payload<G, 'transfers', Name>>;
};

/** What `defineServer` takes: hooks, settings, and a handler for each thing that the game declares. */
export type ServerOptions<G extends Game> = Hooks<G> &
  Section<'commands', Commands<G>> &
  Section<'timers', EntityHandlers<G, 'timers'>> &
  Section<'tasks', Tasks<G>> &
  Section<'effects', EntityHandlers<G, 'effects'>> &
  Section<'transfers', Transfers<G>>;

type Handler = (...args: unknown[]) => unknown;
type ByName<Value> = Readonly<Record<string, Value>>;

/** A game's handlers as the zone calls them, with the game's own types erased. */
export interface Handlers extends Readonly<Partial<Record<(typeof HOOKS)[number], Handler>>> {
  readonly saves?: SaveOptions;
  readonly migrations?: Migrations<object>;
  readonly policy?: Partial<Policy>;
  readonly systems?: readonly Handler[];
  readonly commands: ByName<Handler>;
  readonly timers: ByName<Handler>;
  readonly tasks: ByName<{ readonly run: (data: unknown) => Promise<unknown>; readonly done: Handler }>;
  readonly effects: ByName<Handler>;
  readonly transfers: ByName<{ readonly receive: Handler; readonly done: Handler }>;
}

export interface ServerDefinition<G extends Game = Game> {
  readonly game: G;
  readonly [HANDLERS]: Handlers;
}

/**
 * Defines the part of a game that only its servers run. A game's server module exports the result as its default.
 * @example
 * export default defineServer(game, {
 *   onStart: (world) => void world.spawn('dragon'),
 *   commands: { heal: (world, { entity }) => void (entity.health.hp = 100) },
 * });
 */
export function defineServer<G extends Game>(game: G, options: ServerOptions<NoInfer<G>>): ServerDefinition<G> {
  if (!isGame(game))
    throw new DefinitionError(`defineServer takes what defineGame() returned first, not ${shown(game)}`);
  checkKeys('defineServer', options, [...HOOKS, 'saves', 'migrations', 'policy', 'systems', ...SECTIONS]);
  const given = options as Partial<Handlers>;
  const { commands = {}, timers = {}, tasks = {}, effects = {}, transfers = {} } = given;
  const handlers: Handlers = { ...given, commands, timers, tasks, effects, transfers };
  for (const hook of HOOKS) if (handlers[hook] !== undefined) checkFunction(hook, handlers[hook]);
  const systems: unknown = handlers.systems ?? [];
  if (!Array.isArray(systems))
    throw new DefinitionError(`systems must be an array of functions, not ${shown(systems)}`);
  systems.forEach((system, index) => checkFunction(`systems[${index}]`, system));

  const layout = layoutOf(game);
  for (const section of ['commands', 'timers', 'effects'] as const) {
    checkKeys(section, handlers[section], layout[section].names);
    for (const name of layout[section].names) checkFunction(`${section}.${name}`, givenIn(handlers[section], name));
  }
  checkPairs('tasks', tasks, layout.tasks.names, ['run', 'done']);
  checkPairs('transfers', transfers, layout.transfers.names, ['receive', 'done']);
  checkSaves(handlers.saves ?? {});
  stepsOf(handlers.migrations);
  checkPolicy(handlers.policy ?? {});
  return { game, [HANDLERS]: handlers };
}

/** Checks a section that has two functions for each name. */
function checkPairs(what: string, section: Readonly<Record<string, object>>, names: string[], pair: string[]): void {
  checkKeys(what, section, names);
  for (const name of names) {
    checkKeys(`${what}.${name}`, givenIn(section, name), pair);
    for (const key of pair) checkFunction(`${what}.${name}.${key}`, Reflect.get(section[name], key));
  }
}

function checkSaves(saves: SaveOptions): void {
  checkKeys('saves', saves, ['everySeconds', 'store']);
  if (saves.everySeconds !== undefined) checkNumber('saves.everySeconds', saves.everySeconds, 1, 86_400);
  if (saves.store === undefined) return;
  for (const key of ['load', 'save'])
    checkFunction(`saves.store.${key}`, Reflect.get(Object(saves.store) as object, key));
}

function checkPolicy(policy: Partial<Policy>): void {
  checkKeys('policy', policy, POLICY_NAMES);
  for (const name of POLICY_NAMES)
    if (policy[name] !== undefined)
      checkInteger(`policy.${name}`, policy[name], THRESHOLDS[name].min, THRESHOLDS[name].max);
}

/** Every object inherits functions such as `toString`, which must not pass for the handler of that name. */
function givenIn(section: Readonly<Record<string, unknown>>, name: string): unknown {
  return name in Object.prototype && !Object.hasOwn(section, name) ? undefined : section[name];
}

export function isServerDefinition(value: unknown): value is ServerDefinition {
  return isRecord(value) && HANDLERS in value;
}

export function handlersOf(server: ServerDefinition): Handlers {
  return server[HANDLERS];
}
