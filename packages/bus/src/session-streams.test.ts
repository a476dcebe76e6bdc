import { expect, test } from 'vitest';
import { StreamAcceptor, StreamOpener, type AcceptedStream, type OpenedStream } from './session-streams.ts';

/** A gateway and a service, with all that the service's owner is told. */
function pair() {
  const told: unknown[] = [];
  const acceptor = new StreamAcceptor<AcceptedStream>({
    open: (accepted) => accepted,
    onReplaced: ({ number }) => told.push({ replaced: number }),
    refuse: (_gateway, number, isLost) => told.push({ refused: number, isLost }),
  });
  /** One frame each way. Returns whether the service knew the stream. */
  function exchange(opened: OpenedStream, gateway = 'gateway-1'): boolean {
    const frame = opened.nextFrame();
    const link = acceptor.linkFor(gateway, frame);
    link?.stream.receive(frame.slice!, ({ connection }) => told.push(connection));
    return opened.receiveFrame({ stream: opened.number, slice: link?.stream.nextSlice() }, () => undefined);
  }
  return { opener: new StreamOpener(), acceptor, told, exchange };
}

test('a stream opens although its first frame is lost, and then delivers what that held', () => {
  const { opener, acceptor, told, exchange } = pair();
  const opened = opener.open();
  opened.push({ connection: 7 });
  opened.nextFrame();
  for (let i = 0; i < 3; i++) expect(acceptor.linkFor('gateway-1', opened.nextFrame())).toBeUndefined();
  expect(exchange(opened)).toBe(true);
  expect([told, opened.unackedBytes]).toEqual([[7], 0]);
});

test('a service that loses a stream before the gateway has read its answer refuses it all the same', () => {
  const { opener, acceptor, told, exchange } = pair();
  const opened = opener.open();
  opened.push({ connection: 7 });
  const first = opened.nextFrame();
  const { stream } = acceptor.linkFor('gateway-1', first)!;
  stream.receive(first.slice!, () => undefined);
  acceptor.links.clear();
  acceptor.linkFor('gateway-1', opened.nextFrame());
  opened.receiveFrame({ stream: opened.number, slice: stream.nextSlice() }, () => undefined);
  expect([exchange(opened), told]).toEqual([false, [{ refused: 1, isLost: true }]]);
});

test('a service that has lost a stream refuses it, and accepts the one that takes its place', () => {
  const { opener, acceptor, told, exchange } = pair();
  const opened = opener.open();
  exchange(opened);
  acceptor.links.clear();
  expect([exchange(opened), exchange(opener.open())]).toEqual([false, true]);
  expect(told).toEqual([{ refused: 1, isLost: true }]);
});

test('a newer stream ends the older, whose late frames are then ignored', () => {
  const { opener, acceptor, told, exchange } = pair();
  const [older, newer] = [opener.open(), opener.open()];
  exchange(older);
  exchange(newer);
  expect(acceptor.linkFor('gateway-1', older.nextFrame())).toBeUndefined();
  expect(told).toEqual([{ replaced: 1 }]);
});

test('a service with 1,024 gateways refuses another, and still lets those start afresh', () => {
  const { opener, told, exchange } = pair();
  for (let i = 0; i <= 1024; i++) exchange(opener.open(), `gateway-${i}`);
  expect(exchange(opener.open(), 'gateway-0')).toBe(true);
  expect(told).toEqual([{ refused: 1025, isLost: false }, { replaced: 1 }]);
});
