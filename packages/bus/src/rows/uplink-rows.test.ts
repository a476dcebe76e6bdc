import { expect, test } from 'vitest';
import { MalformedRowsError } from './packed-bytes.ts';
import { InputRowsWriter, LinkRowsWriter, readInputRows, readLinkRows } from './uplink-rows.ts';

function rowsIn(bytes: Uint8Array): unknown[] {
  const rows: unknown[] = [];
  readInputRows(bytes, (connection, waitedMs, start, end) => {
    rows.push([connection, waitedMs, [...bytes.subarray(start, end)]]);
  });
  return rows;
}

test('rows come back as the buffer grows, and the next tick starts empty', () => {
  const rows = Array.from({ length: 1000 }, (_, i) => [2 ** 32 - 1 - i, i, Array(i % 7).fill(i % 256)]);
  const writer = new InputRowsWriter();
  for (const [connection, waitedMs, bytes] of rows) {
    writer.add(connection, waitedMs, Uint8Array.of(...bytes, 99), bytes.length);
  }
  expect(rowsIn(writer.take())).toEqual(rows);
  expect(rowsIn(writer.take())).toEqual([]);
});

test('a wait out of range stops at the limit', () => {
  const writer = new InputRowsWriter();
  for (const waitedMs of [-3, 1e6]) writer.add(1, waitedMs, new Uint8Array(0), 0);
  expect(rowsIn(writer.take()).map((row) => row[1])).toEqual([0, 0xffff]);
});

test('a row that is cut anywhere is malformed', () => {
  const writer = new InputRowsWriter();
  writer.add(1, 2, Uint8Array.of(3, 4), 2);
  const bytes = writer.take();
  for (let end = 1; end < bytes.length; end++) expect(() => rowsIn(bytes.subarray(0, end))).toThrow(MalformedRowsError);
});

test('times are rounded and capped, and a row that is cut short is refused', () => {
  const writer = new LinkRowsWriter();
  writer.add(2 ** 40, 49.6, 0.2);
  writer.add(7, 1e6, 1e6);
  const rows = writer.take();
  const read: number[] = [];
  readLinkRows(rows, (...row) => read.push(...row));
  expect(read).toEqual([2 ** 40, 50, 0, 7, 0xffff, 0xffff]);
  expect(() => readLinkRows(rows.subarray(1), () => undefined)).toThrow(MalformedRowsError);
});
