import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { errorMessage, type Span } from '@fraynet/telemetry';
import {
  logVerbosity,
  Server,
  ServerCredentials,
  setLogVerbosity,
  status,
  type sendUnaryData,
  type ServerReadableStream,
  type ServerUnaryCall,
} from '@grpc/grpc-js';
import { ReflectionService } from '@grpc/reflection';
import { HealthImplementation } from 'grpc-health-check';
import { checkBearer, checkExposure, hostAndPort, type ApiAccess } from './api-access.ts';
import { ApiError, type Refusal } from './api-error.ts';
import type { GrpcListener, GrpcOptions, GrpcService } from './grpc.ts';
import { definitionOf, descriptorsOf } from './proto-files.ts';

const CODES: Record<Refusal, status> = {
  invalid: status.INVALID_ARGUMENT,
  unauthenticated: status.UNAUTHENTICATED,
  'not-found': status.NOT_FOUND,
  busy: status.RESOURCE_EXHAUSTED,
  unavailable: status.UNAVAILABLE,
  damaged: status.DATA_LOSS,
};

const LIMITS = {
  'grpc.max_receive_message_length': 64 * 1024,
  'grpc.max_concurrent_streams': 256,
  'grpc.max_connection_idle_ms': 300_000,
};

/** How long calls under way may take at the end. A health watch never ends by itself. */
const CLOSE_TIMEOUT_MS = 500;

export async function listen(options: GrpcOptions): Promise<GrpcListener> {
  const { host, port, access, services } = options;
  checkExposure('grpc', host, access);
  // It would write its own lines between those of the JSON log.
  if (process.env.GRPC_VERBOSITY === undefined) setLogVerbosity(logVerbosity.NONE);

  const server = new Server(LIMITS);
  for (const service of services) {
    const handlers = Object.entries(service.methods).map(
      ([name, method]) => [name, handlerOf(method, options)] as const,
    );
    server.addService(definitionOf(service), Object.fromEntries(handlers));
  }
  // These two need no secret: probes cannot send one, and the definitions are public.
  const names = ['', ...services.map(({ name }) => name)];
  const health = new HealthImplementation(Object.fromEntries(names.map((name) => [name, 'NOT_SERVING'])));
  health.addToServer(server);
  new ReflectionService(descriptorsOf(services)).addToServer(server);

  const address = hostAndPort(host, port);
  const boundPort = await promisify(server.bindAsync.bind(server))(address, credentialsOf(access)).catch(
    (error: unknown) => {
      const problem = errorMessage(error).includes('EADDRINUSE')
        ? `TCP port ${address} is in use; stop what holds it, or choose another --grpc-port`
        : `cannot listen for gRPC on ${address}: ${errorMessage(error)}`;
      throw new Error(problem, { cause: error });
    },
  );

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

function credentialsOf({ tls }: ApiAccess): ServerCredentials {
  if (tls === undefined) return ServerCredentials.createInsecure();
  const clientCa = tls.clientCa === undefined ? null : Buffer.from(tls.clientCa);
  const identity = { cert_chain: Buffer.from(tls.cert), private_key: Buffer.from(tls.key) };
  return ServerCredentials.createSsl(clientCa, [identity], clientCa !== null);
}

/** Nothing of a stream is read before the caller has shown its secret. */
async function* requestsOf(call: Readable): AsyncGenerator {
  try {
    yield* call.iterator({ destroyOnReturn: false });
  } catch {
    throw new ApiError('invalid', 'the stream of requests was cut short');
  }
}

type Call = ServerUnaryCall<unknown, object> | ServerReadableStream<unknown, object>;

function handlerOf(
  method: GrpcService['methods'][string],
  options: GrpcOptions,
): (call: Call, respond: sendUnaryData<object>) => void {
  const { access, log, tracer } = options;
  return (call, respond) => {
    const path = call.getPath();
    let span: Span | undefined;
    const answer = async (): Promise<object> => {
      checkBearer(access, call.metadata.get('authorization').at(0));
      // Only now, so that a stranger can neither use up the cap nor write to others' traces.
      if (tracer?.admits('event')) {
        const parent = call.metadata.get('traceparent').at(0)?.toString();
        span = tracer.start(path.slice(1), { parent, attributes: { 'rpc.system': 'grpc' } });
      }
      return method((call instanceof Readable ? requestsOf(call) : call.request) as never);
    };
    answer().then(
      (response) => {
        span?.end({ 'rpc.grpc.status_code': status.OK });
        log.debug({ method: path, traceId: span?.traceId }, 'answered a gRPC call');
        respond(null, response);
      },
      (err: unknown) => {
        const isRefusal = err instanceof ApiError;
        const code = isRefusal ? CODES[err.kind] : status.INTERNAL;
        const details = isRefusal ? err.message : "the call failed; the server's log says why";
        if (!isRefusal) log.error({ err, method: path, traceId: span?.traceId }, 'a gRPC call failed');
        span?.end({ 'rpc.grpc.status_code': code, error: details });
        respond({ code, details });
      },
    );
  };
}
