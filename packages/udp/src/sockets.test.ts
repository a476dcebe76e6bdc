import { createSocket } from 'node:dgram';
import { setImmediate as yieldToIo } from 'node:timers/promises';
import { Counters, type Log } from '@fraynet/telemetry';
import { Crypto, formatAddress, PacketBatch, parseAddress, ROW_DATAGRAM_BYTES, type Address } from '@fraynet/transport';
import { describe, expect, it, onTestFinished, vi, type Mock } from 'vitest';
import { loadUdpPath } from './index.ts';
import { MAX_DRAIN_DATAGRAMS, type UdpPath, type UdpSockets } from './sockets.ts';

const IPV4 = parseAddress('127.0.0.1:0');
const IPV6 = parseAddress('[::1]:0');
/** Fits under Linux's default cap, and holds every burst below. */
const BUFFER_BYTES = 200_000;

interface Host {
  readonly sockets: UdpSockets;
  readonly counters: Counters;
  readonly warn: Mock<Log['warn']>;
}

interface Datagram {
  readonly socket: number;
  readonly address: Address;
  readonly bytes: Uint8Array;
}

function createHost(name: UdpPath['name'], receiveBufferBytes = BUFFER_BYTES): Host {
  const counters = new Counters();
  const log = { debug: vi.fn(), info: vi.fn(), warn: vi.fn<Log['warn']>(), error: vi.fn() };
  const sockets = loadUdpPath(name).sockets({ log, counters, receiveBufferBytes });
  onTestFinished(() => sockets.close());
  return { sockets, counters, warn: log.warn };
}

function pattern(length: number, seed: number): Uint8Array {
  return Uint8Array.from({ length }, (_, i) => (seed >> (8 * (i % 2))) + i * 7);
}

function batchOf(datagrams: readonly Datagram[]): PacketBatch {
  const batch = new PacketBatch(datagrams.length);
  for (const { socket, address, bytes } of datagrams) {
    const row = batch.add(socket);
    batch.setAddress(row, address);
    batch.setDatagram(row, bytes);
  }
  return batch;
}

/** A batch from socket 0 to one address. */
function batchTo(address: Address, payloads: readonly Uint8Array[]): PacketBatch {
  return batchOf(payloads.map((bytes) => ({ socket: 0, address, bytes })));
}

function drainOnce({ sockets }: Host): Datagram[] {
  const datagrams: Datagram[] = [];
  sockets.drain((batch) => {
    for (let row = 0; row < batch.count; row++) {
      datagrams.push({ socket: batch.socket(row), address: batch.address(row), bytes: batch.datagram(row).slice() });
    }
  });
  return datagrams;
}

async function receive(host: Host, count: number): Promise<Datagram[]> {
  const datagrams: Datagram[] = [];
  while (datagrams.length < count) {
    await yieldToIo();
    datagrams.push(...drainOnce(host));
  }
  return datagrams;
}

async function receiveBytes(host: Host, count: number): Promise<Uint8Array[]> {
  return (await receive(host, count)).map(({ bytes }) => bytes);
}

/** Two hosts with one socket each. */
async function createPair(
  name: UdpPath['name'],
  local: Address,
): Promise<{ sender: Host; receiver: Host; from: Address; to: Address }> {
  const [sender, receiver] = [createHost(name), createHost(name)];
  const [from, to] = await Promise.all([sender.sockets.bind(local), receiver.sockets.bind(local)]);
  return { sender, receiver, from: from.address, to: to.address };
}

describe.each(['native', 'dgram'] as const)('the %s path', (name) => {
  describe.each([IPV4, IPV6])('over IPv$family', (local) => {
    it('names the peer of a datagram, so that it can be answered', async () => {
      const { sender, receiver, from, to } = await createPair(name, local);
      sender.sockets.send(batchTo(to, [pattern(100, 1)]));
      const requests = await receive(receiver, 1);
      expect(requests).toEqual([{ socket: 0, address: from, bytes: pattern(100, 1) }]);

      receiver.sockets.send(batchOf(requests));
      expect(await receive(sender, 1)).toEqual([{ socket: 0, address: to, bytes: pattern(100, 1) }]);
    });

    it('keeps 600 sockets apart, in both directions', async () => {
      const [bots, gateway] = [createHost(name), createHost(name)];
      const { address: to } = await gateway.sockets.bind(local);
      const bound = await Promise.all(Array.from({ length: 600 }, () => bots.sockets.bind(local)));
      const requests: Datagram[] = [];
      for (const half of [bound.slice(0, 300), bound.slice(300)]) {
        bots.sockets.send(batchOf(half.map(({ socket }) => ({ socket, address: to, bytes: pattern(8, socket) }))));
        requests.push(...(await receive(gateway, half.length)));
      }
      expect(requests).toEqual(bound.map(({ socket, address }) => ({ socket: 0, address, bytes: pattern(8, socket) })));

      gateway.sockets.send(batchOf(requests));
      const replies = (await receive(bots, bound.length)).sort((a, b) => a.socket - b.socket);
      expect(replies).toEqual(bound.map(({ socket }) => ({ socket, address: to, bytes: pattern(8, socket) })));
    });

    it('keeps order through a batch that is larger than one system call', async () => {
      const { sender, receiver, to } = await createPair(name, local);
      const payloads = Array.from({ length: 300 }, (_, i) => pattern(2 + (i % 50), i));
      sender.sockets.send(batchTo(to, payloads));
      expect(await receiveBytes(receiver, payloads.length)).toEqual(payloads);
    });

    it.each([
      { run: 'equal rows', lengths: [1000, 1000, 1000, 1000], byGso: 4 },
      { run: 'a shorter last row', lengths: [1000, 1000, 1], byGso: 3 },
      { run: 'a shorter row in the middle', lengths: [900, 900, 500, 500, 500, 900], byGso: 5 },
      { run: 'growing rows', lengths: [100, 200, 300], byGso: 0 },
      { run: 'empty rows', lengths: [50, 50, 0, 0, 50], byGso: 2 },
      { run: 'more full rows than one send may hold', lengths: Array<number>(70).fill(ROW_DATAGRAM_BYTES), byGso: 70 },
    ])('delivers $run as separate, intact datagrams', async ({ lengths, byGso }) => {
      const { sender, receiver, to } = await createPair(name, local);
      const payloads = lengths.map(pattern);
      sender.sockets.send(batchTo(to, payloads));
      expect(await receiveBytes(receiver, payloads.length)).toEqual(payloads);
      expect(sender.counters.total('udp_gso_datagrams')).toBe(name === 'native' ? byGso : 0);
      expect(sender.counters.drops).toEqual(new Map());
    });

    it('cuts an oversized datagram to a row, and leaves the next whole', async () => {
      const receiver = createHost(name);
      const { address } = await receiver.sockets.bind(local);
      const host = local.family === 4 ? '127.0.0.1' : '::1';
      const plain = createSocket(local.family === 4 ? 'udp4' : 'udp6').bind(0, host);
      onTestFinished(() => void plain.close());
      const payloads = [ROW_DATAGRAM_BYTES + 1, 60_000, 10].map(pattern);
      for (const payload of payloads) plain.send(payload, address.port, host);
      expect(await receiveBytes(receiver, 3)).toEqual(payloads.map((bytes) => bytes.slice(0, ROW_DATAGRAM_BYTES)));
    });

    it('counts each row that cannot be sent, and sends the rest', async () => {
      const { sender, receiver, to } = await createPair(name, local);
      const flaws: { port?: number; length?: number; socket?: number }[] = [
        { port: 0 },
        ...[ROW_DATAGRAM_BYTES + 1, 2 ** 31 - 1, -1].map((length) => ({ length })),
        ...[1, 2 ** 31 - 1, -1].map((socket) => ({ socket })),
      ];
      const batch = new PacketBatch(2 * flaws.length);
      for (const { port = to.port, length = 40, socket = 0 } of flaws.flatMap((flaw) => [flaw, {}])) {
        const row = batch.add(socket);
        batch.setAddress(row, { ...to, port });
        batch.setDatagram(row, pattern(40, row));
        batch.setLength(row, length);
      }
      sender.sockets.send(batch);

      const good = flaws.map((_, i) => pattern(40, 2 * i + 1));
      expect(await receiveBytes(receiver, good.length)).toEqual(good);
      expect(Object.fromEntries(sender.counters.drops)).toEqual({
        'send-bad-address': 1,
        'send-bad-length': 3,
        'send-unknown-socket': 3,
      });
    });

    it('is not disturbed by a closed port', async () => {
      const { sender, receiver, to } = await createPair(name, local);
      // While the port is held on 127.0.0.1, it is closed on the other loopback addresses.
      const { address: held } = await receiver.sockets.bind(IPV4);
      const closed = parseAddress(`${local.family === 4 ? '127.0.0.2' : '[::1]'}:${held.port}`);
      for (const round of [1, 2]) {
        const bytes = pattern(30, round);
        sender.sockets.send(
          batchOf([closed, to, closed, closed, to].map((address) => ({ socket: 0, address, bytes }))),
        );
        expect(await receiveBytes(receiver, 2)).toEqual([bytes, bytes]);
        expect(drainOnce(sender)).toEqual([]);
      }
      expect(sender.counters.drops).toEqual(new Map());
    });

    it('is done with the batch, and the socket, when send returns', async () => {
      const { sender, receiver, to } = await createPair(name, local);
      const payloads = [500, 500, 600].map(pattern);
      const batch = batchTo(to, payloads);
      sender.sockets.send(batch);
      batch.bytes.fill(0);
      sender.sockets.unbind(0);
      expect(await receiveBytes(receiver, 3)).toEqual(payloads);
    });

    it('refuses a port in use, and can bind afterwards', async () => {
      const { sender, to } = await createPair(name, local);
      await expect(sender.sockets.bind(to)).rejects.toThrow(`UDP ${formatAddress(to)}: the port is in use; stop`);
      expect(await sender.sockets.bind(local)).toMatchObject({ socket: 1 });
    });
  });

  it('shows the IPv4 peer of a dual-stack socket as family 4, and answers it', async () => {
    const [client, server] = [createHost(name), createHost(name)];
    const { address: from } = await client.sockets.bind(IPV4);
    // The loopback part of `::`.
    const { address } = await server.sockets.bind(parseAddress('[::ffff:127.0.0.1]:0'));
    const payloads = [80, 80].map(pattern);
    client.sockets.send(batchTo({ ...IPV4, port: address.port }, payloads));
    const requests = await receive(server, 2);
    expect(requests.map((request) => request.address)).toEqual([from, from]);

    server.sockets.send(batchOf(requests));
    expect(await receiveBytes(client, 2)).toEqual(payloads);
  });

  it('counts an IPv6 peer on an IPv4 socket as a bad address', async () => {
    const { sender, to } = await createPair(name, IPV4);
    sender.sockets.send(batchTo({ ...IPV6, port: to.port }, [pattern(9, 0)]));
    expect(Object.fromEntries(sender.counters.drops)).toEqual({ 'send-bad-address': 1 });
  });

  it('carries on past datagrams that the kernel refuses', async () => {
    const { sender, receiver, to } = await createPair(name, IPV6);
    // A socket on ::1 has no route to an IPv4 peer.
    const unreachable = (await receiver.sockets.bind(IPV4)).address;
    const addresses = [to, unreachable, to, unreachable, unreachable, to];
    sender.sockets.send(batchOf(addresses.map((address, row) => ({ socket: 0, address, bytes: pattern(20, row) }))));
    expect(await receiveBytes(receiver, 3)).toEqual([0, 2, 5].map((row) => pattern(20, row)));
    expect(Object.fromEntries(sender.counters.drops)).toEqual({ 'send-unreachable': 3 });
  });

  it('keeps the order of each of many sockets, and counts what one of them cannot send', async () => {
    const [bots, gateway] = [createHost(name), createHost(name)];
    const { address: to } = await gateway.sockets.bind(IPV6);
    const unreachable = (await gateway.sockets.bind(IPV4)).address;
    const bound = await Promise.all(Array.from({ length: 8 }, () => bots.sockets.bind(IPV6)));
    const rows = [0, 1, 2, 2, 3, 0, 4, 5, 6, 1, 7, 0].map((socket, row) => ({
      socket,
      address: to,
      bytes: pattern(row, row),
    }));
    const flawed = [unreachable, { ...to, port: 0 }].map((address, socket) => ({
      socket,
      address,
      bytes: pattern(9, 0),
    }));
    bots.sockets.send(batchOf([...rows.slice(0, 7), ...flawed, ...rows.slice(7)]));
    const requests = await receive(gateway, rows.length);
    expect(requests).toEqual(rows.map(({ socket, bytes }) => ({ socket: 0, address: bound[socket].address, bytes })));
    expect(Object.fromEntries(bots.counters.drops)).toEqual({ 'send-unreachable': 1, 'send-bad-address': 1 });

    gateway.sockets.send(batchOf(requests));
    const bySocket = (a: Datagram, b: Datagram): number => a.socket - b.socket;
    expect((await receive(bots, rows.length)).sort(bySocket)).toEqual(rows.toSorted(bySocket));
  });

  it('hands over rows with no cipher work left from an earlier batch', async () => {
    const { sender, receiver, to } = await createPair(name, IPV4);
    const states: Crypto[] = [];
    for (const round of [1, 2]) {
      sender.sockets.send(batchTo(to, [pattern(9, round)]));
      while (states.length < round) {
        await yieldToIo();
        receiver.sockets.drain((batch) => {
          states.push(batch.crypto(0));
          batch.setKey(0, new Uint8Array(32));
        });
      }
    }
    expect(states).toEqual([Crypto.none, Crypto.none]);
  });

  it('frees the port and number of an unbound socket, and forgets what it had received', async () => {
    const { sender, receiver, to } = await createPair(name, IPV4);
    sender.sockets.send(batchTo(to, [pattern(9, 1)]));
    await yieldToIo();
    await yieldToIo();
    receiver.sockets.unbind(0);
    receiver.sockets.unbind(0);
    expect(await receiver.sockets.bind(to)).toEqual({ socket: 0, address: to });
    sender.sockets.send(batchTo(to, [pattern(9, 2)]));
    expect(await receiveBytes(receiver, 1)).toEqual([pattern(9, 2)]);
  });

  it('frees every port on close, and does nothing more', async () => {
    const { sender, receiver, from, to } = await createPair(name, IPV4);
    await sender.sockets.close();
    sender.sockets.send(batchTo(to, [pattern(9, 1)]));
    expect(sender.counters.dropped('send-unknown-socket')).toBe(1);
    expect(drainOnce(sender)).toEqual([]);
    await expect(sender.sockets.bind(IPV4)).rejects.toThrow('the sockets have been closed');
    expect(await receiver.sockets.bind(from)).toEqual({ socket: 1, address: from });
  });

  it('refuses an address that is not local', async () => {
    await expect(createHost(name).sockets.bind(parseAddress('203.0.113.5:0'))).rejects.toThrow(
      '203.0.113.5 is not an address of this machine',
    );
  });

  it('warns once when the kernel caps the receive buffer, and not otherwise', async () => {
    const [greedy, modest] = [createHost(name, 2 ** 31 - 1), createHost(name)];
    await Promise.all([greedy, greedy, modest].map(({ sockets }) => sockets.bind(IPV4)));
    expect(greedy.warn).toHaveBeenCalledExactlyOnceWith(expect.anything(), expect.stringContaining('rmem_max'));
    expect(modest.warn).not.toHaveBeenCalled();
    expect(() => createHost(name, 0.5)).toThrow('the receive buffer must be 1 to');
  });

  it('counts what overflows while nobody drains', async () => {
    const { sender, receiver, to } = await createPair(name, IPV4);
    // Few enough for Node to read in one turn of its loop.
    const burst = batchTo(to, Array<Uint8Array>(16).fill(pattern(4, 0)));
    let sent = 0;
    for (; sent < MAX_DRAIN_DATAGRAMS + 1000; sent += burst.count) {
      sender.sockets.send(burst);
      await yieldToIo();
    }
    const kept = drainOnce(receiver).length;
    // The kernel reports its drops with the next datagram that it keeps.
    sender.sockets.send(burst);
    const later = (await receive(receiver, burst.count)).length;

    expect(kept).toBeLessThanOrEqual(MAX_DRAIN_DATAGRAMS);
    expect(kept + later + receiver.counters.dropped('receive-overflow')).toBe(sent + burst.count);
  });
});

it('bounds a native drain under an endless flood, and still reads every other socket', async () => {
  const { sender, receiver, to } = await createPair('native', IPV4);
  const quiet = await Promise.all(Array.from({ length: 600 }, () => receiver.sockets.bind(IPV4)));
  const flood = batchTo(to, Array<Uint8Array>(300).fill(pattern(4, 0)));
  sender.sockets.send(flood);
  sender.sockets.send(batchOf(quiet.map(({ address }) => ({ socket: 0, address, bytes: pattern(4, 1) }))));

  const heard = new Set<number>();
  let drained = 0;
  receiver.sockets.drain((batch) => {
    for (let row = 0; row < batch.count; row++) heard.add(batch.socket(row));
    drained += batch.count;
    sender.sockets.send(flood);
  });
  expect(drained).toBe(MAX_DRAIN_DATAGRAMS);
  expect(heard.size).toBe(1 + quiet.length);
});

describe('loopback addresses that share kernel sockets', () => {
  async function gather(host: Host, count: number): Promise<Datagram[]> {
    const datagrams: Datagram[] = [];
    await vi.waitFor(() => expect(datagrams.push(...drainOnce(host))).toBe(count));
    return datagrams;
  }

  it('are each a peer of their own, and get only their own datagrams', async () => {
    const [server, crowd] = [createHost('native'), createHost('native')];
    const { address } = await server.sockets.bind(IPV4);
    const sockets = crowd.sockets.bindLoopbackAddresses(150);
    crowd.sockets.send(batchOf(sockets.map((socket) => ({ socket, address, bytes: pattern(8, socket) }))));
    const asked = await gather(server, 150);
    expect(new Set(asked.map((from) => from.address.ip.join())).size).toBe(150);
    expect(asked.every((from) => from.address.ip[0] === 127)).toBe(true);

    server.sockets.send(batchOf(asked));
    const answers = await gather(crowd, 150);
    expect(answers.sort((a, b) => a.socket - b.socket)).toEqual(
      sockets.map((socket) => ({ socket, address, bytes: pattern(8, socket) })),
    );
  });

  it('count a row that cannot be sent, and send the rest', async () => {
    const [server, crowd] = [createHost('native'), createHost('native')];
    const { address } = await server.sockets.bind(IPV4);
    const sockets = crowd.sockets.bindLoopbackAddresses(4);
    const to = [address, address, IPV4, address];
    crowd.sockets.send(batchOf(sockets.map((socket, i) => ({ socket, address: to[i], bytes: pattern(8, i) }))));
    expect((await gather(server, 3)).map(({ bytes }) => bytes)).toEqual([0, 1, 3].map((i) => pattern(8, i)));
    expect([...crowd.counters.drops.values()]).toEqual([1]);
  });
});
