// A tick travels as its low bits alone. The reader knows roughly what the tick is, and takes the nearest one that has
// those bits. Ticks never wrap in memory.
import type { BitReader, BitWriter } from '@fraynet/schema';

export function writeTick(out: BitWriter, tick: number, bits: number): void {
  out.bits(tick % (1 << bits), bits);
}

/** `nearTick` may be a clock's reading, between two ticks. */
export function readTick(input: BitReader, nearTick: number, bits: number): number {
  const near = Math.floor(nearTick);
  const unused = 32 - bits;
  return near + (((input.bits(bits) - near) << unused) >> unused);
}
