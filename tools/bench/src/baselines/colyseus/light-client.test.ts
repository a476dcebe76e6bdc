import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Sender } from 'ws';
import { FrameReader } from './light-client.ts';

/** By payload length: the frame, and 52 bytes for each segment. */
const WIRE_BYTES = { 1: 55, 125: 179, 126: 182, 1444: 1500, 1445: 1553, 65_536: 67_938 };

test("finds a real sender's frames however the stream is cut, and counts their headers", () => {
  const lengths = fc.array(fc.constantFrom(...Object.keys(WIRE_BYTES).map(Number)), { minLength: 1, maxLength: 5 });
  const cuts = fc.array(fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 2000 })));
  const property = fc.property(lengths, cuts, fc.boolean(), (lengths, cuts, keepsPayloads) => {
    const payloads = lengths.map((length, index) => Buffer.alloc(length, Buffer.of(index, 200, 100)));
    const stream = Buffer.concat(payloads.flatMap((payload) => Sender.frame(payload, { fin: true, opcode: 2 })));
    const heard = [];
    const onMessage = (code, wireBytes, payload) => heard.push([code, wireBytes, payload?.equals(payloads[code])]);
    const reader = new FrameReader(onMessage, keepsPayloads);
    let at = 0;
    for (const count of [...cuts, Infinity]) reader.read(stream, at, (at = Math.min(at + count, stream.length)));
    expect(heard).toEqual(lengths.map((length, index) => [index, WIRE_BYTES[length], keepsPayloads || undefined]));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
