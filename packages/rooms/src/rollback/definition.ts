import type { DeepReadonly, event, Fields, None, Values } from '@fraynet/schema';
import { RollbackLayout } from './rollback-layout.ts';

type Events = Readonly<Record<string, ReturnType<typeof event<Fields>>>>;
type Mutable<T> = T extends Uint8Array ? T : { -readonly [Key in keyof T]: Mutable<T[Key]> };

/** The declarations that a rollback game's types are inferred from. */
export interface RollbackSpec {
  readonly state: Fields;
  readonly input: Fields;
  readonly events: Events;
  readonly settings: object;
}

export interface RollbackSetup<Settings extends object = object> {
  readonly settings: Settings;
  /** From 0 up to 1, and the same on every peer. */
  readonly random: () => number;
}

export interface StepContext<E extends Events = Events> {
  /** The first is 1. */
  readonly tick: number;
  /** In seconds. */
  readonly dt: number;
  /** From 0 up to 1. It is rolled back with the state. */
  readonly random: () => number;
  readonly emit: <Name extends keyof E & string>(name: Name, data: DeepReadonly<Values<E[Name]['fields']>>) => void;
  /** Makes this tick the last. */
  readonly finish: () => void;
}

export interface RollbackOptions<State extends Fields, In extends Fields, E extends Events, Settings extends object> {
  /** Simulation steps a second, from 10 to 120. Default 30. */
  readonly tickHz?: number;
  /** All that the game remembers from one tick to the next. It is quantized after each step. */
  readonly state: State;
  /** What a player's controls say in one tick. */
  readonly input: In;
  readonly events?: E;
  /** Returns the state at tick 0. It must depend on its argument alone. */
  readonly start: (setup: RollbackSetup<Settings>) => NoInfer<DeepReadonly<Values<State>>>;
  /**
   * Changes `state` by one tick. `inputs` is by seat, with undefined for a seat that is not playing. It runs on every
   * peer, and again after a wrong guess, so it must depend on its arguments alone.
   */
  readonly step: (
    state: NoInfer<Mutable<Values<State>>>,
    inputs: readonly (NoInfer<DeepReadonly<Values<In>>> | undefined)[],
    context: StepContext<NoInfer<E>>,
  ) => void;
}

const LAYOUT = Symbol('rollback layout');
declare const SPEC: unique symbol;

export interface Rollback<S extends RollbackSpec = RollbackSpec> {
  readonly tickHz: number;
  readonly [LAYOUT]: RollbackLayout;
  /** Carries the types, and is absent at run time. */
  readonly [SPEC]?: S;
}

/** Defines a game that each peer of a room simulates for itself. */
export function defineRollback<
  State extends Fields,
  In extends Fields,
  E extends Events = None,
  Settings extends object = object,
>(
  options: RollbackOptions<State, In, E, Settings>,
): Rollback<{ state: State; input: In; events: NoInfer<E>; settings: NoInfer<Settings> }> {
  const layout = new RollbackLayout(options as unknown as AnyRollbackOptions);
  return { tickHz: layout.tickHz, [LAYOUT]: layout };
}

export function isRollback(value: unknown): value is Rollback {
  return typeof value === 'object' && value !== null && LAYOUT in value;
}

export function rollbackLayoutOf(rollback: Rollback): RollbackLayout {
  if (!isRollback(rollback)) throw new TypeError('the rollback game must be what defineRollback() returned');
  return rollback[LAYOUT];
}

/** Covers the rate and the shapes of the state, the input and the events, but not the code. */
export function rollbackHash(rollback: Rollback): string {
  return rollbackLayoutOf(rollback).hash;
}

export type AnyRollbackOptions = RollbackOptions<Fields, Fields, Events, object>;
type SpecOf<R extends Rollback> = R extends Rollback<infer S> ? S : never;
export type RollbackState<R extends Rollback> = DeepReadonly<Values<SpecOf<R>['state']>>;
export type RollbackInput<R extends Rollback> = DeepReadonly<Values<SpecOf<R>['input']>>;
export type RollbackSettings<R extends Rollback> = SpecOf<R>['settings'];
export type RollbackEventName<R extends Rollback> = keyof SpecOf<R>['events'] & string;
export type RollbackEvent<R extends Rollback, Name extends RollbackEventName<R>> = DeepReadonly<
  Values<SpecOf<R>['events'][Name]['fields']>
>;
