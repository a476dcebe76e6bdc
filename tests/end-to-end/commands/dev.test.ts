import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { canServeView } from '@fraynet/cli';
import { folderWith, Fraynet, run } from '@fraynet/test-support';
import { parseIp } from '@fraynet/transport';
import { expect, onTestFinished, test, vi } from 'vitest';

test('needs nothing, keeps its key over a restart, and sums up on exit', async () => {
  const cwd = folderWith();
  const keys = new Set<string>();
  for (const signal of ['SIGKILL', 'SIGINT', 'SIGTERM'] as const) {
    const dev = new Fraynet('dev --port 0', { cwd });
    keys.add(readFileSync(await dev.says(/The private key is in (.*\.fraynet.private\.key)\./), 'utf8'));
    const { code, stdout, stderr } = await dev.stop(signal);
    expect(stdout + stderr).not.toMatch(/^dev .*http:|healthz/m);
    expect(stdout + stderr).not.toContain(readFileSync(join(cwd, '.fraynet/private.key'), 'utf8').trim());
    if (signal !== 'SIGKILL')
      expect([code, stdout]).toEqual([0, expect.stringMatching(/peak RSS MB\ndev +[\d.]+ +\d+\n$/)]);
  }
  expect(keys.size).toBe(1);
});

test('serves the metrics of all three services, and keeps a second one out of its folder', async () => {
  const cwd = folderWith();
  const dev = new Fraynet('dev --port 0 --http-port 0', { cwd });
  const url = await dev.says(/^dev .* (http:\S+)$/m);
  expect((await fetch(`${url}/readyz`)).status).toBe(200);
  const metrics = await (await fetch(`${url}/metrics`)).text();
  for (const name of ['connections', 'players', 'entities', 'tick_ms', 'viewers'])
    expect(metrics).toContain(`\nfraynet_${name}{`);
  // Each metric needs a row in packages/telemetry/src/metrics/metric-table.ts.
  expect(metrics.match(/^# HELP \w+ description missing$/gm)).toBeNull();

  expect(await run('dev --port 0', { cwd })).toMatchObject({
    code: 1,
    messages: [expect.stringContaining(`in use by process ${dev.pid}`)],
  });
  expect(await run(`dev --port 0 --http-port ${new URL(url).port}`)).toMatchObject({
    code: 1,
    messages: [expect.stringMatching(/TCP port .* is in use/)],
  });
});

test('a guest gets a token from the moment that /readyz says so', async () => {
  const dev = new Fraynet('dev --port 0 --http-port 0');
  const url = await dev.says(/(http:\/\/127\.0\.0\.1:\d+)/);
  await vi.waitUntil(async () => (await fetch(`${url}/readyz`)).ok, { interval: 1, timeout: 30_000 });
  expect((await fetch(`${url}/guest?name=ann`, { method: 'POST', headers: { origin: url } })).status).toBe(200);
});

test.each(['dev --udp native', 'dev --udp dgram', 'cluster'])(
  '"%s" on a port in use ends with one message',
  async (line) => {
    const socket = createSocket('udp4').bind(0, '127.0.0.1');
    await once(socket, 'listening');
    onTestFinished(() => void socket.close());
    const { port } = socket.address();
    expect(await run(`${line} --port ${port}`)).toMatchObject({
      code: 1,
      stdout: '',
      messages: [expect.stringContaining(`127.0.0.1:${port}: the port is in use`)],
    });
  },
);

test.each(['dev --port 0', 'cluster --port 0', 'token'])(
  '"%s" with a bad key file ends with one message',
  async (line) => {
    const cwd = folderWith({ 'bad.key': 'abc' });
    expect(await run(`${line} --key-file bad.key`, { cwd })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^fraynet: the key file bad.key must hold 64 hex digits, but holds 3;.*\n$/),
    });
    expect(await run(`${line} --key-file none.key`, { cwd })).toMatchObject({
      code: 1,
      stderr: 'fraynet: cannot read the key file none.key: there is no such file or folder\n',
    });
  },
);

test('the browser view keeps off an HTTP listener that is not plain and on loopback', () => {
  const none = { httpHost: undefined, viewerPort: undefined, tlsCertFile: undefined };
  const plain = { ...none, httpPort: 9100, host: parseIp('127.0.0.1') };
  const everywhere = parseIp('0.0.0.0');
  expect(canServeView(plain)).toBe(true);
  expect(canServeView({ ...plain, host: everywhere, httpHost: parseIp('::1') })).toBe(true);
  for (const change of [{ host: everywhere }, { httpHost: everywhere }, { tlsCertFile: 'a.pem' }, { viewerPort: 0 }])
    expect(canServeView({ ...plain, ...change })).toBe(false);
});
