import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { Counters } from '@fraynet/telemetry';
import { eventually, recordingLog } from '@fraynet/test-support';
import { formatAddress, PacketBatch, PacketType, parseAddress, type Address } from '@fraynet/transport';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { loadUdpPath } from '../index.ts';
import type { UdpPath } from '../sockets.ts';
import { withWebSocket, type WebSocketLimits } from './with-websocket.ts';

interface Route {
  readonly socket: number;
  readonly address: Address;
}

/** Has the form of a connection's packet, with `mark` as its sequence. */
const packet = (mark: number, bytes = 40): Uint8Array =>
  Uint8Array.from({ length: bytes }, (_, i) => (i === 0 ? 0x10 | PacketType.payload : mark));

async function listening(limits: Partial<WebSocketLimits> = {}, path: UdpPath = loadUdpPath('native'), port = 0) {
  const counters = new Counters();
  // No sweep comes unless a test asks for them.
  const twin = withWebSocket(path, { maxConnections: 8, sweepMs: 1e6, ...limits });
  const sockets = twin.sockets({ log: recordingLog().log, counters, receiveBufferBytes: 65_536 });
  onTestFinished(() => sockets.close());
  const { address } = await sockets.bind(parseAddress(`127.0.0.1:${port}`));
  const arrivals: (Route & { mark: number })[] = [];

  function drain(): typeof arrivals {
    sockets.drain((batch) => {
      for (let row = 0; row < batch.count; row++)
        arrivals.push({ socket: batch.socket(row), address: batch.address(row), mark: batch.datagram(row)[1] });
    });
    return arrivals;
  }
  const routeOf = (mark: number): Promise<Route> =>
    eventually(() => drain().find((arrival) => arrival.mark === mark) ?? expect.fail(`no datagram ${mark}`));
  function send(...rows: [Route, Uint8Array][]): void {
    const batch = new PacketBatch(rows.length);
    for (const [route, datagram] of rows) {
      const row = batch.add(route.socket);
      batch.setAddress(row, route.address);
      batch.setDatagram(row, datagram);
    }
    sockets.send(batch);
  }
  async function browser() {
    const socket = new WebSocket(`ws://${formatAddress(address)}`);
    const marks: number[] = [];
    const closed = new Promise((resolve) => socket.on('close', resolve).on('error', () => undefined));
    socket.on('message', (data: Buffer) => marks.push(data[1]));
    onTestFinished(() => socket.terminate());
    await once(socket, 'open');
    return { socket, marks, closed };
  }
  async function silentSocket() {
    const tcp = connect(address.port, '127.0.0.1').resume();
    const closed = new Promise((resolve) => tcp.on('close', resolve).on('error', () => undefined));
    onTestFinished(() => void tcp.destroy());
    await once(tcp, 'connect');
    return { tcp, closed };
  }
  return { address, sockets, counters, drain, routeOf, send, browser, silentSocket };
}

test.each(['native', 'dgram'] as const)(
  'one batch reaches UDP and WebSocket peers, each in order, on %s',
  async (name) => {
    const gateway = await listening({}, loadUdpPath(name));
    const [first, second] = [await gateway.browser(), await gateway.browser()];
    const udp = createSocket('udp4');
    const udpMarks: number[] = [];
    onTestFinished(() => void udp.close());
    udp.on('message', (datagram) => udpMarks.push(datagram[1], datagram.length));
    first.socket.send(packet(1));
    second.socket.send(packet(2));
    udp.send(packet(3), gateway.address.port, '127.0.0.1');
    const [a, b, u] = [await gateway.routeOf(1), await gateway.routeOf(2), await gateway.routeOf(3)];
    expect([a, b].map(({ address }) => [address.family, address.ip[0]])).toEqual(Array(2).fill([6, 0xff]));
    expect(a.address).not.toEqual(b.address);
    expect(first.socket.extensions).toBe('');

    gateway.send([a, packet(10)], [u, packet(11, 1000)], [b, packet(12)], [a, packet(13)], [u, packet(14, 20)]);
    await eventually(() => expect([first.marks, second.marks, udpMarks]).toEqual([[10, 13], [12], [11, 1000, 14, 20]]));
    expect(gateway.counters.drops).toEqual(new Map());

    first.socket.close();
    await eventually(() => {
      gateway.send([a, packet(15)]);
      expect(gateway.counters.dropped('websocket-closed')).toBe(1);
    });
  },
);

test("drops for a peer that stops reading, long before the kernel's buffer is full, and then sends again", async () => {
  const gateway = await listening();
  const { socket, marks } = await gateway.browser();
  socket.send(packet(1));
  const route = await gateway.routeOf(1);
  socket.pause();
  let sent = 0;
  await eventually(() => {
    gateway.send([route, packet(++sent, 1000)]);
    expect(gateway.counters.dropped('websocket-backed-up')).toBe(1);
  });
  expect(sent).toBeLessThan(32);
  for (let i = 0; i < 1000; i++) gateway.send([route, packet(99, 1000)]);
  expect(gateway.counters.dropped('websocket-backed-up')).toBe(1001);

  socket.resume();
  await eventually(() => {
    gateway.send([route, packet(100)]);
    expect(marks).toContain(100);
  });
  expect(marks.indexOf(100)).toBe(sent - 1);
});

test.each([
  ['text', 'websocket-malformed', (socket: WebSocket) => socket.send('hello')],
  ['a frame over the size of a datagram', 'websocket-malformed', (socket: WebSocket) => socket.send(packet(1, 1281))],
  ['a flood', 'websocket-flooding', (socket: WebSocket) => Array.from({ length: 2001 }, () => socket.ping())],
])('%s ends the socket', async (_what, reason, misbehave) => {
  const gateway = await listening();
  const { socket, closed } = await gateway.browser();
  misbehave(socket);
  await closed;
  expect([gateway.counters.drops, gateway.drain()]).toEqual([new Map([[reason, 1]]), []]);
});

test("one peer's burst does not crowd out another's datagram", async () => {
  const gateway = await listening();
  const [loud, quiet] = [await gateway.browser(), await gateway.browser()];
  for (let i = 0; i < 200; i++) loud.socket.send(packet(1));
  await eventually(() => expect(gateway.counters.dropped('websocket-receive-overflow')).toBe(72));
  quiet.socket.send(packet(2));
  await gateway.routeOf(2);
  expect(gateway.drain()).toHaveLength(129);
});

test('what is not a WebSocket is answered or ended', async () => {
  const gateway = await listening();
  expect((await fetch(`http://${formatAddress(gateway.address)}/`)).status).toBe(426);
  const { tcp, closed } = await gateway.silentSocket();
  tcp.write('\x16\x03\x01 not HTTP\r\n\r\n');
  await closed;
  expect(gateway.counters.dropped('websocket-malformed')).toBe(1);
});

test('sockets that never finish either handshake are ended', async () => {
  const gateway = await listening({ sweepMs: 100 });
  await Promise.all([(await gateway.browser()).closed, (await gateway.silentSocket()).closed]);
  expect(gateway.counters.drops).toEqual(new Map([['websocket-idle', 2]]));
});

test('a crowd of strangers pushes out the oldest of them, and never a player', async () => {
  const gateway = await listening({ maxStrangers: 2 });
  const player = await gateway.browser();
  player.socket.send(packet(1));
  const route = await gateway.routeOf(1);
  gateway.send([route, packet(2)]);
  const strangers = [await gateway.browser(), await gateway.browser(), await gateway.browser()];
  await strangers[0].closed;
  expect(gateway.counters.drops).toEqual(new Map([['websocket-crowded', 1]]));
  player.socket.send(packet(3));
  expect((await gateway.routeOf(3)).address).toEqual(route.address);
});

test('a gateway that stops gets its last datagram out, and waits for no peer', async () => {
  const gateway = await listening();
  const [{ socket, marks, closed }, deaf] = [await gateway.browser(), await gateway.browser()];
  deaf.socket.pause();
  socket.send(packet(1));
  gateway.send([await gateway.routeOf(1), packet(2)]);
  socket.send(packet(3));
  await gateway.sockets.close();
  expect([await closed, marks]).toEqual([1001, [2]]);
});

/** A path that finds the TCP twin of its first UDP port taken. It binds a free port, whichever it is asked for. */
function unluckyPath(ports: number[]): UdpPath {
  const real = loadUdpPath('native');
  return {
    ...real,
    sockets(options) {
      const sockets = real.sockets(options);
      const bindReally = sockets.bind.bind(sockets);
      async function bind(address: Address): Promise<Route> {
        const bound = await bindReally({ ...address, port: 0 });
        if (ports.push(bound.address.port) > 1) return bound;
        const squatter = createServer().listen(bound.address.port, '127.0.0.1');
        onTestFinished(() => void squatter.close());
        await once(squatter, 'listening').catch(() => undefined);
        return bound;
      }
      return Object.assign(sockets, { bind });
    },
  };
}

test('a taken TCP port fails a port that was given', async () => {
  await expect(listening({}, unluckyPath([]), 1)).rejects.toThrow(
    /TCP 127\.0\.0\.1:\d+: the port is in use.*--websocket off/,
  );
});

test('port 0 passes over a taken TCP port', async () => {
  const ports: number[] = [];
  const gateway = await listening({}, unluckyPath(ports));
  expect(ports.lastIndexOf(gateway.address.port)).toBeGreaterThan(0);
  (await gateway.browser()).socket.send(packet(1));
  expect((await gateway.routeOf(1)).address.family).toBe(6);
});
