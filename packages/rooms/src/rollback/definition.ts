// What a game declares of a rollback match, and the checked layout that peers, lobbies and replays work from.
import {
  checkFits,
  checkFunction,
  checkInteger,
  checkKeys,
  checkName,
  checkRecord,
  DefinitionError,
  digest,
  isRecord,
  MessageLayout,
  shown,
  StructField,
  type DeepReadonly,
  type event,
  type EventLayout,
  type Fields,
  type None,
  type Values,
} from '@fraynet/schema';
import { HISTORY_MS, MAX_INPUT_BYTES, MAX_INPUT_BYTES_PER_SECOND, MAX_STATE_BYTES, WINDOW_MS } from '../limits.ts';

type Events = Readonly<Record<string, ReturnType<typeof event<Fields>>>>;
type Mutable<T> = T extends Uint8Array ? T : { -readonly [Key in keyof T]: Mutable<T[Key]> };

/** The declarations that a rollback game's types are inferred from. */
interface RollbackSpec {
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
  /** A match's first step is tick 1. */
  readonly tick: number;
  /** The length of a tick, in seconds. */
  readonly dt: number;
  /** From 0 up to 1. It is rolled back with the state. */
  readonly random: () => number;
  readonly emit: <Name extends keyof E & string>(name: Name, data: DeepReadonly<Values<E[Name]['fields']>>) => void;
  /** Makes this tick the last. */
  readonly finish: () => void;
}

interface RollbackOptions<State extends Fields, In extends Fields, E extends Events, Settings extends object> {
  /** Simulation steps a second, from 10 to 120. @defaultValue 30 */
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

type AnyRollbackOptions = RollbackOptions<Fields, Fields, Events, object>;

const LAYOUT = Symbol('rollback layout');
declare const SPEC: unique symbol;

export interface Rollback<S extends RollbackSpec = RollbackSpec> {
  readonly tickHz: number;
  readonly [LAYOUT]: RollbackLayout;
  /** Carries the types, and is absent at run time. */
  readonly [SPEC]?: S;
}

/**
 * Defines a game that each peer of a room simulates for itself.
 * @example
 * export const tug = defineRollback({
 *   state: { rope: q.int({ min: -99, max: 99 }) },
 *   input: { pull: q.press() },
 *   start: () => ({ rope: 0 }),
 *   step: (state, [left, right]) => void (state.rope += (right?.pull ? 1 : 0) - (left?.pull ? 1 : 0)),
 * });
 */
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

type SpecOf<R extends Rollback> = R extends Rollback<infer S> ? S : never;
export type RollbackState<R extends Rollback> = DeepReadonly<Values<SpecOf<R>['state']>>;
export type RollbackInput<R extends Rollback> = DeepReadonly<Values<SpecOf<R>['input']>>;
export type RollbackEventName<R extends Rollback> = keyof SpecOf<R>['events'] & string;
export type RollbackEvent<R extends Rollback, Name extends RollbackEventName<R>> = DeepReadonly<
  Values<SpecOf<R>['events'][Name]['fields']>
>;

/** A rollback game's definition, checked and laid out. */
export class RollbackLayout {
  readonly tickHz: number;
  readonly tickMs: number;
  readonly windowTicks: number;
  readonly historyTicks: number;
  readonly state: StructField;
  readonly input: StructField;
  /** The most bits that one input takes in a datagram, with those that say what has changed. */
  readonly inputBits: number;
  readonly start: AnyRollbackOptions['start'];
  readonly step: AnyRollbackOptions['step'];
  /** The shape of each part, as JSON, by its path. */
  readonly shapes: Readonly<Record<string, string>>;
  /** It covers the rate and the shapes of the state, the input and the events, but not the code. */
  readonly hash: string;
  readonly #events: readonly EventLayout[];

  constructor(options: AnyRollbackOptions) {
    checkKeys('defineRollback', options, ['tickHz', 'state', 'input', 'events', 'start', 'step']);
    this.tickHz = checkInteger('tickHz', options.tickHz ?? 30, 10, 120);
    this.tickMs = 1000 / this.tickHz;
    this.windowTicks = (WINDOW_MS / 1000) * this.tickHz;
    this.historyTicks = (HISTORY_MS / 1000) * this.tickHz;
    this.state = new StructField('state', options.state);
    checkFits('state', 32 * this.state.laneCount, MAX_STATE_BYTES, 'lower its limits');
    this.input = new StructField('input', options.input);
    this.inputBits = 1 + this.input.members.length + this.input.maxBits;
    const maxInputBytes = Math.min(MAX_INPUT_BYTES, Math.floor(MAX_INPUT_BYTES_PER_SECOND / this.tickHz));
    checkFits('input', this.inputBits, maxInputBytes, 'lower its limits');
    this.#events = eventsOf(options.events ?? {});
    checkFunction('start', options.start);
    checkFunction('step', options.step);
    this.start = options.start;
    this.step = options.step;
    this.shapes = {
      tickHz: String(this.tickHz),
      state: JSON.stringify(this.state.describe()),
      input: JSON.stringify(this.input.describe()),
    };
    this.hash = digest([this.shapes, this.#events.map(({ name, payload }) => [name, payload.field?.describe()])]);
  }

  event(name: string): EventLayout {
    const event = this.#events.find((candidate) => candidate.name === name);
    if (event) return event;
    const names = this.#events.map((known) => known.name).join(', ');
    throw new RangeError(`the rollback game has no event ${shown(name)}; it has ${names || 'none'}`);
  }
}

function eventsOf(events: NonNullable<AnyRollbackOptions['events']>): EventLayout[] {
  checkRecord('events', events);
  return Object.entries(events).map(([name, declared], index) => {
    checkName('events', name);
    const given: unknown = declared;
    if (!isRecord(given) || given.declares !== 'event')
      throw new DefinitionError(`events.${name} must be made by event(), not ${shown(given)}`);
    const payload = new MessageLayout(name, new StructField(`events.${name}`, declared.fields));
    return { ...declared, name, index, payload };
  });
}
