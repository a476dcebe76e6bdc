// The rows of an Uplink, which a gateway sends to each region on each tick.
import { MalformedRowsError, RowsWriter, viewOf } from './packed-bytes.ts';

/** A gateway sends its uplinks this long before the zones tick, which covers a late timer and the trip over the bus. */
export const UPLINK_LEAD_MS = 4;

/*
 *            0              8        10       12
 *   inputs   | entity (f64) | waited | length | message |        little-endian
 *   links    | entity (f64) | rtt    | jitter |
 *
 * Times are in milliseconds. `waited` is the time from the message's arrival at the gateway to the publish.
 */
const WAITED = 8;
const LENGTH = 10;
const INPUT_HEADER_BYTES = 12;
const RTT = 8;
const JITTER = 10;
const LINK_BYTES = 12;
const MAX_MS = 0xffff;

export class InputRowsWriter extends RowsWriter {
  /** Appends the `length` bytes of `message` from `start`. */
  add(entity: number, waitedMs: number, message: Uint8Array, length: number, start = 0): void {
    const at = this.out.append(INPUT_HEADER_BYTES + length);
    const { view, bytes } = this.out;
    view.setFloat64(at, entity, true);
    view.setUint16(at + WAITED, Math.min(Math.max(waitedMs, 0), MAX_MS), true);
    view.setUint16(at + LENGTH, length, true);
    for (let i = 0; i < length; i++) bytes[at + INPUT_HEADER_BYTES + i] = message[start + i];
  }
}

/** Calls `onRow` with where each message lies in `rows`. */
export function readInputRows(
  rows: Uint8Array,
  onRow: (entity: number, waitedMs: number, start: number, end: number) => void,
): void {
  const view = viewOf(rows);
  for (let at = 0; at < rows.length;) {
    const start = at + INPUT_HEADER_BYTES;
    const end = start > rows.length ? start : start + view.getUint16(at + LENGTH, true);
    if (end > rows.length) throw new MalformedRowsError(`the input row at byte ${at} is cut short`);
    onRow(view.getFloat64(at, true), view.getUint16(at + WAITED, true), start, end);
    at = end;
  }
}

/** What a gateway has measured of its players' links. */
export class LinkRowsWriter extends RowsWriter {
  add(entity: number, rttMs: number, jitterMs: number): void {
    const at = this.out.append(LINK_BYTES);
    const { view } = this.out;
    view.setFloat64(at, entity, true);
    view.setUint16(at + RTT, Math.min(Math.round(rttMs), MAX_MS), true);
    view.setUint16(at + JITTER, Math.min(Math.round(jitterMs), MAX_MS), true);
  }
}

export function readLinkRows(rows: Uint8Array, onRow: (entity: number, rttMs: number, jitterMs: number) => void): void {
  if (rows.length % LINK_BYTES !== 0) throw new MalformedRowsError(`${rows.length} bytes are not whole link rows`);
  const view = viewOf(rows);
  for (let at = 0; at < rows.length; at += LINK_BYTES)
    onRow(view.getFloat64(at, true), view.getUint16(at + RTT, true), view.getUint16(at + JITTER, true));
}
