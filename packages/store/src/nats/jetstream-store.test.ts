import { eventually, recordingLog, testNatsClient, testNatsCluster, testNatsNode } from '@fraynet/test-support';
import { connect } from 'nats';
import { expect, onTestFinished, test } from 'vitest';
import { BucketGoneError } from '../store.ts';
import { connectNats } from './connect-nats.ts';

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
