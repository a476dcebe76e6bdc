// Reads what clients send, none of which is trusted.
import {
  MAX_LISTED,
  MAX_NAME_LENGTH,
  MAX_REQUEST_BYTES,
  readJson,
  type ClientMessage,
  type LooseWrite,
} from '@fraynet/rooms';
import { MalformedError } from '@fraynet/schema';
import { z } from 'zod';
import { Refused } from '../edits/draft.ts';
import type { Request } from '../edits/requests.ts';

const whole = z.int().min(0);
const name = z.string().max(MAX_NAME_LENGTH);
const group = name;

const ACTION = z.discriminatedUnion('do', [
  z.object({ do: z.literal('look'), mode: name.nullable() }),
  z.object({ do: z.enum(['invite', 'accept', 'decline', 'remove']), account: name }),
  z.object({ do: z.literal('queue'), mode: name }),
  z.object({ do: z.literal('say'), group: group.nullable(), text: z.string() }),
  z.object({ do: z.enum(['leave', 'start', 'end', 'acceptHost', 'rejoin']), group }),
  z.object({ do: z.literal('sitOut'), group, sitsOut: z.boolean() }),
  z.object({ do: z.literal('configure'), group, settings: z.unknown() }),
  z.object({ do: z.literal('report'), group, round: whole, report: z.unknown() }),
  z.object({ do: z.literal('set'), group, name, value: z.unknown() }),
  z.object({ do: z.enum(['hold', 'release']), group, name }),
]);

const QUERY = z.object({
  accounts: z.array(name).max(MAX_LISTED).optional(),
  lookingFor: z.union([name, z.literal(true)]).optional(),
});

/** A request or a search that is wrong is still answered, since a game may have made the mistake. */
export type Incoming = Exclude<ClientMessage, { type: 'request' }> | (Request & { readonly type: 'request' });

const WRONG = new Refused('invalid', 'an argument has the wrong type, or is too long');

const MESSAGE: z.ZodType<Incoming> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('hello'), hash: name, cursor: whole }),
  z.object({
    type: z.literal('request'),
    sequence: whole,
    oldest: whole,
    action: z.union([ACTION, z.unknown().transform(() => WRONG)]),
  }),
  z.object({ type: z.literal('online'), id: whole, query: QUERY.catch({ accounts: [] }) }),
]);

const LOOSE_WRITE: z.ZodType<LooseWrite> = z.object({ count: whole, group, name, value: z.unknown() });

export function readClientMessage(bytes: Uint8Array): Incoming | undefined {
  return bytes.length > MAX_REQUEST_BYTES ? undefined : readAs(MESSAGE, bytes);
}

export function readLooseWrite(bytes: Uint8Array): LooseWrite | undefined {
  return readAs(LOOSE_WRITE, bytes);
}

/** Undefined if it is malformed. */
export function readAs<Value>(shape: z.ZodType<Value>, bytes: Uint8Array): Value | undefined {
  try {
    return shape.safeParse(readJson(bytes)).data;
  } catch (error) {
    if (error instanceof MalformedError) return undefined;
    throw error;
  }
}
