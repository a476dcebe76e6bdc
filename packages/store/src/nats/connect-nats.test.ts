import { parseNatsUrls } from '@fraynet/bus/adapters';
import { freeTcpPort } from '@fraynet/programs';
import { eventually, recordingLog, scratchDir, testNatsClient, testNatsServer } from '@fraynet/test-support';
import { expect, test } from 'vitest';
import { connectNats } from './connect-nats.ts';

test('says once that it is waiting, and connects when NATS comes', async () => {
  const port = await freeTcpPort();
  const { log, lines } = recordingLog();
  const connecting = testNatsClient(`nats://127.0.0.1:${port}`, log);
  await eventually(() => expect(lines).toHaveLength(1));
  await testNatsServer({ port });
  expect((await connecting).bus.connected).toBe(true);
  expect(lines.map((line) => JSON.parse(line).msg)).toEqual(['waiting for NATS', 'connected to NATS']);
});

test('gives up after the timeout, naming the server but not its password', async () => {
  const server = `127.0.0.1:${await freeTcpPort()}`;
  const { log, lines } = recordingLog();
  const error = await connectNats({ urls: [`nats://ann:hunter2@${server}`], timeoutMs: 300, log }).catch(String);
  expect(error).toContain(`could not reach NATS at ${server} within 0.3 s`);
  expect([error, ...lines].join()).not.toContain('hunter2');
});

test('says when JetStream is off', async () => {
  const { url } = await testNatsServer({ flags: ['--jetstream=false'] });
  await expect(testNatsClient(url)).rejects.toThrow('has JetStream turned off');
});

test('logs in with the credentials of a URL, and says when they are wrong', async () => {
  const { port } = await testNatsServer({ flags: ['--user', 'ann', '--pass', 'p@ss/word'] });
  const { log, lines } = recordingLog();
  expect((await testNatsClient(`nats://ann:p%40ss%2Fword@127.0.0.1:${port}`, log)).bus.connected).toBe(true);
  expect(lines.join()).not.toContain('word');
  await expect(testNatsClient(`nats://ann:wrong@127.0.0.1:${port}`)).rejects.toThrow('refused the credentials');
});

test('reads the forms of a URL, and does not repeat a bad one', () => {
  expect(parseNatsUrls(['localhost', 'tls://secret@[::1]:5/'])).toEqual({
    servers: ['localhost:4222', '[::1]:5'],
    token: 'secret',
    tls: {},
  });
  for (const url of ['http://ann:hunter2@localhost', 'nats://ann:1/hunter2@localhost', 'ann:hunter2@']) {
    expect(() => parseNatsUrls([url])).toThrow(/^NATS URL number 1 is not like (?!.*hunter2)/);
  }
});

test('after NATS restarts, subscriptions and buckets work again', async () => {
  const dataDir = scratchDir();
  const server = await testNatsServer({ dataDir });
  const { bus, store } = await testNatsClient(server.url);
  const bucket = await store.bucket('b');
  await bucket.create('k', Uint8Array.of(1));
  const seen: number[] = [];
  bus.subscribe('a', ([value]) => seen.push(value));

  await server.stop();
  await eventually(() => expect(bus.connected).toBe(false));
  bus.publish('a', Uint8Array.of(1));
  await expect(bucket.get('k')).rejects.toThrow();

  await testNatsServer({ dataDir, port: server.port });
  await eventually(() => expect(bus.connected).toBe(true));
  bus.publish('a', Uint8Array.of(2));
  await bus.flush();
  expect(seen).toEqual([2]);
  expect(await bucket.create('k', Uint8Array.of(2))).toBeUndefined();
});

test('many clients create a bucket at once, and one of them wins a key', async () => {
  const { url } = await testNatsServer();
  const clients = await Promise.all(Array.from({ length: 12 }, () => testNatsClient(url)));
  for (const name of ['a', 'b', 'c', 'd', 'e']) {
    const claims = clients.map(async ({ store }) =>
      (await store.bucket(name, { ttlMs: 600_000 })).create('k', Uint8Array.of()),
    );
    expect((await Promise.all(claims)).filter(Boolean)).toHaveLength(1);
  }
});
