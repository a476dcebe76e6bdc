import { checkChoice, checkKeys, checkNumber, isRecord } from './checks.ts';
import { TIERS, type Reach } from './detail.ts';
import { DefinitionError, shown } from './errors.ts';
import { Field, type Fields, type None } from './fields/field.ts';

// The parts that `defineGame` puts together. Each checks its own options; its fields are checked once it has a name.

export interface Component<F extends Fields = Fields, R extends Reach = Reach> {
  readonly declares: 'component';
  readonly fields: F;
  readonly upTo: R;
  readonly interpolate: boolean;
  readonly onlyFor: string | undefined;
}

/** Fields that are stored and sent together. A change to any of them sends them all. */
export function component<F extends Fields, R extends Reach = 'near'>(
  fields: F,
  options: {
    /** The farthest that it is sent. Default `near`. */
    readonly upTo?: R;
    /** Whether clients draw it between updates, a little in the past. Otherwise they show the newest value. */
    readonly interpolate?: boolean;
    /**
     * Names its field, a `q.uint`, that holds the group (1 to 30) whose players may read it, such as a team. Its own
     * player always may, and alone while that is 0. The rest read default values.
     */
    readonly onlyFor?: NoInfer<keyof F & string>;
  } = {},
): Component<F, NoInfer<R>> {
  checkKeys('component', options, ['upTo', 'interpolate', 'onlyFor']);
  return {
    declares: 'component',
    fields,
    upTo: checkChoice('component: upTo', options.upTo ?? 'near', [...TIERS, 'owner', 'server']) as R,
    interpolate: checkChoice('component: interpolate', options.interpolate ?? false, [true, false]),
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

function checkReturns<Result>(what: string, returns: Field<Result> | undefined): Field<Result> | undefined {
  if (returns === undefined || returns instanceof Field) return returns;
  throw new DefinitionError(`${what}: returns must be a field such as q.bool(), not ${shown(returns)}`);
}

/** A request from a client, which runs once on the server and is answered. */
export function command<F extends Fields, Result = void>(
  fields: F,
  options: {
    readonly returns?: Field<Result>;
    /** How many one player may send; a second's worth may come at once. More are refused. Default 10. */
    readonly perSecond?: number;
    /** False lets it and its reply overtake earlier messages. Default true. */
    readonly ordered?: boolean;
    /**
     * Whether its reply waits until the store has what it did. False answers at once, ahead of replies that wait, but a
     * crash can then undo a command that was answered. Default true.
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
    ordered: checkChoice('command: ordered', options.ordered ?? true, [true, false]),
    durable: checkChoice('command: durable', options.durable ?? true, [true, false]),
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

/** Something that the server tells clients about, once. */
export function event<F extends Fields>(
  fields: F,
  options: {
    /** Default: within 50 m. */
    readonly audience?: Audience;
    /** Whether it arrives exactly once. Otherwise it may be lost. Default false. */
    readonly reliable?: boolean;
    /** False lets a reliable event overtake earlier messages. Default true. */
    readonly ordered?: boolean;
    /** Whether a client fires it as soon as its own prediction emits it. Otherwise only the server's word counts. */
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
    reliable: checkChoice('event: reliable', options.reliable ?? false, [true, false]),
    ordered: checkChoice('event: ordered', options.ordered ?? true, [true, false]),
    predicted: checkChoice('event: predicted', options.predicted ?? false, [true, false]),
  };
}

export interface Timer<F extends Fields = Fields> {
  readonly declares: 'timer';
  readonly fields: F;
}

/** Something that the server does later. It is a name and data, not a closure, so it can be saved and moved. */
export function timer<F extends Fields = None>(fields?: F): Timer<NoInfer<F>> {
  return { declares: 'timer', fields: fields ?? ({} as F) };
}

export interface Task<F extends Fields = Fields, Result = unknown> {
  readonly declares: 'task';
  readonly fields: F;
  readonly returns: Field<Result> | undefined;
}

/** Asynchronous work outside the simulation, such as a query, whose result enters a later tick. */
export function task<F extends Fields, Result = void>(
  fields: F,
  options: { readonly returns?: Field<Result> } = {},
): Task<F, NoInfer<Result>> {
  checkKeys('task', options, ['returns']);
  return { declares: 'task', fields, returns: checkReturns('task', options.returns) };
}

export interface Effect<F extends Fields = Fields> {
  readonly declares: 'effect';
  readonly fields: F;
  readonly durable: boolean;
}

/** Something done to an entity, such as a hit, which runs in whichever region owns it. */
export function effect<F extends Fields = None>(
  fields?: F,
  options: {
    /**
     * Whether it applies exactly once, whatever crashes; across a border it then waits for the store. False sends it at
     * once, as a hit should be, but a crash can then lose or repeat it. Default true.
     */
    readonly durable?: boolean;
  } = {},
): Effect<NoInfer<F>> {
  checkKeys('effect', options, ['durable']);
  const durable = checkChoice('effect: durable', options.durable ?? true, [true, false]);
  return { declares: 'effect', fields: fields ?? ({} as F), durable };
}

export interface Transfer<F extends Fields = Fields> {
  readonly declares: 'transfer';
  readonly fields: F;
}

/** Something of value that passes from one player to another, and that no crash can copy or lose. */
export function transfer<F extends Fields>(fields: F): Transfer<F> {
  return { declares: 'transfer', fields };
}
