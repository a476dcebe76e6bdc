// A lobby's messages and its stored log are JSON in UTF-8, and so are the game's own values inside them.
import { fromJson, MalformedError, MessageLayout, toJson, type Field } from '@fraynet/schema';
import { MAX_VALUE_LENGTH } from './limits.ts';

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function writeJson(value: object): Uint8Array {
  return encoder.encode(JSON.stringify(value));
}

/** Throws `MalformedError`. */
export function readJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(decoder.decode(bytes));
  } catch (cause) {
    throw new MalformedError('it is not JSON', { cause });
  }
}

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

  /** Reads what the lobby has stored, which an earlier definition of the field may have written. */
  read(json: unknown): unknown {
    return fromJson(this.field, json, '', () => undefined);
  }

  /** Checks a client's JSON, and returns the form to store. Throws `MalformedError`. */
  check(json: unknown): unknown {
    const checked = toJson(
      fromJson(this.field, json, this.#name, ({ path }) => {
        throw new MalformedError(`${path} does not fit its field`);
      }),
    );
    if (encoder.encode(JSON.stringify(checked)).length <= MAX_VALUE_LENGTH) return checked;
    throw new MalformedError(`${this.#name} is over ${MAX_VALUE_LENGTH} bytes as JSON`);
  }
}
