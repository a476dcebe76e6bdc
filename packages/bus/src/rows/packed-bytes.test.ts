import { expect, test } from 'vitest';
import { PackedBytes, viewOf } from './packed-bytes.ts';

test('places do not overlap, keep their bytes as the buffer grows, and are used again once it is emptied', () => {
  const buffer = new PackedBytes();
  const starts = Array.from({ length: 200 }, (_, i) => {
    const start = buffer.append(960);
    buffer.bytes.fill(i, start, start + 960);
    return start;
  });
  expect(starts.every((start, i) => buffer.bytes[start] === i && buffer.bytes[start + 959] === i)).toBe(true);
  buffer.take();
  expect(buffer.append(1)).toBe(0);
});

test('copies of any length lie end to end, also one that makes the buffer grow', () => {
  const source = Uint8Array.from({ length: 200 }, (_, i) => 255 - i);
  const buffer = new PackedBytes();
  const expected: number[] = [];
  for (let length = 0; length <= 100; length++) {
    expect(buffer.appendCopy(viewOf(source), source.length - length, length)).toBe(expected.length);
    expected.push(...source.subarray(source.length - length));
  }
  expect([...buffer.take()]).toEqual(expected);
});
