/*
 * A payload is a run of frames, told apart by their first byte. Integers are little-endian.
 *
 *   padding      | 0x00 |
 *   unreliable   | 0x01 | message, to the payload's end |
 *   overflow     | 0x02 | message, to the payload's end |
 *   close        | 0x03 | reason | detail in UTF-8, to the payload's end |
 *   channels     | 0x04 | channel messages, to the payload's end; see channels.ts |
 *   ack          | 0x10 to 0x1f | see ack-ranges.ts
 *   piece        | 0x80 to 0xff | see pieces.ts
 */
export const Frame = {
  padding: 0x00,
  unreliable: 0x01,
  overflow: 0x02,
  close: 0x03,
  channels: 0x04,
  ack: 0x10,
  piece: 0x80,
} as const;

export const MESSAGE_FRAME_HEADER_BYTES = 1;
