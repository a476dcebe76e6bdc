import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Slab, Slot } from '../slab.ts';
import { ackBytes, ackNewestLow16, markUsed, MAX_ACK_BYTES, readAckRuns, writeAck } from './ack-ranges.ts';
import { LINK_WORDS } from './secure-link.ts';

/** Writes an ack into `roomBytes`, and returns the packets that it names. */
function named(window: Slot, newest: number, roomBytes = MAX_ACK_BYTES): number[] {
  const bytes = new Uint8Array(64);
  const end = writeAck(window, bytes, 0, roomBytes, 0);
  const packets: number[] = [];
  if (end === 0) return packets;
  expect(ackBytes(bytes[0])).toBe(end);
  expect(end).toBeLessThanOrEqual(roomBytes);
  readAckRuns(bytes, 0, (newest & ~0xffff) | ackNewestLow16(bytes, 0), {
    onAckedRun(from, count) {
      for (let i = 0; i < count; i++) packets.push((from - i) | 0);
    },
  });
  return packets;
}

test('an ack names the newest packets that arrived and no others, as many as it has room for', () => {
  const bases = fc.constantFrom(0, 2 ** 16 - 100, 2 ** 31 - 100, -100);
  const arrivals = fc.uniqueArray(fc.nat(255), { minLength: 1, maxLength: 200 });
  fc.assert(
    fc.property(bases, arrivals, fc.integer({ min: 5, max: 40 }), (base, offsets, roomBytes) => {
      const window = new Slot(new Slab(LINK_WORDS));
      window.take();
      for (const offset of offsets) markUsed(window, (base + offset) | 0, true, 0, 0);
      const newestFirst = offsets.toSorted((a, b) => b - a).map((offset) => (base + offset) | 0);
      const runsThatFit = Math.min((roomBytes - 3) >> 1, 16);
      let runs = 0;
      const expected = newestFirst.filter((packet, i) => {
        if (i === 0 || newestFirst[i - 1] !== ((packet + 1) | 0)) runs++;
        return runs <= runsThatFit;
      });
      expect(named(window, newestFirst[0], roomBytes)).toEqual(expected);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a packet is named in eight acks, and then no more', () => {
  const window = new Slot(new Slab(LINK_WORDS));
  window.take();
  const namings = Array.from({ length: 12 }, (_, i) => {
    markUsed(window, 2 * i, true, 0, 0);
    return named(window, 2 * i).includes(0);
  });
  expect(namings.filter(Boolean)).toHaveLength(8);
  expect(Array.from({ length: 12 }, () => named(window, 22)).filter((packets) => packets.length > 0)).toHaveLength(7);
});
