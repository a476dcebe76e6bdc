import { CHUNK_BITS } from '@fraynet/replication';
import { expect, test } from 'vitest';
import { MAX_SLOTS, SlotPool } from './slot-pool.ts';

test('kinds that come in turns share no chunk', () => {
  const pool = new SlotPool(2, 10);
  const slots = Array.from({ length: 200 }, (_, i) => pool.take(i % 2));
  expect(new Set(slots).size).toBe(200);
  expect(slots.filter((slot, i) => (slot >> CHUNK_BITS) % 2 !== i % 2)).toEqual([]);
});

test('freed slots go back to their kind after the quarantine, in order', () => {
  const pool = new SlotPool(2, 10);
  for (let i = 0; i < 3; i++) pool.take(0);
  for (const slot of [2, 0]) pool.free(slot, 0, 5);
  pool.settle(14);
  expect(pool.take(0)).toBe(3);
  pool.settle(15);
  expect([1, 0, 0, 0].map((kind) => pool.take(kind))).toEqual([32, 0, 2, 4]);
});

test("with no chunk left it takes another kind's slots, then those in quarantine, and then throws", () => {
  const pool = new SlotPool(2, 10);
  pool.take(1);
  const slots = new Set(Array.from({ length: MAX_SLOTS - 1 }, () => pool.take(0)));
  expect([slots.size, slots.has(0)]).toEqual([MAX_SLOTS - 1, false]);
  pool.free(70, 0, 1);
  expect(pool.take(1)).toBe(70);
  expect(() => pool.take(0)).toThrow('slots are in use');
});
