import { MalformedRowsError, PackedBytes, viewOf } from './packed-bytes.ts';

/*
 *   0            4        6        8
 *   | connection | waited | length | message |        little-endian
 *
 * `waited` is the time from the message's arrival to the publish, in milliseconds.
 */
const WAITED = 4;
const LENGTH = 6;
const HEADER_BYTES = 8;
const MAX_WAITED_MS = 0xffff;

export class InputRowsWriter {
  readonly #out = new PackedBytes();

  /** Appends the `length` bytes of `message` from `start`. */
  add(connection: number, waitedMs: number, message: Uint8Array, length: number, start = 0): void {
    const at = this.#out.append(HEADER_BYTES + length);
    const { view, bytes } = this.#out;
    view.setUint32(at, connection, true);
    view.setUint16(at + WAITED, Math.min(Math.max(waitedMs, 0), MAX_WAITED_MS), true);
    view.setUint16(at + LENGTH, length, true);
    for (let i = 0; i < length; i++) bytes[at + HEADER_BYTES + i] = message[start + i];
  }

  take(): Uint8Array {
    return this.#out.take();
  }
}

/** Calls `onRow` with where each message lies in `rows`. */
export function readInputRows(
  rows: Uint8Array,
  onRow: (connection: number, waitedMs: number, start: number, end: number) => void,
): void {
  const view = viewOf(rows);
  for (let at = 0; at < rows.length;) {
    const start = at + HEADER_BYTES;
    const end = start > rows.length ? start : start + view.getUint16(at + LENGTH, true);
    if (end > rows.length) throw new MalformedRowsError(`the input row at byte ${at} is cut short`);
    onRow(view.getUint32(at, true), view.getUint16(at + WAITED, true), start, end);
    at = end;
  }
}
