import {
  eventually,
  freeTcpPort,
  recordingLog,
  scratchDir,
  testNatsClient,
  testNatsCluster,
  testNatsNode,
  testNatsServer,
} from '@fraynet/test-support';
import { connect } from 'nats';
import { expect, onTestFinished, test } from 'vitest';
import { BucketGoneError } from '../store.ts';
import { connectNats, JetStreamStore, whyUnsynced } from './jetstream-store.ts';

async function managerOf(url: string) {
  const connection = await connect({ servers: url });
  onTestFinished(() => connection.close());
  return connection.jetstreamManager();
}

test('calls reject while NATS is dead, and work again once it is back', async () => {
  const node = await testNatsNode();
  const bucket = await (await testNatsClient(node.url)).store.bucket('b');
  const revision = await bucket.put('k', Uint8Array.of(1));
  await node.kill();
  const value = Uint8Array.of(2);
  const calls = [bucket.get('k'), bucket.put('k', value), bucket.create('l', value), bucket.delete('k')];
  expect((await Promise.allSettled(calls)).map(({ status }) => status)).toEqual(Array(4).fill('rejected'));

  await node.restart();
  expect((await eventually(() => bucket.get('k')))?.revision).toBe(revision);
});

test('a bucket that has vanished says so, and is not made again', async () => {
  const { url } = await testNatsNode();
  const { store } = await testNatsClient(url);
  const bucket = await store.bucket('b');
  await (await managerOf(url)).streams.delete('KV_fraynet-b');
  await expect(bucket.create('k', Uint8Array.of(1))).rejects.toThrow(BucketGoneError);
  await expect(bucket.get('k')).rejects.toThrow('the JetStream bucket fraynet-b is gone');
  expect(await store.find('b')).toBeUndefined();
});

test('says so when a single server is asked for replicas', async () => {
  const { url } = await testNatsNode();
  const { store, close } = await connectNats({ urls: [url], timeoutMs: 60_000, log: recordingLog().log, replicas: 3 });
  onTestFinished(close);
  await expect(store.bucket('b')).rejects.toThrow('a lower --nats-replicas');
});

test('in a cluster, a bucket has three replicas and outlives its leader, whose client moves on', async () => {
  const cluster = await testNatsCluster();
  await (await testNatsClient(cluster.urls)).store.bucket('b');
  expect((await (await managerOf(cluster.urls[0])).streams.info('KV_fraynet-b')).config.num_replicas).toBe(3);
  const leader = await cluster.leaderOf('b');
  const { log, lines } = recordingLog();
  const bucket = await (await testNatsClient(leader.url, log)).store.bucket('b');
  await bucket.put('gone', Uint8Array.of(0));
  await bucket.delete('gone');
  const revision = await bucket.put('k', Uint8Array.of(1));

  await leader.kill();
  const entry = await eventually(() => bucket.get('k'));
  expect([entry?.revision, entry?.value[0]]).toEqual([revision, 1]);
  expect(await bucket.update('k', Uint8Array.of(2), revision)).toBeGreaterThan(revision);
  expect(await bucket.create('gone', Uint8Array.of(3))).toBeDefined();
  expect(await cluster.leaderOf('b')).not.toBe(leader);
  expect(lines.join()).toContain('reconnected to NATS');
}, 90_000);

test.each([
  ['2.9.10', [expect.stringContaining('nats-server 2.9.10 cannot sync')]],
  ['2.10.0', []],
  ['2.14.5', []],
])(
  'a store on a server that greets as %s warns at most once, however many buckets it opens',
  async (version, warned) => {
    const connection = await connect({ servers: (await testNatsServer()).url });
    onTestFinished(() => connection.close());
    connection.info!.version = version;
    const { log, lines } = recordingLog();
    const store = new JetStreamStore(connection, log);
    await Promise.all([store.bucket('a'), store.bucket('b')]);
    await store.bucket('c');
    expect(lines).toEqual(warned);
  },
);

test('a stream that opts out of syncing is named', () => {
  expect(whyUnsynced('2.12.1', { name: 'KV_fraynet-b', persist_mode: 'async' })).toContain('KV_fraynet-b');
  expect(whyUnsynced('2.12.1', { name: 'KV_fraynet-b', persist_mode: 'default' })).toBeUndefined();
});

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
