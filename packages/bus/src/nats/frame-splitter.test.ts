import { expect, test } from 'vitest';
import { FrameSplitter } from './frame-splitter.ts';

const OTHERS = [
  'INFO {"é":1}\r\n',
  'MSG _INBOX.x 2 12\r\nMSG a 1 1\r\nx\r\n',
  'HMSG a 1  4 6\r\nN\r\n\r\nx\r\n',
  'PING\r\n',
];
const OURS = ['MSG a 1 7\r\n\r\nPING\n\r\n', 'MSG a 1 0\r\n\r\n', 'MSG a 1 _INBOX.y 2\r\nhi\r\n', ''];

test("a subscription's payloads are picked out and all else is passed on, however the stream is cut", () => {
  const stream = Buffer.from(OTHERS.map((other, i) => other + OURS[i]).join(''));
  for (let size = 1; size <= stream.length; size++) {
    const [taken, passed]: Uint8Array[][] = [[], []];
    const splitter = new FrameSplitter({
      routeOf: (sid) => (sid === 1 ? (payload) => taken.push(payload) : undefined),
      pass: (bytes) => passed.push(bytes),
    });
    const reused = Buffer.alloc(size);
    for (let at = 0; at < stream.length; at += size) splitter.push(reused.subarray(0, stream.copy(reused, 0, at)));
    expect(taken.map(String)).toEqual(['\r\nPING\n', '', 'hi']);
    expect(Buffer.concat(passed).toString()).toBe(OTHERS.join(''));
  }
});
