import {
  checkFunction,
  checkKeys,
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
import type { DisconnectReason } from '@fraynet/transport';
import type { Entity, Player, World } from './world-api.ts';

export type TaskOutcome<Value> =
  { readonly ok: true; readonly value: Value } | { readonly ok: false; readonly error: string };

/** A section is required exactly when the game declares something in it. */
type Section<Name extends string, Handlers> = keyof Handlers extends never
  ? Readonly<Partial<Record<Name, Handlers>>>
  : Readonly<Record<Name, Handlers>>;

interface Hooks<G extends Game> {
  /** Runs once, when a new world begins. */
  readonly onStart?: (world: World<G>) => void;
  /** The player's entity exists, with default values. If this throws, the player is disconnected. */
  readonly onJoin?: (world: World<G>, player: Player<G>) => void;
  /** The player's entity is despawned when this returns. */
  readonly onLeave?: (world: World<G>, player: Player<G>, reason: DisconnectReason) => void;
  /** Run in order, each tick, after commands, steps and timers. */
  readonly systems?: readonly ((world: World<G>) => void)[];
  /**
   * Whether an entity is hidden: true from all but its own player, or a list of the groups (0 to 30) that still see
   * it. It is asked again when the entity changes, so it must depend on the entity alone.
   */
  readonly hide?: (entity: Entity<G>) => boolean | readonly number[];
  /** The groups that a player is in, such as a team or those who see through stealth. Asked as `hide` is. */
  readonly groups?: (player: Player<G>) => readonly number[];
  /** Up to 16 entities that the player gets in the near tier wherever they are, unless hidden. Asked at each send. */
  readonly promote?: (world: World<G>, player: Player<G>) => readonly (EntityId | null)[];
}

export type ServerOptions<G extends Game> = Hooks<G> &
  Section<
    'commands',
    {
      readonly [Name in NameIn<G, 'commands'>]: (
        world: World<G>,
        player: Player<G>,
        data: Payload<G, 'commands', Name>,
      ) => Result<G, 'commands', Name>;
    }
  > &
  Section<
    'timers',
    {
      readonly [Name in NameIn<G, 'timers'>]: (
        world: World<G>,
        entity: Entity<G>,
        data: Payload<G, 'timers', Name>,
      ) => void;
    }
  > &
  Section<
    'tasks',
    {
      readonly [Name in NameIn<G, 'tasks'>]: {
        /** Runs outside the simulation, and must not touch the world. */
        readonly run: (data: Payload<G, 'tasks', Name>) => Promise<Result<G, 'tasks', Name>>;
        /** Runs once, in a later tick. `entity` is undefined if it has gone meanwhile. */
        readonly done: (
          world: World<G>,
          entity: Entity<G> | undefined,
          outcome: TaskOutcome<Result<G, 'tasks', Name>>,
          data: Payload<G, 'tasks', Name>,
        ) => void;
      };
    }
  >;

/** A game's handlers as the zone calls them, with the game's own types erased. */
export interface Handlers {
  readonly onStart?: (world: object) => unknown;
  readonly onJoin?: (world: object, player: object) => unknown;
  readonly onLeave?: (world: object, player: object, reason: string) => unknown;
  readonly systems?: readonly ((world: object) => unknown)[];
  readonly hide?: (entity: object) => unknown;
  readonly groups?: (player: object) => unknown;
  readonly promote?: (world: object, player: object) => unknown;
  readonly commands: Readonly<Record<string, (world: object, player: object, data: unknown) => unknown>>;
  readonly timers: Readonly<Record<string, (world: object, entity: object, data: unknown) => unknown>>;
  readonly tasks: Readonly<
    Record<
      string,
      {
        readonly run: (data: unknown) => Promise<unknown>;
        readonly done: (
          world: object,
          entity: object | undefined,
          outcome: TaskOutcome<unknown>,
          data: unknown,
        ) => unknown;
      }
    >
  >;
}

const HANDLERS = Symbol('handlers');
const HOOKS = ['onStart', 'onJoin', 'onLeave', 'hide', 'groups', 'promote'] as const;

export interface ServerDefinition<G extends Game = Game> {
  readonly game: G;
  readonly [HANDLERS]: Handlers;
}

/** Defines the part of a game that only its servers run. A game's server module exports the result as its default. */
export function defineServer<G extends Game>(game: G, options: ServerOptions<NoInfer<G>>): ServerDefinition<G> {
  if (!isGame(game))
    throw new DefinitionError(`defineServer takes what defineGame() returned first, not ${shown(game)}`);
  checkKeys('defineServer', options, [...HOOKS, 'systems', 'commands', 'timers', 'tasks']);
  const { commands = {}, timers = {}, tasks = {}, ...hooks } = options as Partial<Handlers>;
  const handlers: Handlers = { ...hooks, commands, timers, tasks };
  for (const hook of HOOKS) if (handlers[hook] !== undefined) checkFunction(hook, handlers[hook]);
  const systems: unknown = handlers.systems ?? [];
  if (!Array.isArray(systems))
    throw new DefinitionError(`systems must be an array of functions, not ${shown(systems)}`);
  systems.forEach((system, index) => checkFunction(`systems[${index}]`, system));

  const layout = layoutOf(game);
  for (const section of ['commands', 'timers'] as const) {
    checkKeys(section, handlers[section], layout[section].names);
    for (const name of layout[section].names) checkFunction(`${section}.${name}`, givenIn(handlers[section], name));
  }
  checkKeys('tasks', handlers.tasks, layout.tasks.names);
  for (const name of layout.tasks.names) {
    checkKeys(`tasks.${name}`, givenIn(tasks, name), ['run', 'done']);
    checkFunction(`tasks.${name}.run`, handlers.tasks[name].run);
    checkFunction(`tasks.${name}.done`, handlers.tasks[name].done);
  }
  return { game, [HANDLERS]: handlers };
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
