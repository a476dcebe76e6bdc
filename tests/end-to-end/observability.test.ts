// What an engineer sees of real services: traces in a real Jaeger or at an OTLP receiver, metrics and logs.
import { createSocket } from 'node:dgram';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { eventually, Fraynet, KEY_HEX, run } from '@fraynet/test-support';
import protobuf from 'protobufjs';
import { expect, test } from 'vitest';
import { SHOP_ENV, shopper, tokenFor } from './support/clients.ts';
import { INPUT_WAY, lineOf, localReceiver, namesOf, traceInJaeger } from './support/traces.ts';

test("Jaeger has a bot's input as one trace through all three services, and each metric of infra/ exists", async () => {
  const cluster = new Fraynet('cluster --port 0 --http-port 0 --key-file good.key --jaeger');
  const jaeger = await cluster.says(/in Jaeger, at (\S+)/);
  const [server, gateway] = [await cluster.says(/ctl status (--server \S+)/), await cluster.says(/--gateway (\S+)/)];
  const ctl = async (line) => JSON.parse((await run(`ctl ${line} --json ${server}`)).stdout);
  const stranger = createSocket('udp4');
  stranger.send('junk', Number(gateway.split(':')[1]), '127.0.0.1', () => stranger.close());
  new Fraynet(`bots --gateway ${gateway} --key-file good.key --count 2 --seconds 100 --loss 0.05`);

  const [{ tags }] = await traceInJaeger(jaeger, ['fraynet-gateway: join', 'fraynet-zone: admit']);
  const { account } = tags;
  expect(await ctl(`trace ${account}`)).toEqual({ account, seconds: 60, isConnected: true });
  const line = await traceInJaeger(jaeger, INPUT_WAY, { account });
  expect(namesOf(line)).toEqual(INPUT_WAY);
  // Two processes' readings of the wall clock may differ by a few milliseconds.
  line.slice(1).forEach(({ startMs }, index) => expect(startMs).toBeGreaterThan(line[index].startMs - 10));
  await traceInJaeger(jaeger, ['fraynet-api: fraynet.control.v1.Control/TracePlayer']);
  const [{ traceId }] = await traceInJaeger(jaeger, ['fraynet-zone: region start', 'fraynet-zone: claim']);
  expect(cluster.stderr).toMatch(new RegExp(`"traceId":"0*${traceId}"`));

  const facts = Object.assign({}, ...(await ctl(`player ${account}`)).views.map(({ facts }) => facts));
  expect(Object.keys(facts)).toEqual(
    expect.arrayContaining(['rttMs', 'lossPercent', 'bufferTicks', 'budgetKbit', 'gateway', 'aoi', 'upLossPercent']),
  );

  const urls = [...cluster.stdout.matchAll(/^(?:gateway|zone|aoi|lobby)-1 .*(http:\S+)/gm)].map(([, url]) => url);
  const pages = await Promise.all(urls.map(async (url) => (await fetch(`${url}/metrics`)).text()));
  expect(pages.map((page) => /^fraynet_bus_lag_seconds_count\S* [1-9]/m.test(page))).toEqual([true, true, true, true]);
  const asked = ['alerts.yaml', 'grafana/dashboard.json'].flatMap((file) =>
    readFileSync(join(packageRoot(), 'infra', file), 'utf8').match(/\b(fraynet|process)_\w+/g),
  );
  const served = pages.join('').match(/^\w+/gm);
  expect(asked.filter((name) => !served.includes(name))).toEqual([]);
  expect(pages.join('')).not.toContain(account);
  expect(cluster.stderr).not.toContain(KEY_HEX);
});

/** As much of OTLP's ExportTraceServiceRequest as the test reads. */
const OTLP = protobuf
  .parse(
    `syntax = "proto3";
    message Request { repeated Group groups = 1; }
    message Group { Resource resource = 1; repeated Scope scopes = 2; }
    message Resource { repeated Pair pairs = 1; }
    message Scope { repeated Span spans = 2; }
    message Span { bytes trace = 1; bytes id = 2; bytes parent = 4; string name = 5; repeated Pair pairs = 9; }
    message Pair { string key = 1; Value value = 2; }
    message Value { string text = 1; }`,
  )
  .root.lookupType('Request');

function spansOf(body: Uint8Array) {
  const tagsOf = ({ pairs = [] }) => Object.fromEntries(pairs.map(({ key, value }) => [key, value.text]));
  return OTLP.toObject(OTLP.decode(body), { bytes: String }).groups.flatMap(({ resource, scopes }) =>
    scopes
      .flatMap(({ spans }) => spans)
      .map((span) => ({
        ...span,
        service: tagsOf(resource)['service.name'],
        tags: { ...tagsOf(resource), ...tagsOf(span) },
      })),
  );
}

test("OTLP follows the standard variables, names dev's three services, and a collector that hangs stops nothing", async () => {
  const receiver = await localReceiver();
  const env = {
    ...SHOP_ENV,
    OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url,
    OTEL_EXPORTER_OTLP_HEADERS: 'x-team=netcode',
    OTEL_EXPORTER_OTLP_TIMEOUT: '500',
    OTEL_RESOURCE_ATTRIBUTES: 'deployment.environment=test',
    OTEL_TRACES_SAMPLER: 'always_on',
    OTEL_BSP_SCHEDULE_DELAY: '100',
  };
  const dev = new Fraynet('dev --port 0 --key-file good.key', { env });
  const ann = await shopper(tokenFor('<ann> "x"', await dev.says(/--gateway (\S+)/)));
  const [root] = await eventually(() => {
    const spans = receiver.posts.flatMap(({ body }) => spansOf(body));
    const lines = spans
      .filter(({ name }) => name === 'input')
      .map(({ trace }) => lineOf(spans.filter((span) => span.trace === trace)));
    expect(lines.map(namesOf)).toContainEqual(INPUT_WAY);
    return lines[0];
  });
  expect(root.tags).toMatchObject({ account: '<ann> "x"', 'deployment.environment': 'test' });
  expect(root.tags).not.toHaveProperty('process.command_args');
  expect(new Set(receiver.posts.map(({ path }) => path))).toEqual(new Set(['/v1/traces']));
  expect(receiver.posts[0].headers).toMatchObject({ 'content-type': 'application/x-protobuf', 'x-team': 'netcode' });

  receiver.isHung = true;
  await dev.says(/the trace collector takes no spans/);
  expect(await ann.commands.find({ gold: 1 })).toBeGreaterThan(0);
  const { code, stdout } = await dev.stop();
  expect([code, stdout]).toEqual([0, expect.stringContaining('span-not-exported')]);
});

test('following a player without an exporter, and a bad variable, each get one clear message', async () => {
  const dev = new Fraynet('dev --port 0 --grpc-port 0 --key-file good.key');
  const refused = await run(`ctl trace ann ${await dev.says(/ctl status (--server \S+)/)}`);
  expect([refused.code, refused.messages]).toEqual([1, [expect.stringContaining('start it with --trace-endpoint')]]);
  const { code, messages } = await run('zone', { env: { OTEL_TRACES_EXPORTER: 'jaeger' } });
  expect([code, messages]).toEqual([
    2,
    ['fraynet: OTEL_TRACES_EXPORTER is "jaeger"; it must be one of otlp, zipkin, none'],
  ]);
});
