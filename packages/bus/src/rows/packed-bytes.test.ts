import { expect, test } from 'vitest';
import { PackedBytes } from './packed-bytes.ts';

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
