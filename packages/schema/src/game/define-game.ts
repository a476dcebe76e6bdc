import type { DeepReadonly, Field, Fields, None, Values } from '../fields/field.ts';
import { GameLayout } from '../layout/game-layout.ts';
import type { Command, Effect, GameEvent, GameSpec, Kinds, Table, Task, Timer, Transfer } from './declarations.ts';
import type { GameOptions, SceneOf } from './game-options.ts';

const LAYOUT = Symbol('layout');
declare const SPEC: unique symbol;

export interface Game<S extends GameSpec = GameSpec> {
  readonly tickHz: number;
  readonly sendHz: number;
  readonly [LAYOUT]: GameLayout;
  /** Carries the types, and is absent at run time. */
  readonly [SPEC]?: S;
}

/**
 * Defines what a game's server and clients share.
 * @example
 * export const game = defineGame({
 *   entities: { player: { body: component({ position: q.vec3({ step: 0.01 }) }, { upTo: 'far' }) } },
 *   input: { move: q.direction2() },
 *   step: ({ body }, { move }, dt) => void (body.position.x += 5 * move.x * dt),
 * });
 */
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

/** The same game, with other functions in place of its `step` and `simulate`. */
export function withSharedCode<G extends Game>(game: G, code: Pick<GameLayout, 'step' | 'simulate'>): G {
  return { ...game, [LAYOUT]: Object.assign(Object.create(layoutOf(game)) as GameLayout, code) };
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
> = SpecOf<G>[S][Name] extends { readonly returns: Field<infer Value> | undefined } ? Value : never;
