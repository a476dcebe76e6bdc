import type { DeepReadonly, event, Fields, Values } from '@fraynet/schema';

export type Events = Readonly<Record<string, ReturnType<typeof event<Fields>>>>;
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

export type AnyRollbackOptions = RollbackOptions<Fields, Fields, Events, object>;
