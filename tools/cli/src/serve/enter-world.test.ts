import { setTimeout as sleep } from 'node:timers/promises';
import { openExistingWorld, openWorld } from '@fraynet/store/adapters';
import { eventually, recordingLog, testNatsClient, testNatsServer } from '@fraynet/test-support';
import { expect, onTestFinished, test } from 'vitest';
import { enterWorld } from './enter-world.ts';

const WORLD = { elsewhere: '' };

/** A process that has started on a NATS, and may be waiting there. */
async function start(url: string, options = {}) {
  const adapters = { ...(await testNatsClient(url)), isShared: true };
  const { log, lines } = recordingLog();
  let isStopped = false;
  const lifetime = { pause: () => sleep(20).then(() => !isStopped) };
  const entered = enterWorld(adapters, { ...WORLD, ...options }, () => undefined, { lifetime, log });
  async function stop(): Promise<void> {
    isStopped = true;
    await (await entered)?.close();
  }
  onTestFinished(stop);
  const says = (text: string) => eventually(() => expect(lines.join()).toContain(text));
  return { ...adapters, entered, lines, says, stop };
}

test('services that are restarted one at a time on an emptied NATS begin no world, until all have stopped', async () => {
  const server = await testNatsServer();
  const old = await start(server.url);
  await old.entered;
  const { streams } = await old.connection.jetstreamManager();
  for (const name of await streams.names().next()) await streams.delete(name);

  let last = old;
  for (let restarts = 0; restarts < 3; restarts++) {
    const next = await start(server.url);
    await next.says('this NATS has had a world');
    await last.stop();
    last = next;
  }
  expect(await streams.names().next()).toEqual([]);
  await last.stop();
  await (await start(server.url)).says('a new world begins');
});

test('a process that waits hinders no adoption, and does not join the store that comes of it', async () => {
  const { url } = await testNatsServer();
  const adapters = { ...(await testNatsClient(url)), isShared: false };
  await (await openWorld(adapters, WORLD, recordingLog().log)).close();
  const { storeId } = (await openExistingWorld(adapters.store))!;
  await adapters.store.clear('players');
  const waiting = await start(url);
  await waiting.says('its bucket players is missing');

  const adopted = await (await start(url, { adopt: storeId })).entered;
  await waiting.says(`the store ${storeId} is lost, and another`);
  expect([adopted!.fault, waiting.lines.join().includes('opened the world')]).toEqual([undefined, false]);
});
