import { expect, test } from 'vitest';
import { DEFAULT_DATAGRAM_BYTES, MAX_UNRELIABLE_BYTES, MessageTooLargeError } from '../limits.ts';
import { CLEAN, CUT, TERRIBLE } from '../testing/index.ts';
import { LinkPair, type LinkEnd } from '../testing/link-pair.ts';
import { ACK_ONLY_DATAGRAM_BYTES, MAX_GREETING_BYTES } from './link.ts';

const greeting = new Uint8Array(MAX_GREETING_BYTES).fill(9);

/** Leaves `a` with so many gaps to report that its ack would be of the longest sort. */
function fillAck(pair: LinkPair): void {
  for (let tag = 0; tag < 80; tag++) {
    pair.b.wire.faults = tag % 2 === 0 ? CUT : CLEAN;
    pair.b.sendTagged(tag);
  }
  pair.wait(20);
}

test.each<[string, (end: LinkEnd) => void]>([
  ['a keep-alive', ({ link }) => link.sendKeepAlive(0, 0, 0)],
  ['an ack', ({ link }) => link.sendFrames(ACK_ONLY_DATAGRAM_BYTES, 0)],
  ['the largest input', (end) => end.sendTagged(1, { length: MAX_UNRELIABLE_BYTES })],
  ['an overflow message', (end) => end.sendTagged(1, { overflow: true })],
  ['a full channel frame', ({ link }) => link.sendChannelFrame([new Uint8Array(link.channelFrameBytes)], 0)],
  ['reliable data', ({ link }) => link.queue(new Uint8Array(5000), true) && link.sendFrames(Infinity, 0)],
  ['the last data before a close', ({ link }) => link.queue(Uint8Array.of(2), true) && link.sendClose('left', '')],
])('%s carries the greeting if all before it was lost, and still fits a datagram', (_, send) => {
  const pair = new LinkPair({ greeting });
  const { a, b } = pair;
  a.sendTagged(0);
  const lost = a.datagrams.length;
  a.wire.take(Infinity);
  fillAck(pair);
  send(a);
  a.sendWhatIsDue();
  b.receive(a.datagrams[lost]);
  expect([b.ordered, b.drops]).toEqual([[greeting], []]);
  expect(a.datagrams[lost].length).toBeLessThanOrEqual(DEFAULT_DATAGRAM_BYTES);
});

test.each([1, 2, 3])('with seed %i, it comes once and first, and costs nothing once it is acked', (seed) => {
  const [greeted, plain] = [new LinkPair({ seed, greeting }), new LinkPair({ seed })];
  for (const pair of [greeted, plain]) {
    pair.setFaults(TERRIBLE);
    pair.a.link.queue(Uint8Array.of(2), false);
    pair.run(3000, (step) => pair.a.sendTagged(step));
    pair.setFaults(CLEAN);
    pair.run(1000, (step) => pair.a.sendTagged(step));
  }
  expect(greeted.b.ordered).toEqual([greeting, Uint8Array.of(2)]);
  expect(greeted.a.datagrams.at(-1)?.length).toBe(plain.a.datagrams.at(-1)?.length);
});

test('a greeting that would leave no room for an ack is refused', () => {
  expect(() => new LinkPair({ greeting: new Uint8Array(MAX_GREETING_BYTES + 1) })).toThrow(MessageTooLargeError);
});
