import { BitReader, BitWriter } from '@fraynet/schema';
import { expect, test } from 'vitest';
import { readTick, writeTick } from './ticks.ts';

test.each([10, 24])('%d low bits name a tick up to half their range from the one that the reader expects', (bits) => {
  const half = 2 ** (bits - 1);
  for (const tick of [0, 2 ** 16, 2 ** 24 - 1, 2 ** 24, 2 ** 31, 2 ** 32 - 1, 2 ** 32, 2 ** 45 + 7]) {
    const out = new BitWriter();
    writeTick(out, tick, bits);
    const bytes = out.toBytes();
    const read = (offset: number) => readTick(new BitReader().reset(bytes), tick + offset, bits);
    expect([1 - half, -1, 0, 0.5, half].map(read)).toEqual(Array(5).fill(tick));
    expect(read(half + 1)).toBe(tick + 2 * half);
  }
});
