// The checksummed frames of which journals and replays are made. A frame is a header of fixed size and then a body. The
// header holds the body's length, the body's CRC-32, and a CRC-32 of the header's own bytes before that field, each a
// little-endian u32. The header's checksum tells a damaged length from a last write that a crash cut short.
import { crc32 } from 'node:zlib';
import { viewOf } from '@fraynet/bus';

/** The byte offsets in a format's header, which may have other fields too. */
export interface FrameLayout {
  readonly bodyBytes: number;
  readonly bodyCrc: number;
  readonly headerCrc: number;
  /** Where the header ends. */
  readonly body: number;
}

/** Fills in the length and the checksums of a frame whose body and other fields have been written. */
export function sealFrame<Bytes extends Uint8Array>(layout: FrameLayout, frame: Bytes): Bytes {
  const view = viewOf(frame);
  view.setUint32(layout.bodyBytes, frame.length - layout.body, true);
  view.setUint32(layout.bodyCrc, crc32(frame.subarray(layout.body)), true);
  view.setUint32(layout.headerCrc, crc32(frame.subarray(0, layout.headerCrc)), true);
  return frame;
}

/** The length of the frame that begins with these bytes, or undefined if its header is damaged. */
export function frameBytes(layout: FrameLayout, header: Uint8Array): number | undefined {
  const view = viewOf(header);
  const isIntact = crc32(header.subarray(0, layout.headerCrc)) === view.getUint32(layout.headerCrc, true);
  return isIntact ? layout.body + view.getUint32(layout.bodyBytes, true) : undefined;
}

export function hasIntactBody(layout: FrameLayout, frame: Uint8Array): boolean {
  return crc32(frame.subarray(layout.body)) === viewOf(frame).getUint32(layout.bodyCrc, true);
}

/** After a power cut, a file can have its new length but zeros in place of its new data. That is not damage. */
export function isBlank(bytes: Uint8Array): boolean {
  return bytes.every((byte) => byte === 0);
}
