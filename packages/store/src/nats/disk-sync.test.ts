import { recordingLog, testNatsServer } from '@fraynet/test-support';
import { connect } from 'nats';
import { expect, onTestFinished, test } from 'vitest';
import { whyUnsynced } from './disk-sync.ts';
import { JetStreamStore } from './jetstream-store.ts';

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
