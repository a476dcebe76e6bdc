import { AsyncLocalStorage, AsyncResource } from 'node:async_hooks';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { eventually } from '@fraynet/test-support';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { startWatchdog } from './start-watchdog.ts';

const watchdog = await startWatchdog();
const storage = new AsyncLocalStorage();

function watched(call: () => void, limitMs = 20): string | undefined {
  return watchdog.run(() => {
    watchdog.enter(limitMs);
    call();
    watchdog.leave();
  });
}

function spin(): void {
  for (;;);
}

const ENDLESS = {
  spin,
  catchAll() {
    for (;;)
      try {
        spin();
      } catch {
        continue;
      }
  },
  doze() {
    for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
  },
  backtrack() {
    /^(a+)+$/.test(`${'a'.repeat(80)}b`);
  },
  inStorage() {
    storage.run('inner', spin);
  },
  inPromise() {
    void new Promise(spin);
  },
};

test.each(Object.keys(ENDLESS))('%s is terminated, and promises, timers and storage go on', async (name) => {
  await storage.run('outer', async () => {
    const queued = Promise.resolve('kept').then((text) => text);
    expect(watched(ENDLESS[name])).toMatch(new RegExp(`at (\\w+\\.)?${name} `));
    expect([storage.getStore(), watchdog.isOverdue]).toEqual(['outer', false]);
    expect([await queued, await sleep(1, 'rang'), storage.getStore()]).toEqual(['kept', 'rang', 'outer']);
  });
});

test('code that is terminated inside an async scope of its own does not abort the process', async () => {
  const stack = await new Promise((resolve) => {
    setTimeout(() => resolve(watched(() => new AsyncResource('own').runInAsyncScope(spin))));
  });
  expect(stack).toContain('spin');
});

test('a call is overdue before it is terminated, and the next is not', () => {
  const seen = [];
  watchdog.run(() => {
    watchdog.enter(20);
    seen.push(watchdog.isOverdue);
    while (!watchdog.isOverdue);
    watchdog.leave();
    watchdog.enter(60_000);
    seen.push(watchdog.isOverdue);
    watchdog.leave();
  });
  expect(seen).toEqual([false, false]);
});

test('exceptions pass through, also out of a call that has not left, and runs do not nest', () => {
  const error = new Error('mine');
  expect(() =>
    watched(() => {
      throw error;
    }),
  ).toThrow(error);
  expect(() => watchdog.run(() => watchdog.run(() => undefined))).toThrow('inside another');
  expect(watched(() => undefined)).toBeUndefined();
});

test('a call inside another does not end the watch on the outer one', () => {
  expect(watched(() => (watchdog.enter(60_000), watchdog.leave(), spin()))).toContain('spin');
});

test('a call that leaves just as the watchdog fires is terminated there or not at all', () => {
  const busy = (ms) => {
    for (const endMs = performance.now() + ms; performance.now() < endMs;);
  };
  // The time for which it outstays its limit homes in on the moment of the termination.
  let outstayMs = 60;
  const outcomes = new Set();
  for (let round = 0; round < 40 || outcomes.size < 2; round++) {
    let place = 'inside';
    const stack = watchdog.run(() => {
      watchdog.enter(1);
      while (!watchdog.isOverdue);
      busy(outstayMs);
      watchdog.leave();
      place = 'after';
      busy(5);
      place = 'at the end';
    });
    expect(place).toBe(stack === undefined ? 'at the end' : 'inside');
    outcomes.add(place);
    outstayMs += (stack === undefined ? 1 : -1) * (outcomes.size < 2 ? 10 : 0.5);
  }
});

/** A process whose `judge(call)` prints what became of a call with a limit of 500 ms. */
function program(source: string, ...prefix: string[]) {
  const whole = `
    import { writeSync } from 'node:fs';
    import { killWhenStuck, startWatchdog } from '${import.meta.dirname}/start-watchdog.ts';
    const watchdog = await startWatchdog();
    const say = (text) => writeSync(1, text + '\\n');
    const busy = (ms) => { for (const endMs = performance.now() + ms; performance.now() < endMs;); };
    function judge(call) {
      let verdict = 'terminated';
      watchdog.run(() => {
        watchdog.enter(500);
        call();
        verdict = watchdog.isOverdue ? 'overdue' : 'innocent';
        watchdog.leave();
      });
      say(verdict);
    }
    ${source}`;
  const [command, ...args] = [...prefix, process.execPath, '--import', 'tsx', '--input-type=module', '-e', whole];
  const child = spawn(command, args, { cwd: packageRoot() });
  onTestFinished(() => void child.kill('SIGKILL'));
  const said = { out: '', err: '' };
  child.stdout.on('data', (text) => (said.out += text));
  child.stderr.on('data', (text) => (said.err += text));
  return { child, said, ended: once(child, 'close').then(([code, signal]) => ({ how: signal ?? code, ...said })) };
}

test('after a termination the process ends by itself, and prints nothing', async () => {
  expect(await program('judge(() => { for (;;); }); setTimeout(() => undefined, 1000);').ended).toEqual({
    how: 0,
    out: 'terminated\n',
    err: '',
  });
});

test('a process that is paused blames no call, and is not taken for stuck', async () => {
  const { child, said, ended } = program(`
    await killWhenStuck(1000);
    judge(() => { busy(100); say('pausing'); process.kill(process.pid, 'SIGSTOP'); busy(150); });`);
  await eventually(() => expect(said.out).toContain('pausing'));
  await eventually(() => expect(readFileSync(`/proc/${child.pid}/stat`, 'latin1')).toContain(') T '));
  await sleep(1500);
  child.kill('SIGCONT');
  expect(await ended).toEqual({ how: 0, out: 'pausing\ninnocent\n', err: '' });
});

test('a main thread that is starved of its CPU blames no call', async () => {
  const cpu = /Cpus_allowed_list:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'latin1'))![1];
  const source = `
    const { Worker } = await import('node:worker_threads');
    const hog = "require('node:worker_threads').parentPort.postMessage(0); for (;;);";
    const hogs = Array.from({ length: 5 }, () => new Worker(hog, { eval: true, execArgv: [] }));
    await Promise.all(hogs.map((one) => new Promise((resolve) => one.once('message', resolve))));
    judge(() => busy(1500));
    process.exit(0);`;
  expect(await program(source, 'taskset', '-c', cpu).ended).toEqual({ how: 0, out: 'innocent\n', err: '' });
});

test("a debugger's breakpoint blames no call, and is not taken for stuck", async () => {
  const { said, ended } = program(`
    await killWhenStuck(1000);
    const inspector = await import('node:inspector');
    inspector.open(0, '127.0.0.1', true);
    await new Promise((resolve) => setTimeout(resolve, 300));
    judge(() => { debugger; busy(100); });
    debugger;
    judge(() => { for (;;); });
    inspector.close();`);
  const socket = new WebSocket(await eventually(() => /ws:\S+(?=\n)/.exec(said.err)![0]));
  onTestFinished(() => socket.terminate());
  let [id, pauses] = [0, 0];
  const send = (method) => socket.send(JSON.stringify({ id: ++id, method }));
  socket.on('open', () => ['Debugger.enable', 'Runtime.runIfWaitingForDebugger'].forEach(send));
  socket.on('message', (data) => {
    if (JSON.parse(String(data)).method !== 'Debugger.paused') return;
    pauses++;
    setTimeout(send, 2000, 'Debugger.resume');
  });
  expect([await ended, pauses]).toMatchObject([{ how: 0, out: 'innocent\nterminated\n' }, 2]);
});

test.each([
  ['a timer', 'setTimeout(function culprit() { for (;;); });', 'culprit'],
  ['promises', '(async function culprit() { for (;;) await 0; })();', 'culprit'],
  ['a system call', "(await import('node:child_process')).execSync('cat', { stdio: 'inherit' });", 'system call'],
])('a process that is stuck in %s says where, and is killed', async (_what, source, where) => {
  const { child, ended } = program(`await killWhenStuck(1000); ${source}`);
  child.on('exit', () => child.stdin.destroy());
  const { how, err } = await ended;
  expect([how, JSON.parse(err)]).toMatchObject([
    'SIGKILL',
    { level: 'error', err: { stack: expect.stringContaining(where) } },
  ]);
});

test('a process is not stuck while watched calls keep to their limits', async () => {
  const { ended } = program(`
    await killWhenStuck(1000);
    watchdog.run(() => {
      watchdog.enter(60_000); busy(1500); watchdog.leave();
      for (let call = 0; call < 300; call++) { watchdog.enter(500); busy(5); watchdog.leave(); }
    });`);
  expect(await ended).toEqual({ how: 0, out: '', err: '' });
});
