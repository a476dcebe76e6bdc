import { MalformedRowsError, PackedBytes, viewOf } from './packed-bytes.ts';

/*
 *   0              8     10       12
 *   | entity (f64) | rtt | jitter |        little-endian, in milliseconds
 */
const RTT = 8;
const JITTER = 10;
const ROW_BYTES = 12;
const MAX_MS = 0xffff;

/** What a gateway has measured of its players' links. */
export class LinkRowsWriter {
  readonly #out = new PackedBytes();

  add(entity: number, rttMs: number, jitterMs: number): void {
    const at = this.#out.append(ROW_BYTES);
    const { view } = this.#out;
    view.setFloat64(at, entity, true);
    view.setUint16(at + RTT, Math.min(Math.round(rttMs), MAX_MS), true);
    view.setUint16(at + JITTER, Math.min(Math.round(jitterMs), MAX_MS), true);
  }

  take(): Uint8Array {
    return this.#out.take();
  }
}

export function readLinkRows(rows: Uint8Array, onRow: (entity: number, rttMs: number, jitterMs: number) => void): void {
  if (rows.length % ROW_BYTES !== 0) throw new MalformedRowsError(`${rows.length} bytes are not whole link rows`);
  const view = viewOf(rows);
  for (let at = 0; at < rows.length; at += ROW_BYTES)
    onRow(view.getFloat64(at, true), view.getUint16(at + RTT, true), view.getUint16(at + JITTER, true));
}
