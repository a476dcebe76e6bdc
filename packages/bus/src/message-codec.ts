import { MalformedRowsError } from './rows/packed-bytes.ts';
import { unsoundNumberIn } from './sound-numbers.ts';

export interface Codec<Message> {
  /** A field that is left out reads back as zero or empty. */
  encode(message: Partial<Message>): Uint8Array;
  /** Throws `MalformedRowsError`. Byte fields are views into `bytes`. */
  decode(bytes: Uint8Array): Message;
}

interface Generated<Message> {
  encode(message: Partial<Message>): { finish(): Uint8Array };
  decode(bytes: Uint8Array): unknown;
}

export function codec<Message>(what: string, generated: Generated<Message>): Codec<Message> {
  return {
    encode: (message) => generated.encode(message).finish(),
    decode(bytes) {
      try {
        return generated.decode(bytes) as Message;
      } catch (cause) {
        throw new MalformedRowsError(`${what} is cut short or damaged`, { cause });
      }
    },
  };
}

/** For the messages of the bus and the store, whose numbers are checked as they are read. */
export function checkedCodec<Message extends object>(what: string, generated: Generated<Message>): Codec<Message> {
  const plain = codec(what, generated);
  return {
    ...plain,
    decode(bytes) {
      const message = plain.decode(bytes);
      const fault = unsoundNumberIn(message);
      if (fault === undefined) return message;
      throw new MalformedRowsError(`${what} is damaged: ${fault}`);
    },
  };
}
