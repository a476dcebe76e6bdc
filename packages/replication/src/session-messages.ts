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
import { readTick, writeTick } from './ticks.ts';

/*
 * The reliable messages between a client and its zone. Each direction numbers its messages for the whole session, so
 * that duplicates are found end to end, whatever connections and regions it passes through. Numbers are varuints.
 *
 *   command   | 2 + sequence | how far back the last ordered command is, or 0 | command | payload |
 *   restart   | 1 | era | the next command's sequence | the next message's sequence |
 *
 *   reply     | 2 + sequence | 0 | the command's sequence | status | result, if ok |
 *   event     | 2 + sequence | 1 + event | tick (24 bits) | payload |
 *   sync      | 1 | wire version | schema hash (16 hex digits) | map | entity | tick | owner | era | awaits restart
 *             | commands |
 *
 * A message that starts with 0 is the gateway's own. A region sends a sync whenever a connection reaches the session,
 * and the client then sends its unanswered commands again. A crash begins a new era, in which the region no longer
 * knows what either side has had: the client gives up those commands, and says in a restart where both now count from.
 */
export const WIRE_VERSION = 2;
const CONTROL = 1;
const FIRST_SEQUENCE = 2;
const REPLY = 0;
const FIRST_EVENT = 1;
const HASH_DIGITS = 16;
const EVENT_TICK_BITS = 24;

/** A status's position is its code. */
const STATUSES = ['ok', 'failed', 'rate-limited', 'malformed', 'unavailable', 'outcome-unknown'] as const;
export type ReplyStatus = (typeof STATUSES)[number];

/** How far a message may be ahead of one that is missing; more than a region can have unacked. */
export const MAX_MESSAGES_AHEAD = 1 << 14;
/** How far a client's commands may run ahead of its oldest unanswered one. */
export const MAX_PENDING_COMMANDS = 256;

/**
 * The length of a field of bytes is not counted against the limit, so that 256 KiB of them fit exactly. With it, the
 * longest header, a reply's, stays within the transport's `MESSAGE_HEADER_BYTES` for a session's first 2^35 messages.
 */
const LENGTH_BYTES = 3;
const out = new BitWriter();

/** A message without its sequence, so that one body can go to many sessions. */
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
  out.reset().varuint(FIRST_SEQUENCE + sequence);
  const headBytes = out.finish();
  const message = new Uint8Array(headBytes + body.length);
  message.set(out.bytes.subarray(0, headBytes));
  message.set(body, headBytes);
  return message;
}

/** Undefined for a sync or a restart. */
export function readSequence(input: BitReader): number | undefined {
  const head = input.varuint();
  if (head < CONTROL) throw new MalformedError('the message has no sequence');
  return head === CONTROL ? undefined : head - FIRST_SEQUENCE;
}

/** Throws if `data` does not fit the command's fields, or a message. */
export function commandBody(command: CommandLayout, data: unknown, followsBy: number): MessageBody {
  const lanes = command.payload.store(data);
  out.reset().varuint(followsBy);
  out.varuint(command.index);
  return finishBody(`the command ${command.name}`, command.payload, lanes);
}

/** Reads what follows a command's sequence and its distance from the last ordered one. */
export function readCommand(input: BitReader, layout: GameLayout): { command: CommandLayout; data: unknown } {
  const command = itemAt(layout.commands.list, input.varuint(), 'command');
  const data = command.payload.read(input);
  input.end();
  return { command, data };
}

export interface Restart {
  readonly era: number;
  readonly firstCommand: number;
  readonly firstMessage: number;
}

export function restartMessage({ era, firstCommand, firstMessage }: Restart): Uint8Array {
  out.reset();
  for (const number of [CONTROL, era, firstCommand, firstMessage]) out.varuint(number);
  return out.toBytes();
}

export function readRestart(input: BitReader): Restart {
  const restart = { era: input.varuint(), firstCommand: input.varuint(), firstMessage: input.varuint() };
  input.end();
  // Later sequences count up from these, and must stay exact in a double.
  if (Math.max(restart.firstCommand, restart.firstMessage) > 2 ** 52) throw new MalformedError('a count is too high');
  return restart;
}

export interface Sync {
  readonly entity: EntityId;
  readonly tick: number;
  /** Changes when the player's entity has a new owner. */
  readonly owner: number;
  readonly era: number;
  readonly awaitsRestart: boolean;
  /** The region has every command below this. */
  readonly commands: number;
}

export function syncMessage(layout: GameLayout, sync: Sync): Uint8Array {
  out.reset().varuint(CONTROL);
  out.varuint(WIRE_VERSION);
  for (const digit of layout.hash) out.bits(parseInt(digit, 16), 4);
  out.varuint(layout.mapCode);
  for (const number of [sync.entity, sync.tick, sync.owner, sync.era, Number(sync.awaitsRestart), sync.commands])
    out.varuint(number);
  return out.toBytes();
}

type Named = Pick<GameLayout, 'hash' | 'mapCode'>;

/** Why a client cannot play on a server, or undefined if it can. */
export function mismatchOf(server: Named, client: Named): string | undefined {
  if (server.hash !== client.hash)
    return `the server's game has the schema ${server.hash}, and this client's has ${client.hash}`;
  return server.mapCode === client.mapCode ? undefined : "the server's game has another map than this client's";
}

/** For a sync from a server that runs another game, it returns a sentence that says so. */
export function readSync(input: BitReader, layout: GameLayout): Sync | string {
  const version = input.varuint();
  if (version !== WIRE_VERSION) return `the server speaks wire version ${version}, and this client ${WIRE_VERSION}`;
  const hash = Array.from({ length: HASH_DIGITS }, () => input.bits(4).toString(16)).join('');
  const mismatch = mismatchOf({ hash, mapCode: input.varuint() }, layout);
  if (mismatch !== undefined) return mismatch;
  const [entity, tick, owner, era, awaitsRestart, commands] = Array.from({ length: 6 }, () => input.varuint());
  return { entity, tick, owner, era, awaitsRestart: awaitsRestart !== 0, commands };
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
  /** The result, if the status is `ok`, is next in the reader. */
  | { readonly type: 'reply'; readonly command: number; readonly status: ReplyStatus }
  | { readonly type: 'event'; readonly event: EventLayout; readonly tick: number; readonly data: unknown };

/** Reads what follows the sequence of a message from the zone. */
export function readZoneMessage(input: BitReader, layout: GameLayout, nearTick: number): ZoneMessage {
  const type = input.varuint();
  if (type === REPLY)
    return { type: 'reply', command: input.varuint(), status: itemAt(STATUSES, input.varuint(), 'status') };
  const event = itemAt(layout.events.list, type - FIRST_EVENT, 'event');
  const tick = readTick(input, nearTick, EVENT_TICK_BITS);
  const data = event.payload.read(input);
  input.end();
  return { type: 'event', event, tick, data };
}

export function itemAt<Item>(list: readonly Item[], index: number, what: string): Item {
  if (index >= list.length) throw new MalformedError(`there is no ${what} number ${index}`);
  return list[index];
}

/** Which of a session's numbered messages have arrived, in whatever order. */
export class SequenceFilter {
  /** Every message below this has arrived. */
  contiguous = 0;
  /** Those that have arrived beyond a gap. The owner bounds it, by refusing messages that are too far ahead. */
  readonly ahead = new Set<number>();

  has(sequence: number): boolean {
    return sequence < this.contiguous || this.ahead.has(sequence);
  }

  /** Takes every message below `sequence` to have arrived, and none from there on. */
  restartAt(sequence: number): void {
    this.contiguous = sequence;
    this.ahead.clear();
  }

  /** Records a message, and returns false if it had arrived before. */
  admit(sequence: number): boolean {
    if (this.has(sequence)) return false;
    if (sequence > this.contiguous) this.ahead.add(sequence);
    else
      do this.contiguous++;
      while (this.ahead.delete(this.contiguous));
    return true;
  }
}
