import { bytesToHex } from '@noble/ciphers/utils.js';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import {
  MAX_BACKLOG_BYTES,
  MAX_MESSAGE_BYTES,
  MAX_RELIABLE_BYTES,
  MESSAGE_HEADER_BYTES,
  MessageTooLargeError,
} from '../limits.ts';
import { CLEAN, CUT, TERRIBLE } from '../testing/index.ts';
import { LinkPair } from '../testing/link-pair.ts';
import { HISTORY_PACKETS } from './acked-link.ts';
import { FragmentFlag, WINDOW_BYTES, writeFragment } from './frames.ts';

const hex = (messages: Uint8Array[]): string[] => messages.map(bytesToHex);

function fragmentFrame(flags: number, number: number, length: number): Uint8Array {
  const frame = new Uint8Array(4 + length);
  writeFragment(frame, 0, flags, number, new Uint8Array(length));
  return frame;
}

describe.each([
  { seed: 1, firstSequence: 0 },
  { seed: 2, firstSequence: 2 ** 16 - 200 },
  { seed: 3, firstSequence: 2 ** 31 - 200 },
  { seed: 4, firstSequence: 2 ** 32 - 200 },
])('with 25% loss, 25% duplicates, reordering and 500 ms RTT, from sequence $firstSequence', (options) => {
  test('reliable messages arrive exactly once, and the ordered ones in order', () => {
    const pair = new LinkPair(options);
    const { a, b, random } = pair;
    const sent = { ordered: [] as Uint8Array[], unordered: [] as Uint8Array[] };
    pair.setFaults(TERRIBLE);
    pair.run(5000, (step) => {
      const message = random.bytes(step === 99 ? MAX_RELIABLE_BYTES : random.below(step % 20 === 0 ? 5000 : 40));
      const unordered = random.next() < 0.3;
      sent[unordered ? 'unordered' : 'ordered'].push(message);
      a.link.queue(message, unordered);
      b.link.queue(message, unordered);
      a.sendTagged(step, { length: 4 + random.below(900) });
    });
    pair.run(60_000);
    for (const end of [a, b]) {
      expect(hex(end.ordered)).toEqual(hex(sent.ordered));
      expect(hex(end.unordered).sort()).toEqual(hex(sent.unordered).sort());
      expect(end.link.heldBytes + end.link.sendableBytes).toBe(0);
      expect(Math.max(...end.datagrams.map(({ length }) => length))).toBeLessThanOrEqual(1024);
      expect(end.drops).not.toContain('reliable-window');
    }
  });

  test('each unreliable message gets one verdict, and delivered means used', () => {
    const pair = new LinkPair(options);
    const { a, b } = pair;
    pair.setFaults(TERRIBLE);
    pair.run(10_000, (step) => {
      a.sendTagged(step, { overflow: step % 3 > 0 });
    });
    pair.run(4000);
    const delivered = a.verdicts.filter(([, verdict]) => verdict).map(([tag]) => tag);
    expect(a.verdicts.map(([tag]) => tag).sort((x, y) => x - y)).toEqual([...Array(1000).keys()]);
    expect(delivered.filter((tag) => !b.tagsUsed.includes(tag))).toEqual([]);
    expect(delivered.length).toBeGreaterThan(0.97 * b.tagsUsed.length);
    expect(a.link.rttMs).toBeGreaterThan(440);
    expect(a.link.rttMs).toBeLessThan(560);
  });
});

test('a message overtaken on its own channel is discarded and reported lost; the other channel is not affected', () => {
  const pair = new LinkPair();
  const { a, b } = pair;
  a.wire.faults = CUT;
  a.sendTagged(0);
  a.sendTagged(1, { overflow: true });
  a.sendTagged(2, { overflow: true });
  a.wire.faults = CLEAN;
  for (const datagram of a.datagrams.toReversed()) b.receive(datagram);
  pair.run(1000);
  expect(b.tagsUsed).toEqual([2, 0]);
  expect(b.drops).toEqual(['frame-stale']);
  expect(Object.fromEntries(a.verdicts)).toEqual({ 0: true, 1: false, 2: true });
});

test('an unordered message waits for no lost one, and an ordered one only for its own queue', () => {
  const pair = new LinkPair();
  const { a, b } = pair;
  a.wire.faults = CUT;
  a.link.queue(Uint8Array.of(1), true);
  pair.run(10);
  a.wire.faults = CLEAN;
  a.link.queue(Uint8Array.of(2), true);
  a.link.queue(Uint8Array.of(3), false);
  pair.run(20);
  expect([hex(b.unordered), hex(b.ordered)]).toEqual([['02'], ['03']]);
  pair.run(1000);
  expect(hex(b.unordered)).toEqual(['02', '01']);
});

test('a listener that throws does not hold up the messages behind', () => {
  const pair = new LinkPair();
  const { a, b } = pair;
  a.wire.faults = CUT;
  for (const byte of [1, 2]) {
    a.link.queue(Uint8Array.of(byte), false);
    pair.run(10);
  }
  a.wire.faults = CLEAN;
  b.receive(a.datagrams[1]);
  vi.spyOn(b, 'onMessage').mockImplementationOnce(() => {
    throw new Error('a bug in the game');
  });
  expect(() => b.receive(a.datagrams[0])).toThrow('a bug in the game');
  pair.run(1000);
  expect(hex(b.ordered)).toEqual(['02']);
});

test('fragment numbers wrap unnoticed', () => {
  const pair = new LinkPair();
  pair.setFaults({ delayMs: 10, jitterMs: 20, loss: 0.02 });
  pair.run(7000, (step) => {
    for (let i = 0; i < 100; i++) pair.a.link.queue(Uint8Array.of((step * 100 + i) % 251), false);
  });
  pair.run(3000);
  expect(pair.b.ordered).toHaveLength(70_000);
  expect(pair.b.ordered.every(([byte], i) => byte === i % 251)).toBe(true);
});

test('in steady state an ack and the header of a message cost four bytes together, keep-alives or not', () => {
  const pair = new LinkPair();
  for (let step = 0; step < 50; step++) {
    if (step % 5 === 0) pair.b.link.sendKeepAlive(0, 0, pair.b.nowMs);
    pair.a.sendTagged(step);
    pair.b.sendTagged(step);
    pair.wait(30);
  }
  expect(new Set(pair.a.datagrams.slice(1).map(({ length }) => length))).toEqual(new Set([2 + 4 + 4 + 16]));
});

test.each([64, 65])('the ack of a run of %i packets gives each its verdict, in whichever form it fits', (count) => {
  const pair = new LinkPair();
  for (let tag = 0; tag < count; tag++) pair.a.sendTagged(tag);
  pair.wait(10);
  pair.b.sendTagged(7);
  pair.wait(10);
  expect(pair.a.verdicts.filter(([, delivered]) => delivered)).toHaveLength(count);
  expect(pair.a.tagsUsed).toEqual([7]);
});

test('the round trip leaves out the time that an ack waited, and slow acks are not taken for loss', () => {
  const pair = new LinkPair();
  pair.setFaults({ delayMs: 20 });
  for (let step = 0; step < 500; step++) {
    if (step % 3 === 0) pair.a.sendTagged(step);
    if (step % 20 === 5) pair.b.sendTagged(step);
    pair.a.link.detectLoss(pair.a.nowMs);
    pair.wait(10);
  }
  expect(pair.a.link.rttMs).toBe(40);
  expect(pair.a.verdicts.filter(([tag, delivered]) => tag > 50 && !delivered)).toEqual([]);
});

test('reliable data fills the room that a message leaves', () => {
  const pair = new LinkPair();
  const message = pair.random.bytes(1000);
  pair.a.link.queue(message, false);
  for (let tag = 0; tag < 3; tag++) pair.a.sendTagged(tag, { length: 600 });
  pair.wait(10);
  expect(pair.a.datagrams.slice(0, 2).map(({ length }) => length)).toEqual([1024, 1024]);
  expect(pair.b.ordered).toEqual([message]);
});

test('a message one byte over the limit gets an error, and the next one still arrives', () => {
  const pair = new LinkPair();
  const limitBytes = MAX_MESSAGE_BYTES + MESSAGE_HEADER_BYTES;
  expect(() => pair.a.link.queue(new Uint8Array(limitBytes + 1), false)).toThrow(MessageTooLargeError);
  pair.a.link.queue(new Uint8Array(limitBytes), false);
  pair.a.link.queue(new Uint8Array(0), false);
  pair.run(2000);
  expect(pair.b.ordered.map(({ length }) => length)).toEqual([limitBytes, 0]);
});

test('a peer that never acks costs a bounded history and a bounded backlog', () => {
  const pair = new LinkPair();
  const { a } = pair;
  pair.b.wire.faults = CUT;
  for (let tag = 0; tag < 2000; tag++) a.sendTagged(tag);
  expect(a.verdicts).toHaveLength(2000 - HISTORY_PACKETS);
  let queued = 0;
  while (a.link.queue(new Uint8Array(10_000), false)) queued++;
  pair.run(2000);
  expect(queued * 10_000).toBeLessThanOrEqual(MAX_BACKLOG_BYTES);
  expect(pair.b.ordered.length * 10_000).toBeLessThanOrEqual(WINDOW_BYTES);
  expect(a.link.queue(new Uint8Array(10_000), false)).toBe(false);
});

test.each([
  { name: 'first fragments alone', flags: () => FragmentFlag.first, from: 0, drop: 'frame-malformed' },
  { name: 'fragments behind a gap', flags: () => FragmentFlag.first, from: 1, drop: 'reliable-window' },
  {
    name: 'one endless message',
    flags: (i: number) => (i ? 0 : FragmentFlag.first),
    from: 0,
    drop: 'message-oversized',
  },
])('10,000 fragments that are $name hold bounded memory', ({ flags, from, drop }) => {
  const pair = new LinkPair();
  let mostHeldBytes = 0;
  for (let i = from; i < 10_000; i++) {
    pair.a.sendRaw(fragmentFrame(flags(i), i, 1000));
    pair.wait(10);
    mostHeldBytes = Math.max(mostHeldBytes, pair.b.link.heldBytes);
  }
  expect(mostHeldBytes).toBeLessThanOrEqual(MAX_RELIABLE_BYTES);
  expect(pair.b.drops).toContain(drop);
  expect(pair.b.ordered).toEqual([]);
});

test('reliable data waits at the sender while the reader is paused', () => {
  const pair = new LinkPair();
  pair.b.link.reliablePaused = true;
  pair.a.link.queue(Uint8Array.of(7), false);
  pair.run(1000);
  expect(pair.b.ordered).toEqual([]);
  pair.b.link.reliablePaused = false;
  pair.run(1000);
  expect(hex(pair.b.ordered)).toEqual(['07']);
});

test.each([
  ['an unknown frame', [0x05]],
  ['half an ack', [0x11, 0, 0, 0, 0, 0]],
  ['a second ack', [0x10, 0, 0, 0, 0, 0x10, 0, 0, 0, 0]],
  ['half a short ack', [0x47, 0, 0]],
  ['a short ack that is not first', [0x00, 0x40, 0, 0, 0, 9]],
  ['half a fragment', [0xb0, 2, 0, 0, 9]],
  ['a close with no reason', [0x03]],
])('%s is a counted drop, and goes unacked', (_, frames) => {
  const pair = new LinkPair();
  pair.a.sendRaw(frames);
  pair.run(100);
  expect([pair.b.drops, pair.b.datagrams]).toEqual([['frame-malformed'], []]);
});

test('arbitrary payloads never throw or spoil the round trip', () => {
  const frameBytes = fc.oneof(fc.constantFrom(0, 0, 1, 0x10, 0x11, 0x43, 0x80, 0xb0, 0xf0), fc.nat(8), fc.nat(255));
  fc.assert(
    fc.property(fc.array(fc.array(frameBytes, { minLength: 1, maxLength: 24 }), { minLength: 20 }), (payloads) => {
      const pair = new LinkPair();
      pair.run(10 * payloads.length, (step) => {
        pair.b.link.queue(new Uint8Array(50), false);
        pair.b.sendTagged(step);
        pair.b.wire.take(Infinity);
        pair.a.sendRaw(payloads[step]);
      });
      expect(pair.b.link.rttMs).toBeGreaterThanOrEqual(0);
      expect(new Set(pair.b.verdicts.map(([tag]) => tag)).size).toBe(pair.b.verdicts.length);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a close carries the last reliable data, the reason, and a detail cut between characters', () => {
  const pair = new LinkPair();
  pair.a.link.queue(Uint8Array.of(1), false);
  pair.a.link.sendClose('kicked', 'é'.repeat(200));
  pair.run(20);
  expect(hex(pair.b.ordered)).toEqual(['01']);
  expect([...new Set(pair.b.closes)]).toEqual([`kicked: ${'é'.repeat(127)}`, 'disconnect packet']);
});
