import type { DeepReadonly, Fields, None, Values } from '@fraynet/schema';
import type { AnyRollbackOptions, Events, RollbackOptions, RollbackSpec } from './options.ts';
import { RollbackLayout } from './rollback-layout.ts';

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

type SpecOf<R extends Rollback> = R extends Rollback<infer S> ? S : never;
export type RollbackState<R extends Rollback> = DeepReadonly<Values<SpecOf<R>['state']>>;
export type RollbackInput<R extends Rollback> = DeepReadonly<Values<SpecOf<R>['input']>>;
export type RollbackSettings<R extends Rollback> = SpecOf<R>['settings'];
export type RollbackEventName<R extends Rollback> = keyof SpecOf<R>['events'] & string;
export type RollbackEvent<R extends Rollback, Name extends RollbackEventName<R>> = DeepReadonly<
  Values<SpecOf<R>['events'][Name]['fields']>
>;
