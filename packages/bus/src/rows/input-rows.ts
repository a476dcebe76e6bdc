import { MalformedRowsError, PackedBytes, viewOf } from './packed-bytes.ts';

/*
 *   0              8        10       12
 *   | entity (f64) | waited | length | message |        little-endian
 *
 * `waited` is the time from the message's arrival to the publish, in milliseconds.
 */
const WAITED = 8;
const LENGTH = 10;
const HEADER_BYTES = 12;
const MAX_WAITED_MS = 0xffff;

export class InputRowsWriter {
  readonly #out = new PackedBytes();

  get isEmpty(): boolean {
    return this.#out.length === 0;
  }

  /** Appends the `length` bytes of `message` from `start`. */
  add(entity: number, waitedMs: number, message: Uint8Array, length: number, start = 0): void {
    const at = this.#out.append(HEADER_BYTES + length);
    const { view, bytes } = this.#out;
    view.setFloat64(at, entity, true);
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
  onRow: (entity: number, waitedMs: number, start: number, end: number) => void,
): void {
  const view = viewOf(rows);
  for (let at = 0; at < rows.length;) {
    const start = at + HEADER_BYTES;
    const end = start > rows.length ? start : start + view.getUint16(at + LENGTH, true);
    if (end > rows.length) throw new MalformedRowsError(`the input row at byte ${at} is cut short`);
    onRow(view.getFloat64(at, true), view.getUint16(at + WAITED, true), start, end);
    at = end;
  }
}
