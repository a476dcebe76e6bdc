// gRPC on @grpc/grpc-js: the server, the client, and the loading of .proto files. It is loaded on demand.
import { isIP } from 'node:net';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { checkServerIdentity } from 'node:tls';
import { promisify } from 'node:util';
import type { Span } from '@fraynet/telemetry';
import { packageRoot } from '@fraynet/telemetry/adapters';
import * as grpc from '@grpc/grpc-js';
import { fromJSON, loadSync, type Options, type PackageDefinition, type ServiceDefinition } from '@grpc/proto-loader';
import { ReflectionService } from '@grpc/reflection';
import { protoPath as HEALTH_PROTO, HealthImplementation } from 'grpc-health-check';
import protobuf from 'protobufjs';
import {
  ApiError,
  checkBearer,
  checkExposure,
  hostAndPort,
  listenError,
  refusalFor,
  REFUSALS,
  type ApiAccess,
} from './api-access.ts';
import type { ClientTls, GrpcApi, GrpcClient, GrpcListener, GrpcOptions, GrpcService, GrpcTarget } from './grpc.ts';

const LIMITS = {
  'grpc.max_receive_message_length': 64 * 1024,
  'grpc.max_concurrent_streams': 256,
  'grpc.max_connection_idle_ms': 300_000,
};

/** How long calls under way may take at the end. A health watch never ends by itself. */
const CLOSE_TIMEOUT_MS = 500;
/** Longer than a server takes to give up on the bus and the store. */
const CALL_TIMEOUT_MS = 30_000;
/** More than the largest player's JSON. */
const MAX_RESPONSE_BYTES = 64 * 1024 * 1024;

export async function listen(options: GrpcOptions): Promise<GrpcListener> {
  const { host, port, access, services } = options;
  checkExposure('grpc', host, access);
  // It would write its own lines between those of the JSON log.
  if (process.env.GRPC_VERBOSITY === undefined) grpc.setLogVerbosity(grpc.logVerbosity.NONE);

  const server = new grpc.Server(LIMITS);
  for (const service of services) {
    const handlers = Object.entries(service.methods).map(([name, run]) => [name, handlerOf(run, options)] as const);
    server.addService(definitionOf(service), Object.fromEntries(handlers));
  }
  // These two need no secret: probes cannot send one, and the definitions are public.
  const names = ['', ...services.map(({ name }) => name)];
  const health = new HealthImplementation(Object.fromEntries(names.map((name) => [name, 'NOT_SERVING'])));
  health.addToServer(server);
  new ReflectionService(descriptorsOf(services)).addToServer(server);

  const address = hostAndPort(host, port);
  const bind = promisify(server.bindAsync.bind(server));
  const boundPort = await bind(address, credentialsOf(access)).catch((error: unknown) => {
    throw listenError('gRPC', address, '--grpc-port', error);
  });

  let wasReady = false;
  return {
    address: hostAndPort(host, boundPort),
    setReady(ready): void {
      if (ready === wasReady) return;
      wasReady = ready;
      for (const name of names) health.setStatus(name, ready ? 'SERVING' : 'NOT_SERVING');
    },
    close: () =>
      new Promise((resolve) => {
        const force = (): void => {
          clearTimeout(timer);
          server.forceShutdown();
          resolve();
        };
        const timer = setTimeout(force, CLOSE_TIMEOUT_MS);
        server.tryShutdown(force);
      }),
  };
}

function credentialsOf({ tls }: ApiAccess): grpc.ServerCredentials {
  if (tls === undefined) return grpc.ServerCredentials.createInsecure();
  const clientCa = tls.clientCa === undefined ? null : Buffer.from(tls.clientCa);
  const identity = { cert_chain: Buffer.from(tls.cert), private_key: Buffer.from(tls.key) };
  return grpc.ServerCredentials.createSsl(clientCa, [identity], clientCa !== null);
}

/** Nothing of a stream is read before the caller has shown its secret. */
async function* requestsOf(call: Readable): AsyncGenerator {
  try {
    yield* call.iterator({ destroyOnReturn: false });
  } catch {
    throw new ApiError('invalid', 'the stream of requests was cut short');
  }
}

type Handler = (call: Call, respond: grpc.sendUnaryData<object>) => void;
type Call = grpc.ServerUnaryCall<unknown, object> | grpc.ServerReadableStream<unknown, object>;

function handlerOf(method: GrpcService['methods'][string], options: GrpcOptions): Handler {
  const { access, log, tracer } = options;
  return (call, respond) => {
    const path = call.getPath();
    let span: Span | undefined;
    const answer = async (): Promise<object> => {
      checkBearer(access, call.metadata.get('authorization').at(0));
      // Only after that check, so that a stranger can neither use up the trace rate nor write to others' traces.
      if (tracer?.admits('event')) {
        const parent = call.metadata.get('traceparent').at(0)?.toString();
        span = tracer.start(path.slice(1), { parent, attributes: { 'rpc.system': 'grpc' } });
      }
      return method((call instanceof Readable ? requestsOf(call) : call.request) as never);
    };
    answer().then(
      (response) => {
        span?.end({ 'rpc.grpc.status_code': grpc.status.OK });
        log.debug({ method: path, traceId: span?.traceId }, 'answered a gRPC call');
        respond(null, response);
      },
      (err: unknown) => {
        const logIt = (): void => log.error({ err, method: path, traceId: span?.traceId }, 'a gRPC call failed');
        const { kind, message: details } = refusalFor(err, logIt);
        const code = grpc.status[REFUSALS[kind].grpc];
        span?.end({ 'rpc.grpc.status_code': code, error: details });
        respond({ code, details });
      },
    );
  };
}

export function openClient(api: GrpcApi, { address, secret, tls }: GrpcTarget): GrpcClient {
  const definition = definitionOf(api);
  const host = address.replace(/:\d+$/, '').replace(/^\[(.*)\]$/, '$1');
  const client = new grpc.Client(address, tls ? tlsCredentials(tls, host) : grpc.credentials.createInsecure(), {
    'grpc.max_receive_message_length': MAX_RESPONSE_BYTES,
    // A proxy that is set for downloads must not be handed the secret.
    'grpc.enable_http_proxy': 0,
    // The library would send an IP address as the TLS server name, which is not allowed.
    ...(tls && isIP(host) !== 0 && { 'grpc.ssl_target_name_override': 'fraynet.invalid' }),
  });
  const metadata = new grpc.Metadata();
  if (secret !== undefined) metadata.set('authorization', `Bearer ${secret}`);

  return {
    call: <Response>(method: string, request = {}) =>
      new Promise<Response>((resolve, reject) => {
        const { path, requestStream, requestSerialize: encode, responseDeserialize: decode } = definition[method];
        const options = { deadline: Date.now() + CALL_TIMEOUT_MS };
        const done = (error: Error | null, value: unknown): void =>
          error ? reject(error) : resolve(value as Response);
        if (requestStream) {
          const stream = client.makeClientStreamRequest(path, encode, decode, metadata, options, done);
          for (const message of [request].flat()) stream.write(message);
          stream.end();
        } else {
          client.makeUnaryRequest(path, encode, decode, request, metadata, options, done);
        }
      }),
    close: () => client.close(),
  };
}

function tlsCredentials({ ca, cert, key }: ClientTls, host: string): grpc.ChannelCredentials {
  const bytes = (pem?: string): Buffer | null => (pem === undefined ? null : Buffer.from(pem));
  return grpc.credentials.createSsl(bytes(ca), bytes(key), bytes(cert), {
    checkServerIdentity: (_name, certificate) => checkServerIdentity(host, certificate),
  });
}

function loadProtos(files: string[], options: Options): PackageDefinition {
  return loadSync(files, { ...options, includeDirs: [join(packageRoot(), 'proto')] });
}

function definitionOf({ file, name }: GrpcApi): ServiceDefinition {
  return loadProtos([file], { defaults: true })[name] as ServiceDefinition;
}

/** What reflection shows: these APIs and the health service, with fields named as in their files. */
function descriptorsOf(apis: readonly GrpcApi[]): PackageDefinition {
  const health = protobuf.loadSync(HEALTH_PROTO);
  // The loader misnames the entry of a map, and clients then refuse the whole file. Only List has one.
  for (const name of ['Health.List', 'HealthListResponse']) {
    const part = health.lookup(`grpc.health.v1.${name}`);
    part?.parent?.remove(part);
  }
  const files = apis.map(({ file }) => file);
  return { ...loadProtos(files, { keepCase: true }), ...fromJSON(health.toJSON()) };
}
