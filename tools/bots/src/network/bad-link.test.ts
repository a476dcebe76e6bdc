import { Random } from '@fraynet/schema';
import { Counters } from '@fraynet/telemetry';
import { formatAddress, PacketBatch, parseAddress } from '@fraynet/transport';
import { expect, test } from 'vitest';
import { BadLink, type BadLinkOptions } from './bad-link.ts';

/** Sends 5 datagrams each millisecond for a second, and checks that those which arrive are intact. */
function cross(faults: Partial<BadLinkOptions>): { number: number; tookMs: number }[] {
  const clean = {
    delayMs: 0,
    jitterMs: 0,
    lossRatio: 0,
    capacity: 1000,
    random: new Random(1),
    counters: new Counters(),
  };
  const link = new BadLink({ ...clean, ...faults });
  const textOf = (number: number): string => `datagram ${number} from socket ${number} to 127.0.0.1:${number}`;
  const batch = new PacketBatch(5);
  const arrivals: { number: number; tookMs: number }[] = [];
  for (let nowMs = 0; nowMs < 1200; nowMs++) {
    batch.count = 0;
    for (let number = 5 * nowMs; nowMs < 1000 && batch.count < 5; number++) {
      const row = batch.add(number);
      batch.setAddress(row, parseAddress(`127.0.0.1:${number}`));
      batch.setDatagram(row, Buffer.from(textOf(number)));
    }
    link.accept(batch, nowMs);
    link.release(nowMs, (released) => {
      for (let row = 0; row < released.count; row++) {
        const number = released.socket(row);
        expect(Buffer.from(released.datagram(row)).toString()).toBe(textOf(number));
        expect(formatAddress(released.address(row))).toBe(`127.0.0.1:${number}`);
        arrivals.push({ number, tookMs: nowMs - Math.floor(number / 5) });
      }
    });
  }
  return arrivals;
}

test('a plain delay keeps every datagram, in order', () => {
  expect(cross({ delayMs: 40 })).toEqual(Array.from({ length: 5000 }, (_, number) => ({ number, tookMs: 40 })));
});

test('jitter adds up to its amount, and reorders', () => {
  const arrivals = cross({ delayMs: 40, jitterMs: 20 });
  const tookMs = arrivals.map((arrival) => arrival.tookMs);
  expect([arrivals.length, Math.min(...tookMs), Math.max(...tookMs)]).toEqual([5000, 41, 60]);
  expect(arrivals.some(({ number }, i) => number !== i)).toBe(true);
});

test('loss takes its share, and the seed decides which', () => {
  const lossy = (seed: number): unknown[] => cross({ lossRatio: 0.25, random: new Random(seed) });
  expect(lossy(1).length / 5000).toBeCloseTo(0.75, 1);
  expect(lossy(1)).toEqual(lossy(1));
  expect(lossy(1)).not.toEqual(lossy(2));
});

test('a full queue loses datagrams, and counts them', () => {
  const counters = new Counters();
  const arrivals = cross({ delayMs: 99, capacity: 100, counters });
  expect([arrivals.length, counters.dropped('delay-queue-full')]).toEqual([1000, 4000]);
});
