import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { expect, onTestFinished, test } from 'vitest';

/** Sends SIGTERM to a process whose steps of stopping take these times, on a clock that runs fast. */
async function stopWith(stepsMs: number[]) {
  const source = `
    import { Lifetime } from '${import.meta.dirname}/lifetime.ts';
    const { setTimeout: later } = globalThis;
    // A second takes 20 ms.
    globalThis.setTimeout = (call, ms) => later(call, ms / 50);
    const lifetime = new Lifetime();
    for (const ms of ${JSON.stringify(stepsMs)}) lifetime.onEnd(() => new Promise((resolve) => setTimeout(resolve, ms)));
    console.log('running');
    while (await lifetime.pause(1000));
    await lifetime.end();`;
  const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', source], {
    cwd: packageRoot(),
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let said = '';
  child.stderr.on('data', (text) => (said += text));
  child.stdout.once('data', () => child.kill('SIGTERM'));
  const [code] = await once(child, 'close');
  return { code, said };
}

test('each drain gets its full 35 s', async () => {
  expect(await stopWith([35_000, 35_000])).toEqual({ code: 0, said: '' });
});

test('a drain that hangs does not keep the process from ending', async () => {
  expect(await stopWith([1e9])).toEqual({ code: 1, said: 'fraynet: still not stopped after 45 s; giving up\n' });
});
