import { connectNats } from '@fraynet/store/adapters';
import { recordingLog, testNatsServer } from '@fraynet/test-support';
import { expect, onTestFinished, test } from 'vitest';
import { processSubject } from './subjects.ts';

test('a process id cannot change the shape of its subject', () => {
  expect(processSubject('zone-4F2a')).toBe('fraynet.process.zone-4F2a');
  for (const id of ['', 'a.b', '*', '>', 'a b', 'a\n', 'a'.repeat(65)]) {
    expect(() => processSubject(id)).toThrow('is not a process id');
  }
});

test('namespaces share no subject and no bucket, and having none keeps the plain names', async () => {
  const options = { urls: [(await testNatsServer()).url], timeoutMs: 60_000, log: recordingLog().log };
  // Joined by a dash, the last three would all name one bucket.
  const places = [
    [undefined, 'a-b-c'],
    ['a', 'b-c'],
    ['a-b', 'c'],
  ];
  const worlds = await Promise.all(places.map(([namespace]) => connectNats({ ...options, namespace })));
  const heard = worlds.map(({ bus, close }) => {
    const bytes: number[] = [];
    onTestFinished(close);
    bus.subscribe('fraynet.presence', ([byte]) => bytes.push(byte));
    return bytes;
  });
  const flush = () => Promise.all(worlds.map(({ bus }) => bus.flush()));
  await flush();
  for (const [index, { bus, store }] of worlds.entries()) {
    bus.publish('fraynet.presence', Uint8Array.of(index));
    expect(await (await store.bucket(places[index][1])).create('k', Uint8Array.of(1))).toBeDefined();
  }
  await flush();
  expect(heard).toEqual([[0], [1], [2]]);

  const names = worlds.map((world, index) => `KV_${world.kvNameOf(places[index][1])}`);
  expect(names).toEqual(['KV_fraynet-a-b-c', 'KV_fraynet_a_b-c', 'KV_fraynet_a-b_c']);
  const { streams } = await worlds[0].connection.jetstreamManager();
  expect((await streams.names().next()).sort()).toEqual(names.sort());
  await expect(connectNats({ ...options, namespace: 'a_b' })).rejects.toThrow('"a_b" is not a namespace');
});
