import type { Command, Component, Effect, GameEvent, Task, Timer, Transfer } from './declarations.ts';
import type { Reach } from './detail.ts';
import type { DeepReadonly, Field, Fields, None, Values } from './fields/field.ts';
import { GameLayout } from './game-layout.ts';
import type { InterestOptions } from './interest.ts';
import type { RegionOptions } from './region-grid.ts';
import type { GameMap, SceneOf, SteppedPlayer } from './scene.ts';

type Components = Readonly<Record<string, Component>>;
type Kinds = Readonly<Record<string, Components>> & { readonly player: Components };
type Table<Item> = Readonly<Record<string, Item>>;

/** The declarations that a game's types are inferred from. */
export interface GameSpec {
  readonly entities: Kinds;
  readonly input: Fields;
  readonly commands: Table<Command>;
  readonly events: Table<GameEvent>;
  readonly timers: Table<Timer>;
  readonly tasks: Table<Task>;
  readonly effects: Table<Effect>;
  readonly transfers: Table<Transfer>;
  /** The names of the predicted kinds. */
  readonly predicted: string;
}

/** The values of those of `C` whose reach is one of `R`. */
export type ComponentsWith<C extends Components, R extends Reach> = {
  readonly [Name in keyof C as C[Name]['upTo'] extends R ? Name : never]: Values<C[Name]['fields']>;
};

export interface GameOptions<S extends GameSpec> {
  /** Simulation steps a second, from 10 to 120. Default 30. */
  readonly tickHz?: number;
  /** Datagrams a second, each way. It must divide `tickHz`, which is the default. */
  readonly sendHz?: number;
  readonly interest?: InterestOptions;
  /** Default: the whole map is one region, so one zone simulates it. */
  readonly regions?: RegionOptions;
  /** It stops the world's rays, and a client must have the same. */
  readonly map?: GameMap;
  /** Each kind's components. Each client controls one entity of the kind `player`. */
  readonly entities: S['entities'];
  /** The kinds that clients run ahead with `step` and `simulate` while they are near, and do not interpolate. */
  readonly predict?: readonly S['predicted'][];
  /** What a player's controls say in one tick. */
  readonly input: S['input'];
  readonly commands?: S['commands'];
  readonly events?: S['events'];
  readonly timers?: S['timers'];
  readonly tasks?: S['tasks'];
  readonly effects?: S['effects'];
  readonly transfers?: S['transfers'];
  /**
   * Applies one tick's input to a player, on the server and again on that player's client to predict it.
   * It must depend on its arguments alone. `dt` is in seconds.
   */
  readonly step: (
    player: SteppedPlayer<S>,
    input: DeepReadonly<Values<S['input']>>,
    dt: number,
    scene: SceneOf<S>,
  ) => void;
  /** Moves the predicted kinds, after each tick's steps, on both sides. It too must depend on its arguments alone. */
  readonly simulate?: (scene: SceneOf<S>, dt: number) => void;
}

const LAYOUT = Symbol('layout');
declare const SPEC: unique symbol;

export interface Game<S extends GameSpec = GameSpec> {
  readonly tickHz: number;
  readonly sendHz: number;
  readonly [LAYOUT]: GameLayout;
  /** Carries the types, and is absent at run time. */
  readonly [SPEC]?: S;
}

/** Defines what a game's server and clients share. */
export function defineGame<
  Entities extends Kinds,
  Input extends Fields,
  Commands extends Table<Command> = None,
  Events extends Table<GameEvent> = None,
  Timers extends Table<Timer> = None,
  Tasks extends Table<Task> = None,
  Effects extends Table<Effect> = None,
  Transfers extends Table<Transfer> = None,
  Predicted extends keyof Entities & string = never,
>(
  options: GameOptions<{
    entities: Entities;
    input: Input;
    commands: Commands;
    events: Events;
    timers: Timers;
    tasks: Tasks;
    effects: Effects;
    transfers: Transfers;
    predicted: Predicted;
  }>,
): Game<{
  entities: Entities;
  input: Input;
  commands: Commands;
  events: Events;
  timers: Timers;
  tasks: Tasks;
  effects: Effects;
  transfers: Transfers;
  predicted: Predicted;
}> {
  const layout = new GameLayout(options as unknown as GameOptions<GameSpec>);
  return { tickHz: layout.tickHz, sendHz: layout.sendHz, [LAYOUT]: layout };
}

export function isGame(value: unknown): value is Game {
  return typeof value === 'object' && value !== null && LAYOUT in value;
}

export function layoutOf(game: Game): GameLayout {
  if (!isGame(game)) throw new TypeError('the game must be what defineGame() returned');
  return game[LAYOUT];
}

export type SpecOf<G extends Game> = G extends Game<infer S> ? S : never;
export type KindName<G extends Game> = keyof SpecOf<G>['entities'] & string;
export type Scene<G extends Game> = SceneOf<SpecOf<G>>;
export type Input<G extends Game> = DeepReadonly<Values<SpecOf<G>['input']>>;

type Section = 'commands' | 'events' | 'timers' | 'tasks' | 'effects' | 'transfers';
export type NameIn<G extends Game, S extends Section> = keyof SpecOf<G>[S] & string;

/** The data of a command, event, timer, task, effect or transfer. */
export type Payload<G extends Game, S extends Section, Name extends NameIn<G, S>> = SpecOf<G>[S][Name] extends {
  readonly fields: infer F extends Fields;
}
  ? DeepReadonly<Values<F>>
  : never;

/** What a command or task answers with. */
export type Result<
  G extends Game,
  S extends 'commands' | 'tasks',
  Name extends NameIn<G, S>,
> = SpecOf<G>[S][Name] extends {
  readonly returns: Field<infer Value> | undefined;
}
  ? Value
  : never;
