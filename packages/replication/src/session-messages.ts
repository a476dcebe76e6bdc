import {
  BitWriter,
  MalformedError,
  type BitReader,
  type CommandLayout,
  type EntityId,
  type EventLayout,
  type GameLayout,
  type MessageLayout,
} from '@fraynet/schema';
import { MAX_MESSAGE_BYTES } from '@fraynet/transport';
import { readTick, writeTick } from './tick-bits.ts';

/*
 * The reliable messages between a client and its zone. Each direction numbers its messages from 0 for the whole
 * session, so that duplicates are found end to end, whatever connections and buses lie between. Numbers are varuints.
 *
 *   command   | sequence | command | payload |
 *   welcome   | sequence | 0 | wire version | schema hash (16 hex digits) | entity | tick |
 *   reply     | sequence | 1 | the command's sequence | status | result, if ok |
 *   event     | sequence | 2 + event | tick (24 bits) | payload |
 */
export const WIRE_VERSION = 1;
const WELCOME = 0;
const REPLY = 1;
const FIRST_EVENT = 2;
const HASH_DIGITS = 16;
const EVENT_TICK_BITS = 24;

/** A status's position is its code. */
const STATUSES = ['ok', 'failed', 'rate-limited', 'malformed'] as const;
export type ReplyStatus = (typeof STATUSES)[number];

/** How far a client's commands may run ahead of its oldest unanswered one. */
export const MAX_PENDING_COMMANDS = 256;

/**
 * The length of a field of bytes is not counted against the limit, so that 256 KiB of them fit exactly. With it, the
 * longest header, a reply's, stays within the transport's `MESSAGE_HEADER_BYTES` for a session's first 2^35 messages.
 */
const LENGTH_BYTES = 3;
const out = new BitWriter();

/** A message but for its sequence, so that one body can go to many sessions. */
export type MessageBody = Uint8Array;

/** Adds the payload to the header in `out`, which is whole bytes. */
function finishBody(what: string, payload: MessageLayout, lanes: Int32Array): MessageBody {
  const headerBytes = out.finish();
  payload.write(out, lanes);
  const bytes = out.finish() - headerBytes - LENGTH_BYTES;
  if (bytes <= MAX_MESSAGE_BYTES) return out.toBytes();
  throw new RangeError(`${what} comes to ${bytes} bytes, and a message holds ${MAX_MESSAGE_BYTES}; send it in parts`);
}

export function withSequence(sequence: number, body: MessageBody): Uint8Array {
  out.reset().varuint(sequence);
  const headBytes = out.finish();
  const message = new Uint8Array(headBytes + body.length);
  message.set(out.bytes.subarray(0, headBytes));
  message.set(body, headBytes);
  return message;
}

/** Throws if `data` does not fit the command's fields, or a message. */
export function commandBody(command: CommandLayout, data: unknown): MessageBody {
  const lanes = command.payload.store(data);
  out.reset().varuint(command.index);
  return finishBody(`the command ${command.name}`, command.payload, lanes);
}

/** Reads what follows a command's sequence. */
export function readCommand(input: BitReader, layout: GameLayout): { command: CommandLayout; data: unknown } {
  const command = itemAt(layout.commands.list, input.varuint(), 'command');
  const data = command.payload.read(input);
  input.end();
  return { command, data };
}

export function welcomeBody(layout: GameLayout, entity: EntityId, tick: number): MessageBody {
  out.reset().varuint(WELCOME);
  out.varuint(WIRE_VERSION);
  for (const digit of layout.hash) out.bits(parseInt(digit, 16), 4);
  out.varuint(entity);
  out.varuint(tick);
  return out.toBytes();
}

export function replyBody(commandSequence: number, command: CommandLayout, result: Int32Array): MessageBody {
  beginReply(commandSequence, 'ok');
  return finishBody(`the result of ${command.name}`, command.result, result);
}

export function refusalBody(commandSequence: number, status: Exclude<ReplyStatus, 'ok'>): MessageBody {
  beginReply(commandSequence, status);
  return out.toBytes();
}

function beginReply(commandSequence: number, status: ReplyStatus): void {
  out.reset().varuint(REPLY);
  out.varuint(commandSequence);
  out.varuint(STATUSES.indexOf(status));
}

export function eventBody(event: EventLayout, tick: number, lanes: Int32Array): MessageBody {
  out.reset().varuint(FIRST_EVENT + event.index);
  writeTick(out, tick, EVENT_TICK_BITS);
  return finishBody(`the event ${event.name}`, event.payload, lanes);
}

export type ZoneMessage =
  | { readonly type: 'welcome'; readonly entity: EntityId; readonly tick: number }
  | { readonly type: 'mismatch'; readonly detail: string }
  /** The result, if the status is `ok`, is next in the reader. */
  | { readonly type: 'reply'; readonly command: number; readonly status: ReplyStatus }
  | { readonly type: 'event'; readonly event: EventLayout; readonly tick: number; readonly data: unknown };

/** Reads what follows the sequence of a message from the zone. */
export function readZoneMessage(input: BitReader, layout: GameLayout, nearTick: number): ZoneMessage {
  const type = input.varuint();
  if (type === WELCOME) return readWelcome(input, layout);
  if (type === REPLY)
    return { type: 'reply', command: input.varuint(), status: itemAt(STATUSES, input.varuint(), 'status') };
  const event = itemAt(layout.events.list, type - FIRST_EVENT, 'event');
  const tick = readTick(input, nearTick, EVENT_TICK_BITS);
  const data = event.payload.read(input);
  input.end();
  return { type: 'event', event, tick, data };
}

function readWelcome(input: BitReader, layout: GameLayout): ZoneMessage {
  const version = input.varuint();
  if (version !== WIRE_VERSION) {
    return { type: 'mismatch', detail: `the server speaks wire version ${version}, and this client ${WIRE_VERSION}` };
  }
  const hash = Array.from({ length: HASH_DIGITS }, () => input.bits(4).toString(16)).join('');
  if (hash !== layout.hash) {
    return {
      type: 'mismatch',
      detail: `the server's game has the schema ${hash}, and this client's has ${layout.hash}`,
    };
  }
  return { type: 'welcome', entity: input.varuint(), tick: input.varuint() };
}

export function itemAt<Item>(list: readonly Item[], index: number, what: string): Item {
  if (index >= list.length) throw new MalformedError(`there is no ${what} number ${index}`);
  return list[index];
}
