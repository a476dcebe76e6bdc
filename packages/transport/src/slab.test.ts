import { expect, test } from 'vitest';
import { Slab, Slot } from './slab.ts';

const WORDS = 32;

function wordsOf({ page, at }: Slot): Int32Array {
  return page.ints.subarray(at, at + WORDS);
}

function taken(slab: Slab): Slot {
  const slot = new Slot(slab);
  slot.take();
  return slot;
}

test('slots keep their own words while the slab grows', () => {
  const slab = new Slab(WORDS);
  const slots = Array.from({ length: 2000 }, (_, i) => {
    const slot = taken(slab);
    wordsOf(slot).fill(i);
    return slot;
  });
  expect(slots.every((slot, i) => wordsOf(slot).every((word) => word === i))).toBe(true);
  expect(slab.size).toBe(2000);
});

test('a released slot is used again as zeros, out of reach of its last holder', () => {
  const slab = new Slab(WORDS);
  const first = taken(slab);
  wordsOf(first).fill(7);
  first.setRef(7, 'kept');
  first.release();
  first.release();
  const second = taken(slab);
  expect(slab.size).toBe(1);
  expect([...wordsOf(first)]).toEqual(new Array(WORDS).fill(7));
  expect([first.ref(7), second.ref(7)]).toEqual(['kept', undefined]);
  wordsOf(first).fill(8);
  wordsOf(taken(slab)).fill(9);
  expect([...wordsOf(second)]).toEqual(new Array(WORDS).fill(0));
});

test('a cursor shares the slot that it is at, and cannot free it', () => {
  const slab = new Slab(WORDS);
  const cursor = new Slot(slab);
  const slots = [taken(slab), taken(slab)];
  cursor.moveTo(slots[1].index);
  wordsOf(cursor).fill(5);
  cursor.setRef(0, 'shared');
  cursor.release();
  expect(slots.map((slot) => [wordsOf(slot)[0], slot.ref(0)])).toEqual([
    [0, undefined],
    [5, 'shared'],
  ]);
});
