import { once } from 'node:events';
import { expect, test } from 'vitest';
import { eventually, isRunning, scratchDir, spawnWithPlatform, testNatsServer } from '../testing/index.ts';
import { startNatsServer } from './start-nats-server.ts';

test('runs until stopped', async () => {
  const server = await testNatsServer();
  expect(isRunning(server.pid)).toBe(true);
  await server.stop();
  expect(isRunning(server.pid)).toBe(false);
});

test('says why it could not start', async () => {
  const { port } = await testNatsServer();
  await expect(startNatsServer({ port })).rejects.toThrow(/nats-server did not start: .*address already in use/);
});

test('does not outlive a parent that is killed', async () => {
  const parent = spawnWithPlatform(
    `console.log((await platform.startNatsServer({ dataDir: ${JSON.stringify(scratchDir())} })).pid);`,
  );
  const pid = Number(await once(parent.stdout, 'data'));
  expect(isRunning(pid)).toBe(true);
  parent.kill('SIGKILL');
  await eventually(() => expect(isRunning(pid)).toBe(false));
});
