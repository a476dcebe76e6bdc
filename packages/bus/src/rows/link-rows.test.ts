import { expect, test } from 'vitest';
import { LinkRowsWriter, readLinkRows } from './link-rows.ts';
import { MalformedRowsError } from './packed-bytes.ts';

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
