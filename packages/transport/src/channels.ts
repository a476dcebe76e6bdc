/*
 * Numbered channels carry the traffic that shares a connection with the world's. Channels 1 to 127 lead to the other
 * clients in the sender's peer group: channel 1 + N is the peer in slot N, and an unreliable message on any of them
 * goes to every peer. Each other channel leads to whichever service offers it to the gateways.
 *
 *   reliable message   | 0 | 4 | channel | bytes |        empty, from a service's channel: the service has lost the client
 *   channel frame      for each unreliable message: | channel | length (u16, little-endian) | bytes |
 */
const MARK = [0, 4] as const;
const HEADER_BYTES = 3;

export const FIRST_PEER_CHANNEL = 1;
const LAST_PEER_CHANNEL = 127;
/** The largest unreliable message on a channel. */
export const MAX_CHANNEL_FRAME_BYTES = 900;

export interface ChannelMessage {
  readonly channel: number;
  readonly bytes: Uint8Array;
}

export function isPeerChannel(channel: number): boolean {
  return channel >= FIRST_PEER_CHANNEL && channel <= LAST_PEER_CHANNEL;
}

/** Writes it as a reliable message. */
export function writeChannelMessage({ channel, bytes }: ChannelMessage): Uint8Array {
  return withHeader([...MARK, channel], bytes);
}

/** Undefined for any other reliable message. */
export function readChannelMessage(message: Uint8Array): ChannelMessage | undefined {
  if (message.length < HEADER_BYTES || message[0] !== MARK[0] || message[1] !== MARK[1]) return undefined;
  return { channel: message[2], bytes: message.subarray(HEADER_BYTES) };
}

/** Writes it as an unreliable message. Any number of these, end to end, make one channel frame. */
export function writeChannelFrame({ channel, bytes }: ChannelMessage): Uint8Array {
  return withHeader([channel, bytes.length & 0xff, bytes.length >> 8], bytes);
}

/** Copies each message out of a frame. Undefined if the frame is malformed. */
export function readChannelFrame(frame: Uint8Array): ChannelMessage[] | undefined {
  const messages: ChannelMessage[] = [];
  for (let at = 0; at < frame.length;) {
    const length = frame[at + 1] | (frame[at + 2] << 8);
    const start = at + HEADER_BYTES;
    if (length > MAX_CHANNEL_FRAME_BYTES || start + length > frame.length) return undefined;
    messages.push({ channel: frame[at], bytes: new Uint8Array(frame.subarray(start, start + length)) });
    at = start + length;
  }
  return messages;
}

function withHeader(header: readonly number[], bytes: Uint8Array): Uint8Array {
  const whole = new Uint8Array(header.length + bytes.length);
  whole.set(header);
  whole.set(bytes, header.length);
  return whole;
}
