import type { Command, Component, Effect, GameEvent, Task, Timer, Transfer } from './declarations.ts';
import type { Reach } from './detail.ts';
import type { Fields, Values } from './fields/field.ts';

type Components = Readonly<Record<string, Component>>;
export type Kinds = Readonly<Record<string, Components>> & { readonly player: Components };
export type Table<Item> = Readonly<Record<string, Item>>;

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
