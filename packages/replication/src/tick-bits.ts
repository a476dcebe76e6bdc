import type { BitReader, BitWriter } from '@fraynet/schema';

// Ticks never wrap in memory. The wire carries their low bits, and the reader takes the nearest tick that has them.

export function writeTick(out: BitWriter, tick: number, bits: number): void {
  out.bits(tick % (1 << bits), bits);
}

/** `nearTick` may be a clock's reading, between two ticks. */
export function readTick(input: BitReader, nearTick: number, bits: number): number {
  return nearestWithLowBits(input.bits(bits), Math.floor(nearTick), bits);
}

/** The number closest to `near` whose low `bits` bits are `low`. */
export function nearestWithLowBits(low: number, near: number, bits: number): number {
  const unused = 32 - bits;
  return near + (((low - near) << unused) >> unused);
}
