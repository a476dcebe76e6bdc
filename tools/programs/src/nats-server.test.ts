import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, isRunning, scratchDir, spawnScript, testNatsServer } from '@fraynet/test-support';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startNatsServer } from './nats-server.ts';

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

/** Starts a stand-in for a nats-server of any version, and returns the arguments that it was given. */
async function argumentsFor(version: string, dataDir: string): Promise<string[]> {
  const program = join(scratchDir(), 'nats-server');
  const script = [
    '#!/bin/sh',
    `[ "$1" = --version ] && echo "nats-server: v${version}" && exit`,
    `printf '%s\\n' "$@" > "$0.args"`,
    'echo "Server is ready" >&2',
    'exec sleep 60',
  ];
  writeFileSync(program, script.join('\n'), { mode: 0o755 });
  vi.stubEnv('FRAYNET_NATS_SERVER', program);
  onTestFinished(() => void vi.unstubAllEnvs());
  await testNatsServer({ dataDir });
  return readFileSync(`${program}.args`, 'utf8').split('\n');
}

test.each(['2.10.0', '2.14.5', '3.0.0-RC.1'])('has version %s sync each write, in its folder', async (version) => {
  const dataDir = join(scratchDir(), 'not yet made');
  const args = await argumentsFor(version, dataDir);
  const valueOf = (flag: string): string => args[args.indexOf(flag) + 1];
  expect(readFileSync(valueOf('--config'), 'utf8')).toMatch(/^jetstream \{\s+sync_interval: always\s+\}/);
  expect(valueOf('--store_dir')).toBe(dataDir);
});

test('gives version 2.9 no setting that would keep it from starting', async () => {
  expect(await argumentsFor('2.9.25', scratchDir())).not.toContain('--config');
});

test('does not outlive a parent that is killed', async () => {
  const parent = spawnScript(
    `console.log((await (await import('@fraynet/programs')).startNatsServer({ dataDir: ${JSON.stringify(scratchDir())} })).pid);`,
  );
  const pid = Number(await once(parent.stdout, 'data'));
  expect(isRunning(pid)).toBe(true);
  parent.kill('SIGKILL');
  await eventually(() => expect(isRunning(pid)).toBe(false));
});
