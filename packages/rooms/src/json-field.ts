import { fromJson, MalformedError, MessageLayout, toJson, type Field } from '@fraynet/schema';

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
