import { eventually, testNatsServer } from '@fraynet/test-support';
import { connect } from 'nats';
import { expect, onTestFinished, test } from 'vitest';
import { BusConnection } from './bus-transport.ts';

test('messages pass the client by, and still arrive once another connection has brought its usual transport back', async () => {
  const { url } = await testNatsServer();
  const connection = await BusConnection.open({ servers: url, reconnectTimeWait: 10 });
  const { client } = connection;
  onTestFinished(() => client.close());
  const heard = new Set<number>();
  connection.subscribe('a', ([byte]) => heard.add(byte), expect.unreachable);
  await client.flush();
  const echo = (byte: number) =>
    eventually(() => {
      connection.publish('a', Uint8Array.of(byte));
      expect(heard).toContain(byte);
    });
  await echo(1);
  expect(client.stats()).toMatchObject({ inMsgs: 0, outMsgs: 0 });

  await (await connect({ servers: url })).close();
  await client.reconnect();
  await echo(2);
  expect(client.stats().inMsgs).toBeGreaterThan(0);
});
