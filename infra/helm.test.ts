import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchDir } from '@fraynet/test-support';
import { expect, test } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { expectKnownSettings, output } from './testing/checks.ts';
import { HELM } from './testing/programs.ts';

const ROLES = ['gateway', 'zone', 'aoi', 'lobby'];

const EVERYTHING = {
  game: '/game/server.ts',
  protocolId: '0x1122334455667788',
  keys: { first: 'new-key', second: 'private-key' },
  nats: { namespace: 'eu-1', credentialsSecret: 'creds', caSecret: 'ca', clientTlsSecret: 'client' },
  env: [{ name: 'FRAYNET_LOG_LEVEL', value: 'debug' }],
  traceEndpoint: 'http://jaeger:4318',
  gateway: {
    websocket: true,
    addresses: [{ ip: '203.0.113.5', annotations: { a: 'b' } }, { ip: '203.0.113.6' }, { ip: '2001:db8::7' }],
  },
  lobby: { tlsSecret: 'lobby-tls', requireClientCertificate: true, matchmaking: { rating: { weight: 3 } } },
};

async function render(values = {}) {
  const file = join(scratchDir(), 'values.json');
  writeFileSync(file, JSON.stringify(values));
  const text = await output(HELM, ['template', 'world', 'helm/fraynet', '--values', file]);
  const objects = parseAllDocuments(text).map((document) => document.toJS());
  const find = (name: string, ...kinds: string[]) =>
    objects.find((object) => kinds.includes(object?.kind) && object.metadata.name === `world-${name}`);
  function workload(role: string) {
    const { spec } = find(role, 'Deployment', 'StatefulSet');
    const [container] = spec.template.spec.containers;
    const env = Object.fromEntries(
      container.env.map(({ name, value, valueFrom }) => [name, value ?? valueFrom.fieldRef.fieldPath]),
    );
    const sources = spec.template.spec.volumes.find(({ projected }) => projected)?.projected.sources ?? [];
    const files = Object.fromEntries(
      sources.map(({ secret: { name, items } }) => [items[0].path, `${name}/${items[0].key}`]),
    );
    return { spec, pod: spec.template, container, env, files };
  }
  return { find, workload };
}

test('a lobby gets the game and the weights', async () => {
  const { find, workload } = await render(EVERYTHING);
  const { env, pod } = workload('lobby');
  expect(env).toMatchObject({ FRAYNET_GAME: '/game/server.ts', FRAYNET_MATCHMAKING: '/etc/fraynet/matchmaking.yaml' });
  expect(pod.spec.volumes.at(-1).configMap.name).toBe('world-lobby');
  expect(parse(find('lobby', 'ConfigMap').data['matchmaking.yaml'])).toEqual({ rating: { weight: 3 } });
});

test('every service gets the namespace, if there is one', async () => {
  const namespaces = async (values) => {
    const { workload } = await render(values);
    return new Set(ROLES.map((role) => workload(role).env.FRAYNET_NAMESPACE));
  };
  expect([await namespaces(EVERYTHING), await namespaces({})]).toEqual([new Set(['eu-1']), new Set([undefined])]);
  await expect(render({ nats: { namespace: 'EU.1' } })).rejects.toThrow('namespace');
});

test('a gateway gets the game only if it has its own aoi', async () => {
  const envOf = async (ownAoi) => (await render({ game: '/game.ts', gateway: { ownAoi } })).workload('gateway').env;
  expect(await envOf(true)).toMatchObject({ FRAYNET_GAME: '/game.ts', FRAYNET_OWN_AOI: 'on' });
  expect(Object.keys(await envOf(false)).filter((name) => /GAME|AOI/.test(name))).toEqual([]);
});

test('the chart passes lint', async () => {
  expect(await output(HELM, ['lint', '--strict', 'helm/fraynet'])).toContain('0 chart(s) failed');
});

test.each([{}, EVERYTHING])(
  'each service has real settings, probes, a budget and time to drain (%#)',
  async (values) => {
    const { find, workload } = await render(values);
    for (const role of ROLES) {
      const { spec, pod, container, env, files } = workload(role);
      expect(container.args).toEqual([role]);
      await expectKnownSettings(container.args, Object.keys(env));
      expect(container.livenessProbe.httpGet).toMatchObject({ path: '/healthz', port: 'http' });
      expect(container.readinessProbe.httpGet).toMatchObject({ path: '/readyz', port: 'http' });
      expect(container.ports[0]).toEqual({ name: 'http', containerPort: Number(env.FRAYNET_HTTP_PORT) });
      expect(pod.spec).toMatchObject({ terminationGracePeriodSeconds: 60, securityContext: { runAsNonRoot: true } });
      expect(spec.selector.matchLabels).toEqual(pod.metadata.labels);
      expect(find(role, 'PodDisruptionBudget').spec).toEqual({ maxUnavailable: 1, selector: spec.selector });

      expect(container.volumeMounts.map(({ name }) => name)).toEqual(pod.spec.volumes.map(({ name }) => name));
      const mountPath = container.volumeMounts.find(({ name }) => name === 'secrets')?.mountPath;
      const paths = Object.keys(env)
        .filter((name) => name.endsWith('_FILE'))
        .map((name) => env[name]);
      expect(paths).toEqual(Object.keys(files).map((name) => `${mountPath}/${name}`));
    }
  },
);

test("by default a gateway advertises its node's address, and a service gets only the secrets that it uses", async () => {
  const { workload } = await render({ protocolId: 123_456_789 });
  const { env, container } = workload('gateway');
  expect(env).toMatchObject({
    NODE_IP: 'status.hostIP',
    FRAYNET_ADVERTISE: '$(NODE_IP):7777',
    FRAYNET_PROTOCOL_ID: '123456789',
  });
  expect(container.ports[1]).toMatchObject({ protocol: 'UDP', hostPort: 7777 });
  expect(ROLES.map((role) => Object.values(workload(role).files))).toEqual([
    ['fraynet/private-key'],
    [],
    [],
    ['fraynet/api-secret', 'fraynet/private-key'],
  ]);
});

test('each listed address makes a gateway that advertises it, behind a Service of its own', async () => {
  const { find, workload } = await render(EVERYTHING);
  const { spec, env, container, files } = workload('gateway');
  expect([spec.replicas, env.FRAYNET_ADVERTISE, container.ports[1].hostPort]).toEqual([3, undefined, undefined]);
  for (const [index, advertise] of ['203.0.113.5:7777', '203.0.113.6:7777', '[2001:db8::7]:7777'].entries()) {
    const pod = `world-gateway-${index}`;
    const file = env.FRAYNET_CONFIG.replace('/etc/fraynet/$(POD_NAME)', pod);
    expect(parse(find('gateway', 'ConfigMap').data[file])).toEqual({ advertise });
    expect(find(`gateway-${index}`, 'Service').spec).toMatchObject({
      loadBalancerIP: EVERYTHING.gateway.addresses[index].ip,
      selector: { 'statefulset.kubernetes.io/pod-name': pod },
      publishNotReadyAddresses: true,
      ports: container.ports.slice(1).map(({ name, protocol }) => ({ protocol, port: 7777, targetPort: name })),
    });
  }
  expect(files).toMatchObject({ FRAYNET_KEY_FILE: 'fraynet/new-key', FRAYNET_SECOND_KEY_FILE: 'fraynet/private-key' });
  expect(env.FRAYNET_PROTOCOL_ID).toBe(EVERYTHING.protocolId);
  expect([env.FRAYNET_WEBSOCKET, container.ports[2].protocol]).toEqual(['on', 'TCP']);
  for (const role of ROLES) expect(workload(role).env.FRAYNET_TRACE_ENDPOINT).toBe(EVERYTHING.traceEndpoint);
  expect(workload('lobby').container.readinessProbe.httpGet.scheme).toBe('HTTPS');
});

test.each([
  [{ terminationGracePeriodSeconds: 30 }, 'terminationGracePeriodSeconds'],
  [{ gateways: { replicas: 3 } }, 'gateways'],
  [{ protocolId: 2 ** 60 }, 'protocolId'],
  [{ gateway: { addresses: [{ ip: 'play.example' }] } }, 'play.example|addresses.0.ip'],
  [{ lobby: { requireClientCertificate: true } }, 'needs lobby.tlsSecret'],
])('refuses %j', async (values, message) => {
  await expect(render(values)).rejects.toThrow(new RegExp(message));
});
