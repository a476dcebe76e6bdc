import { spawnSync } from 'node:child_process';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { expect, test } from 'vitest';

/** Runs `source` in a process that prints each error that it takes for the game's. */
function outcomeOf(source: string) {
  const whole = `
    import { connect, createServer } from 'node:net';
    import { EmbeddedBus } from '@fraynet/bus/adapters';
    import { runLoop } from '${import.meta.dirname}/../run-loop.ts';
    import { asGameCode, catchGameErrors } from '@fraynet/telemetry/adapters';
    import { startWatchdog } from '${import.meta.dirname}/start-watchdog.ts';
    catchGameErrors((error) => console.log(error.code ?? error.message));
    const fail = (text) => () => { throw new Error(text); };
    ${source}`;
  const args = ['--import', 'tsx', '--input-type=module', '-e', whole];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: packageRoot(), encoding: 'utf8' });
  return { status, caught: stdout.split('\n').filter(Boolean).sort(), stderr };
}

test("whatever the game's code starts may fail, and the process runs on", () => {
  const outcome = outcomeOf(`
    const server = createServer((socket) => socket.once('data', () => socket.resetAndDestroy()));
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve).unref());
    asGameCode(() => {
      setTimeout(fail('timer'));
      setTimeout(() => setImmediate(() => process.nextTick(fail('grandchild'))));
      queueMicrotask(fail('microtask'));
      Promise.reject(new Error('rejection'));
      Promise.reject('no stack');
      (async () => { await new Promise((resolve) => setTimeout(resolve, 5)); fail('after await')(); })();
      connect(server.address().port, '127.0.0.1').end('hello');
    });
    const watchdog = await startWatchdog();
    watchdog.run(() => { watchdog.enter(500); setTimeout(fail('watched')); watchdog.leave(); });`);
  const errors = ['after await', 'grandchild', 'microtask', 'rejection', 'timer', 'watched'];
  expect(outcome).toEqual({ status: 0, caught: ['ECONNRESET', 'ERR_UNHANDLED_REJECTION', ...errors], stderr: '' });
});

test.each([
  ['a timer', "setTimeout(fail('broken'));"],
  ['a rejection', "Promise.reject(new Error('broken'));"],
  ['a microtask', "queueMicrotask(fail('broken'));"],
  ["what follows the game's promise", "asGameCode(async () => { await null; }).then(fail('broken'));"],
  [
    'a timer that is set after a termination',
    `const watchdog = await startWatchdog();
     watchdog.run(() => { watchdog.enter(10); for (;;); });
     setTimeout(fail('broken'));`,
  ],
  ["a loop that the game's code has woken", "asGameCode(() => runLoop(fail('broken')));"],
  [
    "a subscriber to what the game's code has published",
    `const bus = new EmbeddedBus();
     bus.subscribe('news', fail('broken'));
     asGameCode(() => bus.publish('news', new Uint8Array(1)));`,
  ],
])("the framework's error in %s ends the process, also after one of the game's", (_what, source) => {
  const outcome = outcomeOf(`
    asGameCode(() => setTimeout(fail('stray')));
    await new Promise((resolve) => setTimeout(resolve, 20));
    ${source}`);
  expect(outcome).toEqual({ status: 1, caught: ['stray'], stderr: expect.stringContaining('Error: broken') });
});
