// Wraps a generated protobuf message, so that damaged bytes and senseless numbers all give one kind of error.
import { MalformedRowsError } from './rows/packed-bytes.ts';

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
  return { ...plain, decode: (bytes) => checkNumbers(what, plain.decode(bytes)) };
}

/**
 * Throws `MalformedRowsError` if a decoded message holds a number that no writer could have meant. Ticks and ids travel as
 * doubles, and one NaN among them would stick in every maximum and fail every comparison from then on.
 */
export function checkNumbers<Message extends object>(what: string, message: Message): Message {
  const fault = unsoundNumberIn(message);
  if (fault === undefined) return message;
  throw new MalformedRowsError(`${what} is damaged: ${fault}`);
}

const isWhole = (value: number): boolean => Number.isSafeInteger(value) && value >= 0;

/** The fields of bus.proto and store.proto that hold anything but a whole number from 0 to 2^53 - 1. */
const EXCEPTIONS = new Map<string, (value: number) => boolean>([
  ['sentMs', Number.isFinite],
  ['sentUnixMs', Number.isFinite],
  ['tickTime', Number.isFinite],
  ['load', Number.isFinite],
  ['fanOutClearTick', Number.isFinite],
  ['visibleTo', Number.isInteger],
  // In a checkpoint of version 1, a departure that had yet to be posted.
  ['position', (value) => isWhole(value) || value === Infinity],
]);

/** Describes the first such number. */
function unsoundNumberIn(message: object): string | undefined {
  for (const name of Object.keys(message)) {
    const found = unsound(name, (message as Record<string, unknown>)[name]);
    if (found !== undefined) return found;
  }
  return undefined;
}

function unsound(name: string, value: unknown): string | undefined {
  if (typeof value === 'number')
    return isWhole(value) || EXCEPTIONS.get(name)?.(value) ? undefined : `${name} holds ${value}`;
  if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return undefined;
  if (!Array.isArray(value)) return unsoundNumberIn(value);
  for (const item of value) {
    const found = unsound(name, item);
    if (found !== undefined) return found;
  }
  return undefined;
}
