import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { processStat } from '@fraynet/telemetry/adapters';
import { scratchDir } from '@fraynet/test-support';
import { expect, onTestFinished, test } from 'vitest';
import { lockFolder } from './folder-lock.ts';

/** Takes the lock as process 1 of a container. Resolves to what it says, and the way to kill it. */
async function lockInContainer(dir: string) {
  const script = `
    import { lockFolder } from ${JSON.stringify(new URL('folder-lock.ts', import.meta.url).href)};
    console.log(await lockFolder(${JSON.stringify(dir)}).then(() => 'locked', String));
    setInterval(() => {}, 1000);`;
  const node = [process.execPath, '--import', 'tsx', '--input-type=module', '--eval', script];
  const child = spawn('unshare', ['-rpn', '--kill-child', '--mount-proc', ...node], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const closed = once(child, 'close');
  const [said] = await Promise.race([once(child.stdout, 'data'), closed]);
  const kill = () => {
    process.kill(Number(readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, 'utf8')), 'SIGKILL');
    return closed;
  };
  return { said: String(said).trim(), kill };
}

test('holds between containers, in a folder with a long path, and is taken over after kill -9', async () => {
  const dir = join(scratchDir(), 'long'.repeat(40));
  const first = await lockInContainer(dir);
  expect(first.said).toBe('locked');
  expect((await lockInContainer(dir)).said).toContain('is in use by process 1 of another container');
  await expect(lockFolder(dir)).rejects.toThrow('is in use by process 1 of another container');

  await first.kill();
  const unlock = await lockFolder(dir);
  await unlock();
  expect(readdirSync(dir)).toEqual([]);
});

test('of several that race in one process, one gets it', async () => {
  const dir = scratchDir();
  const outcomes = await Promise.allSettled([1, 2, 3, 4].map(() => lockFolder(dir)));
  const unlocks = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? outcome.value : []));
  await Promise.all(unlocks.map((unlock) => unlock()));
  expect(unlocks).toHaveLength(1);
});

test('respects the plain file of a living process, as version 0.1.0 leaves', async () => {
  const dir = scratchDir();
  writeFileSync(join(dir, `lock.${process.ppid}.${processStat(process.ppid)!.startTicks}`), '');
  await expect(lockFolder(dir)).rejects.toThrow(`is in use by process ${process.ppid};`);
});
