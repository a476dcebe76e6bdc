import {
  checkChoice,
  checkKeys,
  DefinitionError,
  Field,
  fromJson,
  MalformedError,
  MessageLayout,
  shown,
  toJson,
} from '@fraynet/schema';

/** The newest wins and any may be lost; or the last arrives; or every change arrives, in order. */
export type Delivery = 'unreliable' | 'reliable' | 'event';
/** Who may write: the host alone, any member, or the one member who holds it. */
export type Access = 'host' | 'any' | 'atomic';

export interface Shared<Value = unknown, A extends Access = Access> {
  readonly declares: 'shared';
  readonly field: Field<Value>;
  readonly delivery: Delivery;
  readonly access: A;
}

type SharedOptions<A extends Access> =
  | { readonly delivery?: 'unreliable' | 'reliable'; readonly access?: A }
  | { readonly delivery: 'event'; readonly access?: Exclude<A, 'any'> };

/** A value that every member of a party or room sees. By default it is reliable, and the host alone writes it. */
export function shared<Value, A extends Access = 'host'>(
  field: Field<Value>,
  options: SharedOptions<A> = {},
): Shared<Value, NoInfer<A>> {
  if (!(field instanceof Field))
    throw new DefinitionError(`shared takes a field such as q.bool(), not ${shown(field)}`);
  checkKeys('shared', options, ['delivery', 'access']);
  const delivery = checkChoice('shared: delivery', options.delivery ?? 'reliable', ['unreliable', 'reliable', 'event']);
  const access = checkChoice<Access>('shared: access', options.access ?? 'host', ['host', 'any', 'atomic']);
  if (delivery === 'event' && access === 'any')
    throw new DefinitionError(
      'shared: the delivery "event" cannot go with the access "any", as events have one writer at a time; use "host" or "atomic"',
    );
  return { declares: 'shared', field, delivery, access: access as A };
}

/** The most bytes of JSON that a shared value or a room's settings may come to. */
export const MAX_VALUE_LENGTH = 2048;

const encoder = new TextEncoder();

/** A field whose values travel and are stored as JSON, quantized as they would be on the wire. */
export class JsonField {
  readonly field: Field;
  readonly #name: string;
  readonly #layout: MessageLayout;

  constructor(name: string, field: Field) {
    this.field = field;
    this.#name = name;
    this.#layout = new MessageLayout(name, field);
  }

  get initial(): unknown {
    return this.#layout.load(new Int32Array(this.field.laneCount));
  }

  /** Throws `FieldError` for a value that does not fit. */
  write(value: unknown): unknown {
    return toJson(this.#layout.load(this.#layout.store(value)));
  }

  /** Takes what the lobby has stored, perhaps under an earlier form of the field. */
  read(json: unknown): unknown {
    return fromJson(this.field, json, '', () => undefined);
  }

  /** Takes a client's JSON, and gives what may be stored. Throws `MalformedError`. */
  check(json: unknown): unknown {
    const sound = toJson(
      fromJson(this.field, json, this.#name, ({ path }) => {
        throw new MalformedError(`${path} does not fit its field`);
      }),
    );
    if (encoder.encode(JSON.stringify(sound)).length <= MAX_VALUE_LENGTH) return sound;
    throw new MalformedError(`${this.#name} is over ${MAX_VALUE_LENGTH} bytes as JSON`);
  }
}
