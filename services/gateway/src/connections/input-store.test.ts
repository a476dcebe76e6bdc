import { expect, test } from 'vitest';
import { InputStore } from './input-store.ts';

test('places do not overlap, keep their bytes as the store grows, and are used again once it is cleared', () => {
  const store = new InputStore();
  const starts = Array.from({ length: 200 }, (_, i) => {
    const start = store.reserve(960);
    store.bytes.fill(i, start, start + 960);
    return start;
  });
  expect(starts.every((start, i) => store.bytes[start] === i && store.bytes[start + 959] === i)).toBe(true);
  store.clear();
  expect(store.reserve(1)).toBe(0);
});
