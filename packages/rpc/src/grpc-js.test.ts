import { once } from 'node:events';
import { createRequire } from 'node:module';
import { recordingLog } from '@fraynet/test-support';
import { credentials, loadPackageDefinition } from '@grpc/grpc-js';
import { loadSync } from '@grpc/proto-loader';
import { expect, onTestFinished, test } from 'vitest';
import { grpcClient, listenGrpc } from './index.ts';

const API = { file: 'fraynet/lobby/v1/lobby.proto', name: 'fraynet.lobby.v1.Lobby' };
const SECRET = 'correct-horse-battery';

async function serve() {
  const { log, lines } = recordingLog();
  const services = [{ ...API, methods: { IssueToken: () => Promise.reject(new Error('a private detail')) } }];
  const listener = await listenGrpc({ host: '127.0.0.1', port: 0, access: { secret: SECRET }, services, log });
  onTestFinished(() => listener.close());
  return { listener, lines };
}

/** A client made from the standard's own file, as a tool would have it. */
function standardClient(file: string, serviceOf, address: string) {
  const Client = serviceOf(
    loadPackageDefinition(loadSync(createRequire(import.meta.url).resolve(file), { enums: String })).grpc,
  );
  const client = new Client(address, credentials.createInsecure(), { 'grpc.enable_http_proxy': 0 });
  onTestFinished(() => client.close());
  return client;
}

test('reflection describes the API and the health service, without the secret', async () => {
  const { listener } = await serve();
  const file = '@grpc/reflection/build/proto/grpc/reflection/v1/reflection.proto';
  const stream = standardClient(
    file,
    (grpc) => grpc.reflection.v1.ServerReflection,
    listener.address,
  ).ServerReflectionInfo();
  const ask = async (request) => (stream.write(request), (await once(stream, 'data'))[0]);
  const describe = async (fileContainingSymbol) =>
    (await ask({ fileContainingSymbol })).fileDescriptorResponse.fileDescriptorProto.join();

  const { service } = (await ask({ listServices: '*' })).listServicesResponse;
  expect(service.map(({ name }) => name)).toEqual([API.name, 'grpc.health.v1.Health']);
  expect(await describe(API.name)).toContain('expire_seconds');
  expect(await describe('grpc.health.v1.Health')).toMatch(/^(?!.*statuses).*Watch/s);
  await once(stream.end(), 'status');
});

test('a health watch follows readiness, and does not keep the listener from closing', async () => {
  const { listener } = await serve();
  const file = 'grpc-health-check/proto/health/v1/health.proto';
  const watch = standardClient(file, (grpc) => grpc.health.v1.Health, listener.address).Watch({ service: API.name });
  expect(await once(watch, 'data')).toEqual([{ status: 'NOT_SERVING' }]);
  listener.setReady(true);
  expect(await once(watch, 'data')).toEqual([{ status: 'SERVING' }]);
  await Promise.all([once(watch, 'error'), listener.close()]);
});

test('an unexpected error goes to the log, and not to the caller', async () => {
  const { listener, lines } = await serve();
  const client = await grpcClient(API, { address: listener.address, secret: SECRET });
  onTestFinished(client.close);
  await expect(client.call('IssueToken')).rejects.toThrow(/^13 INTERNAL: (?!.*private)/);
  expect(lines.join()).toContain('a private detail');
});

test('a stream of requests needs the secret too', async () => {
  const api = { file: 'fraynet/control/v1/control.proto', name: 'fraynet.control.v1.Control' };
  const read: string[] = [];
  const ImportPlayer = async (requests) => {
    for await (const { json } of requests) read.push(json);
    return {};
  };
  const services = [{ ...api, methods: { ImportPlayer } }];
  const { log } = recordingLog();
  const listener = await listenGrpc({ host: '127.0.0.1', port: 0, access: { secret: SECRET }, services, log });
  const [stranger, operator] = [
    await grpcClient(api, listener),
    await grpcClient(api, { ...listener, secret: SECRET }),
  ];
  onTestFinished(() => (stranger.close(), operator.close(), listener.close()));
  await expect(stranger.call('ImportPlayer', [{ json: 'x' }])).rejects.toMatchObject({ code: 16 });
  await operator.call('ImportPlayer', [{ json: 'a' }, { json: 'b' }]);
  expect(read).toEqual(['a', 'b']);
});
