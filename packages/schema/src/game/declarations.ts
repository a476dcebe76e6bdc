// The parts that `defineGame` puts together. Each checks its own options; its fields are checked once it has a name.
import { checkChoice, checkKeys, checkNumber, isRecord } from '../checks.ts';
import { DefinitionError, shown } from '../errors.ts';
import { TIERS, type Reach } from '../fields/detail.ts';
import { Field, type Fields, type None, type Values } from '../fields/field.ts';

const checkFlag = (what: string, value: unknown): boolean => checkChoice(what, value, [true, false]);

export interface Component<F extends Fields = Fields, R extends Reach = Reach> {
  readonly declares: 'component';
  readonly fields: F;
  readonly upTo: R;
  readonly interpolate: boolean;
  readonly onlyFor: string | undefined;
}

/**
 * Fields that are stored and sent together. A change to any of them sends them all.
 * @example component({ position: q.vec3({ step: 0.01 }), yaw: q.angle() }, { upTo: 'far', interpolate: true })
 */
export function component<F extends Fields, R extends Reach = 'near'>(
  fields: F,
  options: {
    /** The farthest that it is sent. @defaultValue 'near' */
    readonly upTo?: R;
    /** Whether clients draw it between updates, a little in the past, or else as the newest. @defaultValue false */
    readonly interpolate?: boolean;
    /**
     * Names its field, a `q.uint`, that holds the group (1 to 30) whose players may read it, such as a team. Its own
     * player always may, and while the field is 0 nobody else does. Other players read default values.
     * @defaultValue every player in range may read it
     */
    readonly onlyFor?: NoInfer<keyof F & string>;
  } = {},
): Component<F, NoInfer<R>> {
  checkKeys('component', options, ['upTo', 'interpolate', 'onlyFor']);
  return {
    declares: 'component',
    fields,
    upTo: checkChoice('component: upTo', options.upTo ?? 'near', [...TIERS, 'owner', 'server']) as R,
    interpolate: checkFlag('component: interpolate', options.interpolate ?? false),
    onlyFor: options.onlyFor,
  };
}

export interface Command<F extends Fields = Fields, Result = unknown> {
  readonly declares: 'command';
  readonly fields: F;
  readonly returns: Field<Result> | undefined;
  readonly perSecond: number;
  readonly ordered: boolean;
  readonly durable: boolean;
}

/**
 * A request from a client, which runs once on the server and is answered.
 * @example commands: { buy: command({ item: q.uint({ max: 999 }) }, { returns: q.bool(), perSecond: 2 }) }
 */
export function command<F extends Fields, Result = void>(
  fields: F,
  options: {
    /** The field of its reply. @defaultValue a reply with no value */
    readonly returns?: Field<Result>;
    /** How many one player may send; a second's worth may come at once. More are refused. @defaultValue 10 */
    readonly perSecond?: number;
    /** False lets it and its reply overtake earlier messages. @defaultValue true */
    readonly ordered?: boolean;
    /**
     * Whether its reply waits until the store has what it did. False answers at once, ahead of replies that wait, but a
     * crash can then undo a command that was answered.
     * @defaultValue true
     */
    readonly durable?: boolean;
  } = {},
): Command<F, NoInfer<Result>> {
  checkKeys('command', options, ['returns', 'perSecond', 'ordered', 'durable']);
  return {
    declares: 'command',
    fields,
    returns: checkReturns('command', options.returns),
    perSecond: checkNumber('command: perSecond', options.perSecond ?? 10, 0.001, 1000),
    ordered: checkFlag('command: ordered', options.ordered ?? true),
    durable: checkFlag('command: durable', options.durable ?? true),
  };
}

/** Who gets an event: the player of its entity, every player, or the players within some metres of its entity. */
export type Audience = 'owner' | 'everyone' | { readonly withinM: number };

export interface GameEvent<F extends Fields = Fields> {
  readonly declares: 'event';
  readonly fields: F;
  readonly audience: Audience;
  readonly reliable: boolean;
  readonly ordered: boolean;
  readonly predicted: boolean;
}

/**
 * Something that the server tells clients about, once.
 * @example events: { looted: event({ gold: q.uint({ max: 999 }) }, { audience: 'owner', reliable: true }) }
 */
export function event<F extends Fields>(
  fields: F,
  options: {
    /** @defaultValue `{ withinM: 50 }` */
    readonly audience?: Audience;
    /** Whether it arrives exactly once. Otherwise it may be lost. @defaultValue false */
    readonly reliable?: boolean;
    /** False lets a reliable event overtake earlier messages. @defaultValue true */
    readonly ordered?: boolean;
    /** Whether a client fires it as soon as its own prediction emits it, ahead of the server. @defaultValue false */
    readonly predicted?: boolean;
  } = {},
): GameEvent<F> {
  checkKeys('event', options, ['audience', 'reliable', 'ordered', 'predicted']);
  if (options.reliable && options.predicted)
    throw new DefinitionError('event: a predicted event may be wrong, so it cannot be reliable; choose one');
  const { audience = { withinM: 50 } } = options;
  if (isRecord(audience)) {
    checkKeys('event: audience', audience, ['withinM']);
    checkNumber('event: audience.withinM', audience.withinM, 0, 10_000);
  } else {
    checkChoice('event: audience, unless it is { withinM },', audience, ['owner', 'everyone']);
  }
  return {
    declares: 'event',
    fields,
    audience,
    reliable: checkFlag('event: reliable', options.reliable ?? false),
    ordered: checkFlag('event: ordered', options.ordered ?? true),
    predicted: checkFlag('event: predicted', options.predicted ?? false),
  };
}

export interface Timer<F extends Fields = Fields> {
  readonly declares: 'timer';
  readonly fields: F;
}

/**
 * Something that the server does later. It is a name and data, not a closure, so it can be saved and moved.
 * @example timers: { revive: timer(), burn: timer({ damage: q.uint({ max: 99 }) }) }
 */
export function timer<F extends Fields = None>(fields?: F): Timer<NoInfer<F>> {
  return { declares: 'timer', fields: fields ?? ({} as F) };
}

export interface Task<F extends Fields = Fields, Result = unknown> {
  readonly declares: 'task';
  readonly fields: F;
  readonly returns: Field<Result> | undefined;
}

/**
 * Asynchronous work outside the simulation, such as a query, whose result enters a later tick.
 * @example tasks: { rankOf: task({ account: q.string({ max: 64 }) }, { returns: q.uint({ max: 1e6 }) }) }
 */
export function task<F extends Fields, Result = void>(
  fields: F,
  options: {
    /** The field of its result. @defaultValue a result with no value */
    readonly returns?: Field<Result>;
  } = {},
): Task<F, NoInfer<Result>> {
  checkKeys('task', options, ['returns']);
  return { declares: 'task', fields, returns: checkReturns('task', options.returns) };
}

export interface Effect<F extends Fields = Fields> {
  readonly declares: 'effect';
  readonly fields: F;
  readonly durable: boolean;
}

/**
 * Something done to an entity, such as a hit, which runs in whichever region owns it.
 * @example effects: { hit: effect({ damage: q.uint({ max: 99 }) }, { durable: false }) }
 */
export function effect<F extends Fields = None>(
  fields?: F,
  options: {
    /**
     * Whether it applies exactly once, whatever crashes; across a border it then waits for the store. False sends it at
     * once, as a hit should be, but a crash can then lose or repeat it.
     * @defaultValue true
     */
    readonly durable?: boolean;
  } = {},
): Effect<NoInfer<F>> {
  checkKeys('effect', options, ['durable']);
  const durable = checkFlag('effect: durable', options.durable ?? true);
  return { declares: 'effect', fields: fields ?? ({} as F), durable };
}

export interface Transfer<F extends Fields = Fields> {
  readonly declares: 'transfer';
  readonly fields: F;
}

/**
 * Something of value that passes from one player to another, and that no crash can copy or lose.
 * @example transfers: { gift: transfer({ gold: q.uint({ max: 1e6 }) }) }
 */
export function transfer<F extends Fields>(fields: F): Transfer<F> {
  return { declares: 'transfer', fields };
}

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

function checkReturns<Result>(what: string, returns: Field<Result> | undefined): Field<Result> | undefined {
  if (returns === undefined || returns instanceof Field) return returns;
  throw new DefinitionError(`${what}: returns must be a field such as q.bool(), not ${shown(returns)}`);
}
