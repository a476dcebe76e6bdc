import { randomBytes } from 'node:crypto';
import { processSubject } from '@fraynet/bus';
import { EmbeddedBus } from '@fraynet/bus/adapters';
import type { ServiceContext } from '@fraynet/cluster';
import { runLoop } from '@fraynet/cluster/adapters';
import { openFileStore } from '@fraynet/store/adapters';
import { Counters } from '@fraynet/telemetry';
import { eventually, recordingLog, scratchDir } from '@fraynet/test-support';
import { ClientConnection, mintToken, PacketOutbox, parseAddress, type Address } from '@fraynet/transport';
import { loadUdpPath, type UdpPath } from '@fraynet/udp';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startGateway, type Gateway } from './start-gateway.ts';
import { FakeAoi, WHOLE_BUDGET } from './testing/fake-aoi.ts';
import { FakeZone } from './testing/fake-zone.ts';
import { RecordedEvents } from './testing/test-client.ts';

const KEYS = { privateKey: randomBytes(32), protocolId: 7n };

async function startServices(): Promise<ServiceContext & { zone: FakeZone; lines: string[] }> {
  const { log, lines } = recordingLog();
  const bus = new EmbeddedBus();
  const store = await openFileStore(scratchDir());
  const zone = new FakeZone('zone', 1, { tickHz: 30, sendHz: 30 }, bus.publish.bind(bus));
  const aoi = new FakeAoi('aoi', bus.publish.bind(bus));
  aoi.plan = WHOLE_BUDGET;
  for (const fake of [zone, aoi]) bus.subscribe(processSubject(fake.id), (bytes) => fake.receive(bytes, 0));
  const stopLoop = runLoop((nowMs) => {
    const tick = zone.update(nowMs);
    aoi.update(nowMs);
    if (tick !== undefined) aoi.sendBatches(tick);
    return nowMs + 5;
  });
  onTestFinished(async () => {
    stopLoop();
    await Promise.all([bus.close(), store.close()]);
  });
  return { id: 'gateway', bus, store, log, zone, lines };
}

async function startReady(udp: UdpPath, bind: Address, context: ServiceContext): Promise<Gateway> {
  const id = `gateway-${randomBytes(4).toString('hex')}`;
  const gateway = await startGateway({ ...KEYS, bind, budgetKbit: 2000, udp }, { ...context, id });
  onTestFinished(() => gateway.stop());
  await eventually(() => expect(gateway.ready).toBe(true));
  return gateway;
}

/** With no timeout, a busy machine cannot fail a test. */
function tokenFor({ address }: Gateway): Uint8Array {
  const times = { nowUnixSeconds: Date.now() / 1000, expireSeconds: 600, timeoutSeconds: -1 };
  return mintToken({ ...KEYS, ...times, addresses: [address], account: 'ada', random: randomBytes });
}

async function connect(udp: UdpPath, bind: Address, token: Uint8Array): Promise<[ClientConnection, RecordedEvents]> {
  const sockets = udp.sockets({ log: recordingLog().log, counters: new Counters(), receiveBufferBytes: 200_000 });
  const { socket } = await sockets.bind(bind);
  const cipher = udp.cipher(KEYS.protocolId);
  const outbox = new PacketOutbox(cipher, sockets.send.bind(sockets), 16);
  const events = new RecordedEvents();
  const connection = new ClientConnection({ token, outbox, socketFor: () => socket, events, nowMs: performance.now() });
  const stopLoop = runLoop((nowMs) => {
    sockets.drain((batch) => {
      for (let row = 0; row < batch.count; row++) connection.classify(batch, row);
      cipher.open(batch);
      for (let row = 0; row < batch.count; row++) connection.handle(batch, row, nowMs);
    });
    connection.send(Uint8Array.of(1, 2, 3), 3, nowMs);
    connection.update(nowMs);
    outbox.flush();
    return nowMs + 20;
  });
  onTestFinished(async () => {
    stopLoop();
    await sockets.close();
  });
  return [connection, events];
}

// The addon is for Linux alone.
describe.each(process.platform === 'linux' ? (['native', 'dgram'] as const) : (['dgram'] as const))(
  'on the %s path',
  (name) => {
    test.each(['127.0.0.1:0', '[::1]:0'])(
      'a client at %s joins, trades data, and is told of the shutdown',
      async (at) => {
        const udp = loadUdpPath(name);
        const services = await startServices();
        const { zone } = services;
        const gateway = await startReady(udp, parseAddress(at), services);
        expect(services.lines.join('')).toContain(`${name} UDP path`);

        const [connection, events] = await connect(udp, parseAddress(at), tokenFor(gateway));
        await eventually(() => expect(events.batches.filter(({ overflow }) => overflow).length).toBeGreaterThan(20));
        expect([zone.events[0].join?.account, zone.inputs[0].bytes]).toEqual(['ada', [1, 2, 3]]);

        const bytes = randomBytes(30_000).fill(2, 0, 1);
        connection.sendReliable(bytes);
        zone.send({ connection: 1, data: { bytes, unordered: false } });
        await eventually(() => expect([events.messages.length, zone.events.length]).toEqual([1, 2]));
        expect([events.messages[0], zone.events[1].data?.bytes].map((copy) => copy && bytes.equals(copy))).toEqual([
          true,
          true,
        ]);

        await gateway.stop();
        await eventually(() => expect([events.reasons, zone.events.length]).toEqual([['server-shutdown'], 3]));
      },
    );

    test('a token stays used after a restart', async () => {
      const udp = loadUdpPath(name);
      const local = parseAddress('127.0.0.1:0');
      const services = await startServices();
      const first = await startReady(udp, local, services);
      const token = tokenFor(first);
      const [, events] = await connect(udp, local, token);
      await eventually(() => expect(events.connects).toBe(1));
      await first.stop();

      const second = await startReady(udp, first.address, services);
      await connect(udp, local, token);
      await eventually(() => expect(second.counters.dropped('token-used')).toBeGreaterThan(0));
      expect(second.counters.total('datagrams_sent')).toBe(0);
    });

    test('a port in use is one clear error', async () => {
      const udp = loadUdpPath(name);
      const services = await startServices();
      const { address } = await startReady(udp, parseAddress('127.0.0.1:0'), services);
      await expect(startReady(udp, address, services)).rejects.toThrow(new RegExp(`${address.port}.*in use`));
    });
  },
);
