import { freeTcpPort } from '@fraynet/programs';
import { eventually, folderWith, Fraynet, run, testNatsServer } from '@fraynet/test-support';
import { expect, test } from 'vitest';

const ROLES = ['gateway', 'zone', 'aoi'];

test.each(ROLES)('the %s without NATS says that it is waiting, then exits 1', async (role) => {
  const nats = `127.0.0.1:${await freeTcpPort()}`;
  const { code, stderr, messages } = await run(
    `${role} --nats nats://ann:hunter2@${nats} --connect-timeout 0.5 --key-file good.key --port 0`,
  );
  expect(stderr).toContain('waiting for NATS');
  expect(stderr).not.toContain('hunter2');
  expect(messages).toEqual([expect.stringContaining(`could not reach NATS at ${nats} within 0.5 s`)]);
  expect(code).toBe(1);
});

test('a signal while waiting for NATS ends it with 0', async () => {
  const zone = new Fraynet(`zone --nats 127.0.0.1:${await freeTcpPort()} --connect-timeout forever`);
  await zone.says(/waiting for NATS/);
  expect(await zone.stop('SIGTERM')).toMatchObject({ code: 0, messages: [] });
});

test('services started before NATS, from one file, are healthy and then ready', async () => {
  const port = await freeTcpPort();
  const config = `nats: nats://127.0.0.1:${port}\nkey-file: good.key\nport: 0\nhttp-port: 0\nconnect-timeout: forever`;
  const cwd = folderWith({ 'all.yaml': config });
  const services = [...ROLES, 'zone'].map((role) => new Fraynet(`${role} --config all.yaml`, { cwd }));
  const urls = await Promise.all(services.map((service) => service.says(/"url":"(http:[^"]+)"/)));
  const statuses = (path: string): Promise<number[]> =>
    Promise.all(urls.map(async (url) => (await fetch(url + path)).status));
  expect(await statuses('/healthz')).toEqual([200, 200, 200, 200]);
  expect(await statuses('/readyz')).toEqual([503, 503, 503, 503]);

  await testNatsServer({ port });
  await eventually(async () => expect(await statuses('/readyz')).toEqual([200, 200, 200, 200]));
  expect(await (await fetch(`${urls[0]}/metrics`)).text()).toContain('fraynet_connections{service="gateway"} 0');
  for (const service of services) expect(await service.stop('SIGTERM')).toMatchObject({ code: 0, messages: [] });
});

test('a gateway takes --game, and does not load it', async () => {
  const { url } = await testNatsServer();
  const gateway = new Fraynet(`gateway --nats ${url} --key-file good.key --port 0 --udp dgram --game none.ts`);
  await gateway.says(/listening on the dgram UDP path/);
  expect((await gateway.stop()).code).toBe(0);
});
