import { join } from 'node:path';
import { freeTcpPort } from '@fraynet/programs';
import { folderWith, Fraynet, run, testAuthority, testNatsServer } from '@fraynet/test-support';
import { expect, test } from 'vitest';

test('shows, configures and drains `dev`', async () => {
  const dev = new Fraynet('dev --port 0 --grpc-port 0 --http-port 0');
  const server = await dev.says(/fraynet ctl status (--server \S+)\n/);
  const ctl = (line: string) => run(`ctl ${line} ${server}`);

  const { stdout } = await ctl('status');
  expect(stdout.match(/^[a-z]+(?=-\w+ +ready )/gm)).toEqual(['aoi', 'gateway', 'lobby', 'zone']);
  expect(stdout).toContain('connections=0');
  expect(await ctl('player ann')).toMatchObject({ code: 1, messages: ['fraynet: "ann" is not in the world'] });
  expect(await ctl('config budget=1')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('did you mean budgetKbit?'),
  });
  expect((await ctl('config budget-kbit=64 logLevel=error')).stdout).toMatch(/^budgetKbit +64 +16 to/m);

  const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{}' };
  expect((await fetch(`${await dev.says(/^dev .* (http:\S+)$/m)}/v1/tokens`, post)).status).toBe(400);

  expect((await ctl(`drain ${/^zone-\w+/m.exec(stdout)![0]}`)).code).toBe(0);
  expect(await dev.ended).toMatchObject({ code: 0, messages: [] });
  expect(dev.stderr).not.toContain('asked for a drain');
});

test('reaches a lobby through mTLS and a secret, and the lobby reaches NATS through TLS', async () => {
  const { ca, issue } = await testAuthority();
  const [{ cert, key }, secret] = [await issue('127.0.0.1'), 'correct-horse-battery'];
  const cwd = folderWith({ ca, cert, key, secret: `${secret}\r\n` });
  const files = ['--tlscert', join(cwd, 'cert'), '--tlskey', join(cwd, 'key'), '--tlscacert', join(cwd, 'ca')];
  const { url } = await testNatsServer({ flags: ['--tlsverify', ...files] });
  const identity = '--tls-cert-file cert --tls-key-file key';
  const nats = `--nats ${url} --nats-ca-file ca --nats-cert-file cert --nats-key-file key`;
  const lobby = new Fraynet(`lobby --key-file good.key --grpc-port 0 ${nats} ${identity} --tls-client-ca-file ca`, {
    cwd,
    env: { FRAYNET_API_SECRET: secret },
  });
  const status = `ctl status --server ${await lobby.says(/^lobby .* grpc (\S+)/m)} --tls-ca-file ca`;

  expect(await run(`${status} ${identity} --api-secret-file secret`, { cwd })).toMatchObject({
    stdout: expect.stringMatching(/^lobby-\w+ +ready .*open_gateways=0/m),
    stderr: '',
  });
  expect(await run(`${status} ${identity}`, { cwd })).toMatchObject({
    code: 1,
    messages: [expect.stringContaining('secret is missing or wrong')],
  });
  expect(await lobby.stop('SIGTERM')).toMatchObject({ code: 0, messages: [] });
  expect(lobby.stderr).not.toContain(secret);
});

test('says when nothing listens, and when the process is waiting for NATS', async () => {
  const [port, natsPort] = await Promise.all([freeTcpPort(), freeTcpPort()]);
  expect(await run(`ctl status --grpc-port ${port}`)).toMatchObject({
    code: 1,
    messages: [expect.stringContaining(`no answer from the gRPC API at 127.0.0.1:${port} (connect ECONNREFUSED`)],
  });
  const line = `lobby --key-file good.key --grpc-port ${port} --nats 127.0.0.1:${natsPort}`;
  await new Fraynet(line).says(/waiting for NATS/);
  expect((await run(`ctl status --grpc-port ${port}`)).stderr).toContain('waiting for NATS');
  expect(await run(line)).toMatchObject({ code: 1, messages: [expect.stringContaining('another --grpc-port')] });
});

test('a process loads the gRPC libraries only when it has a port for them', async () => {
  const report =
    "process.on('exit', () => console.log('grpc:', Object.keys(require.cache).some((path) => path.includes('@grpc'))));";
  const cwd = folderWith({ 'report.cjs': report });
  for (const flags of ['', '--grpc-port 0']) {
    const dev = new Fraynet(`dev --port 0 ${flags}`, { cwd, env: { NODE_OPTIONS: '--require ./report.cjs' } });
    await dev.says(/is ready/);
    expect((await dev.stop()).stdout).toMatch(new RegExp(`grpc: ${flags !== ''}\n$`));
  }
});
