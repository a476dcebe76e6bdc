// What a client sends to a lobby, and the rows that a lobby both stores and sends on. A lobby checks them with these
// schemas. A client imports only their types, so that zod stays out of a game's bundle.
import { MalformedError } from '@fraynet/schema';
import { z } from 'zod';
import { readJson } from './json.ts';
import { MAX_NAME_LENGTH, MAX_SEATS, MAX_TICK } from './limits.ts';
import { queryProblem, type OnlineQuery } from './messages.ts';

const whole = z.int().min(0);
const name = z.string().max(MAX_NAME_LENGTH);
const group = name;

const ACTION = z.discriminatedUnion('do', [
  z.object({ do: z.literal('look'), mode: name.nullable() }),
  z.object({ do: z.enum(['invite', 'accept', 'decline', 'remove']), account: name }),
  z.object({ do: z.literal('queue'), mode: name }),
  // With no group, it is said to the whole lobby.
  z.object({ do: z.literal('say'), group: group.nullable(), text: z.string() }),
  z.object({ do: z.enum(['leave', 'start', 'end', 'acceptHost', 'rejoin']), group }),
  z.object({ do: z.literal('sitOut'), group, sitsOut: z.boolean() }),
  z.object({ do: z.literal('configure'), group, settings: z.unknown() }),
  z.object({ do: z.literal('report'), group, round: whole, report: z.unknown() }),
  z.object({ do: z.literal('set'), group, name, value: z.unknown() }),
  z.object({ do: z.enum(['hold', 'release']), group, name }),
]);
export type Action = z.infer<typeof ACTION>;

const QUERY = z.custom<OnlineQuery>((query) => queryProblem(query) === undefined);

/** A game may make a wrong action or search, which must still be answered. They are read as null, and as nobody. */
export const CLIENT_MESSAGE = z.discriminatedUnion('type', [
  // The client repeats this until it is welcomed. `cursor` is the serial of the last feed item that it has had.
  z.object({ type: z.literal('hello'), hash: name, cursor: whole }),
  // Sequences rise over the whole session, and each runs once. The client has had the outcomes below `oldest`.
  z.object({ type: z.literal('request'), sequence: whole, oldest: whole, action: ACTION.nullable().catch(null) }),
  z.object({ type: z.literal('online'), id: whole, query: QUERY.catch({ accounts: [] }) }),
]);
export type ClientMessage = z.infer<typeof CLIENT_MESSAGE>;

/** A write of an unreliable value. Of two from one client, the one with the higher `count` is the newer. */
export const UNRELIABLE_WRITE = z.object({ count: whole, group, name, value: z.unknown() });
export type UnreliableWrite = z.infer<typeof UNRELIABLE_WRITE>;

const tick = whole.max(MAX_TICK);
const seat = whole.max(MAX_SEATS - 1);

/** All that a peer has to tell its match's referee. Each report replaces the last, so one may be lost or repeated. */
export const REPORT = z.object({
  seed: z.uint32(),
  /** The epoch that admitted the reporter. */
  since: tick,
  epoch: tick,
  hasState: z.boolean(),
  /** The seats that it accuses of holding the match up. */
  late: z.array(seat).max(MAX_SEATS),
  /** While the roster changes, this is the last tick that the reporter will confirm in this epoch. */
  vote: tick.nullable(),
  /** The match record's `supplier`, if the host has left the reporter without the state for too long. */
  starvedBy: tick.nullable(),
  finish: z.object({ tick, checksum: z.uint32() }).nullable(),
  /** The first tick at which that seat's state differs from the reporter's. */
  desync: z.object({ tick, seat }).nullable(),
});
export type Report = z.infer<typeof REPORT>;

export const WRITE = z.object({ value: z.unknown(), by: z.string(), atMs: z.number() });
export type Write = z.infer<typeof WRITE>;

/** One shared value of one group. This is a stored format. */
export const VALUE = z.object({
  group: z.string(),
  name: z.string(),
  /** Null until it is first written. */
  write: WRITE.nullable(),
  holder: z.string().nullable(),
});
export type Value = z.infer<typeof VALUE>;

/** A line of chat, or one change of an event value. This is a stored format. */
export const FEED_ITEM = z.object({
  /** Serials rise over the whole cluster. */
  serial: whole,
  /** Null for the whole lobby. */
  group: z.string().nullable(),
  by: z.string(),
  atMs: z.number(),
  /** Null for chat, whose text is the value. */
  name: z.string().nullable(),
  value: z.unknown(),
});
export type FeedItem = z.infer<typeof FEED_ITEM>;

/** Copies the parts of `json` that the shape knows. Throws a `MalformedError` that names `what` and the wrong part. */
export function checkShape<Shape>(shape: z.ZodType<Shape>, json: unknown, what: string): Shape {
  const result = shape.safeParse(json);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new MalformedError(`${what} is wrong at ${path.join('.') || 'its top'}: ${message}`);
}

/** Returns undefined if the bytes are not JSON of that shape. */
export function readAs<Shape>(shape: z.ZodType<Shape>, bytes: Uint8Array): Shape | undefined {
  try {
    return shape.safeParse(readJson(bytes)).data;
  } catch (error) {
    if (error instanceof MalformedError) return undefined;
    throw error;
  }
}
