/*
 * A payload is a run of frames, told apart by their first byte. Integers are little-endian.
 *
 *   padding      | 0x00 |
 *   unreliable   | 0x01 | message, to the payload's end |
 *   overflow     | 0x02 | message, to the payload's end |
 *   close        | 0x03 | reason | detail in UTF-8, to the payload's end |
 *   channels     | 0x04 | channel messages, to the payload's end; see channels.ts |
 *   ack          | 0x10 to 0x1f | see ack-ranges.ts
 *   short ack    | 0x40 to 0x7f | see ack-ranges.ts; an unreliable message follows it, to the payload's end |
 *   fragment     | 0x80 to 0xff | see below
 */
export const Frame = {
  padding: 0x00,
  unreliable: 0x01,
  overflow: 0x02,
  close: 0x03,
  channels: 0x04,
  ack: 0x10,
  shortAck: 0x40,
  fragment: 0x80,
} as const;

export const MESSAGE_FRAME_HEADER_BYTES = 1;

/*
 * A reliable message travels as one fragment, or as several that are numbered in a row. Ordered and unordered messages
 * go through separate queues, each of which numbers its own fragments, so neither waits for the other.
 *
 *   0                                            1                 2              4
 *   | 1, unordered, first, last, length's top 4 | length's low 8 | number (u16) | bytes |
 */
export const FragmentFlag = { unordered: 0x40, first: 0x20, last: 0x10 } as const;
export const WHOLE_MESSAGE = FragmentFlag.first | FragmentFlag.last;
export const FRAGMENT_HEADER_BYTES = 4;
export const FRAGMENT_NUMBER_MASK = 0xffff;

/** How far a queue's sender may run ahead of its oldest unacked fragment, and so how much a receiver must hold. */
export const WINDOW_FRAGMENTS = 1024;
export const WINDOW_BYTES = 128 * 1024;
/** So that fragment numbers cannot come round while the replay window still admits a delayed packet. */
export const MAX_FRAGMENTS_PER_PACKET = 64;

/** Returns where the frame ends. */
export function writeFragment(
  bytes: Uint8Array,
  at: number,
  flags: number,
  number: number,
  fragment: Uint8Array,
): number {
  bytes[at] = Frame.fragment | flags | (fragment.length >> 8);
  bytes[at + 1] = fragment.length;
  bytes[at + 2] = number;
  bytes[at + 3] = number >> 8;
  bytes.set(fragment, at + FRAGMENT_HEADER_BYTES);
  return at + FRAGMENT_HEADER_BYTES + fragment.length;
}

export function fragmentLength(bytes: Uint8Array, at: number): number {
  return ((bytes[at] & 0x0f) << 8) | bytes[at + 1];
}

export function fragmentNumber(bytes: Uint8Array, at: number): number {
  return bytes[at + 2] | (bytes[at + 3] << 8);
}
