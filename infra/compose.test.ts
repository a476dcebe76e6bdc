import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { expectKnownSettings, INFRA, output } from './testing/checks.ts';
import { COMPOSE, PROMTOOL } from './testing/programs.ts';

async function compose(variables = {}) {
  return parse(await output(COMPOSE, ['--env-file', '/dev/null', '--file', 'compose.yaml', 'config'], variables));
}

const read = (file: string) => parse(readFileSync(join(INFRA, file), 'utf8'));
const ours = (services) => Object.entries(services).filter(([, { build }]) => build);

test('its commands, flags, variables and files exist, and it waits out a drain', async () => {
  const { services } = await compose();
  expect(
    ours(services)
      .map(([, { command }]) => command[0])
      .join(),
  ).toBe('aoi,gateway,gateway,lobby,zone');
  for (const [, { command, environment, build, secrets = [], stop_grace_period: grace }] of ours(services)) {
    await expectKnownSettings(command, Object.keys(environment));
    expect([existsSync(join(build.context, build.dockerfile)), grace]).toEqual([true, '1m0s']);
    const named = [...command, ...Object.values(environment)].filter((word) => word.startsWith('/run/secrets/'));
    expect(named).toEqual(secrets.map(({ source }) => `/run/secrets/${source}`));
  }
  const mounts = Object.values(services).flatMap(({ volumes = [] }) => volumes.filter(({ type }) => type === 'bind'));
  expect(mounts.map(({ source }) => existsSync(source))).toEqual([true, true, true, true, true]);
});

test('it publishes on loopback alone, and holds no secret', async () => {
  const { services, secrets } = await compose();
  const ports = Object.values(services).flatMap(({ ports = [] }) => ports);
  expect(new Set(ports.map(({ host_ip: ip }) => ip))).toEqual(new Set(['127.0.0.1']));
  expect(services.nats.ports).toBeUndefined();
  expect(Object.values(secrets).map(({ environment }) => environment)).toEqual([
    'FRAYNET_API_SECRET',
    'FRAYNET_PRIVATE_KEY',
  ]);
  expect(JSON.stringify(services)).not.toMatch(/password/i);
});

test('each gateway advertises the port that it publishes, and only gateways are opened up', async () => {
  const { services } = await compose({ PUBLIC_IP: '203.0.113.5', GATEWAY_BIND_IP: '0.0.0.0' });
  const open = Object.values(services).filter(({ ports = [] }) => ports.some(({ host_ip: ip }) => ip !== '127.0.0.1'));
  expect(
    open.map(({ environment, ports }) => [
      environment.FRAYNET_ADVERTISE,
      ...ports.map((port) => `${port.published}/${port.protocol}`),
    ]),
  ).toEqual([
    ['203.0.113.5:7777', '7777/udp', '7777/tcp'],
    ['203.0.113.5:7778', '7778/udp', '7778/tcp'],
  ]);
});

test('every service gets the namespace, and the store to adopt', async () => {
  const variables = { FRAYNET_NAMESPACE: 'eu-1', FRAYNET_ADOPT: '0123456789abcdef' };
  const environments = ours((await compose(variables)).services).map(([, { environment }]) => environment);
  expect(environments).toEqual(Array(5).fill(expect.objectContaining(variables)));
});

test('NATS syncs each write, into a named volume', async () => {
  const { image, command, volumes } = (await compose()).services.nats;
  const mountAt = (path: string) => volumes.find(({ target }) => target === path);
  const config = readFileSync(mountAt(command[command.indexOf('--config') + 1]).source, 'utf8');
  expect(config).toMatch(/^jetstream \{[^}]*^\s*sync_interval: always$/m);
  expect(mountAt(/store_dir: "(.*)"/.exec(config)![1])).toMatchObject({ type: 'volume', source: 'nats-data' });
  expect(Number(/^nats:2\.(\d+)\./.exec(image)![1])).toBeGreaterThanOrEqual(10);
});

test('Prometheus accepts its configuration, which scrapes every service', async () => {
  expect(await output(PROMTOOL, ['check', 'config', 'prometheus.yaml'])).toContain('SUCCESS');
  const [{ names, port }] = read('prometheus.yaml').scrape_configs[0].dns_sd_configs;
  const listeners = ours((await compose()).services).map(
    ([name, { environment }]) => `${name}:${environment.FRAYNET_HTTP_PORT}`,
  );
  expect(names.map((name) => `${name}:${port}`).sort()).toEqual(listeners);
});

test("the dashboard's data sources are services, and traces go to Jaeger", async () => {
  const { panels } = read('grafana/dashboard.json');
  const { datasources } = read('grafana/datasources.yaml');
  const { services } = await compose();
  for (const { url } of datasources)
    expect(services[new URL(url).hostname].ports[0].target).toBe(Number(new URL(url).port));
  for (const { datasource } of panels) expect(datasource.uid).toBe(datasources[0].uid);
  for (const [, { environment }] of ours(services))
    expect(environment.FRAYNET_TRACE_ENDPOINT).toBe('http://jaeger:4318');
});
