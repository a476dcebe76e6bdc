import { TAG_BYTES } from './netcode/ciphers.ts';
import { MAX_PAYLOAD_BYTES } from './netcode/packet.ts';

/** Passes whole through nearly every tunnel and VPN. */
export const DEFAULT_DATAGRAM_BYTES = 1024;
/** netcode's largest payload under its shortest header. */
export const MAX_DATAGRAM_BYTES = 2 + MAX_PAYLOAD_BYTES + TAG_BYTES;
/** The prefix, the tag, and a sequence of five bytes, which lasts for years at any rate. */
export const PACKET_OVERHEAD_BYTES = 1 + 5 + TAG_BYTES;
/** The same with a sequence of three bytes, which lasts for six days at 30 packets a second. */
export const USUAL_PACKET_OVERHEAD_BYTES = 1 + 3 + TAG_BYTES;

/** The largest unreliable message from a client. It leaves its datagram room for the longest ack. */
export const MAX_UNRELIABLE_BYTES = 960;
/** The largest reliable message that a game may send. */
export const MAX_MESSAGE_BYTES = 256 * 1024;
/** What the session layer may add to such a message. */
export const MESSAGE_HEADER_BYTES = 16;
export const MAX_RELIABLE_BYTES = MAX_MESSAGE_BYTES + MESSAGE_HEADER_BYTES;
/** What a connection may hold of reliable messages that are not yet acked. */
export const MAX_BACKLOG_BYTES = 2 * 1024 * 1024;
export const MAX_DETAIL_BYTES = 255;
/** How long either end goes without sending. */
export const KEEP_ALIVE_MS = 250;

export class MessageTooLargeError extends RangeError {
  override readonly name = 'MessageTooLargeError';

  constructor(bytes: number, limitBytes: number) {
    super(`the message has ${bytes} bytes, over the limit of ${limitBytes}; send it in parts`);
  }
}

/** With fewer sends a second, a client would take its gateway to be silent. */
export const MIN_SEND_HZ = 5;
const MAX_SEND_HZ = 240;
export const MIN_BUDGET_KBIT = 16;
export const MAX_BUDGET_KBIT = 1_000_000;
/** The least that a send is worth making for, since headers and own state take over half of it. */
const MIN_SEND_BYTES = 128;

/**
 * The most that a client wants to be sent.
 *
 * @example
 * client.limit({ sendHz: 10, budgetKbit: 64 });
 */
export interface Limits {
  /**
   * Sends a second, from 5 to 240. The client gets the game's rate, divided by a whole number.
   * @defaultValue the game's `sendHz`
   */
  readonly sendHz?: number;
  /**
   * From 16 to 1,000,000, counting UDP and IP headers.
   * @defaultValue the gateway's budget
   */
  readonly budgetKbit?: number;
}

/** How many sends to leave out after each, so as to keep to the rate, and to spend a small budget on fewer headers. */
export function skipsFor({ sendHz = Infinity, budgetKbit = Infinity }: Limits, gameSendHz: number): number {
  const affordableHz = (budgetKbit * 1000) / 8 / MIN_SEND_BYTES;
  return Math.max(0, Math.ceil(gameSendHz / Math.min(sendHz, affordableHz)) - 1) | 0;
}

/** Returns a checked copy, or throws `RangeError`. */
export function checkLimits({ sendHz, budgetKbit, ...others }: Limits): Limits {
  const unknown = Object.keys(others).at(0);
  if (unknown !== undefined) throw new RangeError(`there is no limit "${unknown}"; there are sendHz and budgetKbit`);
  if (sendHz !== undefined) checkWhole('sendHz', sendHz, MIN_SEND_HZ, MAX_SEND_HZ);
  if (budgetKbit !== undefined) checkWhole('budgetKbit', budgetKbit, MIN_BUDGET_KBIT, MAX_BUDGET_KBIT);
  return { sendHz, budgetKbit };
}

/** Throws unless `value` is a whole number from `min` to `max`. */
export function checkWhole(name: string, value: number, min: number, max: number): void {
  if (!Number.isInteger(value) || value < min || value > max) {
    throw new RangeError(`${name} is ${value}; it must be a whole number from ${min} to ${max}`);
  }
}
