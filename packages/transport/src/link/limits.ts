import { TAG_BYTES } from '../aead.ts';
import { MAX_PAYLOAD_BYTES } from '../netcode/packet.ts';

/** Passes whole through nearly every tunnel and VPN. */
export const DEFAULT_DATAGRAM_BYTES = 1024;
/** netcode's largest payload under its shortest header. */
export const MAX_DATAGRAM_BYTES = 2 + MAX_PAYLOAD_BYTES + TAG_BYTES;
/** The prefix, the tag, and a sequence of five bytes, which lasts for years at any rate. */
export const PACKET_OVERHEAD_BYTES = 1 + 5 + TAG_BYTES;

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
