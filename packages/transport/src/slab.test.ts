import { expect, test } from 'vitest';
import { Slab, Slot } from './slab.ts';

const WORDS = 32;

function wordsOf({ page, at }: Slot): Int32Array {
  return page.ints.subarray(at, at + WORDS);
}

test('slots keep their own words while the slab grows', () => {
  const slab = new Slab(WORDS);
  const slots = Array.from({ length: 2000 }, (_, i) => {
    const slot = new Slot(slab);
    wordsOf(slot).fill(i);
    return slot;
  });
  expect(slots.every((slot, i) => wordsOf(slot).every((word) => word === i))).toBe(true);
  expect(slab.capacity).toBe(2048);
});

test('a released slot is used again as zeros, out of reach of its last holder', () => {
  const slab = new Slab(WORDS);
  const first = new Slot(slab);
  wordsOf(first).fill(7);
  first.release();
  first.release();
  const second = new Slot(slab);
  expect(slab.capacity).toBe(1);
  expect([...wordsOf(first)]).toEqual(new Array(WORDS).fill(7));
  wordsOf(first).fill(8);
  wordsOf(new Slot(slab)).fill(9);
  expect([...wordsOf(second)]).toEqual(new Array(WORDS).fill(0));
});
