import { once } from 'node:events';
import { createServer } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { errorCode, errorMessage } from '../error-message.ts';
import { prometheusText, type ServicesByRole } from './prometheus.ts';

/** Probes and scrapers are few. Past this, a connection is closed at once. */
const MAX_CONNECTIONS = 256;
const IDLE_TIMEOUT_MS = 10_000;

export interface HttpOptions {
  readonly host: string;
  /** 0 picks a free one. */
  readonly port: number;
  /** Asked at each request. It is empty while the process starts, which is healthy but not ready. */
  readonly services: () => ServicesByRole;
}

export interface HttpListener {
  readonly url: string;
  close(): Promise<void>;
}

/** Serves /healthz, /readyz and /metrics. */
export async function listenHttp({ host, port, services }: HttpOptions): Promise<HttpListener> {
  const server = createServer((request, response) => {
    const reads = request.method === 'GET' || request.method === 'HEAD';
    const [status, body] = reads ? answer(request.url?.split('?')[0], services()) : [405, 'use GET\n'];
    response.writeHead(status, { 'content-type': 'text/plain; version=0.0.4; charset=utf-8', allow: 'GET, HEAD' });
    response.end(body);
  });
  server.maxConnections = MAX_CONNECTIONS;
  server.timeout = IDLE_TIMEOUT_MS;

  const urlHost = isIPv6(host) ? `[${host}]` : host;
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    const problem =
      errorCode(error) === 'EADDRINUSE'
        ? `TCP port ${urlHost}:${port} is in use; stop what holds it, or choose another --http-port`
        : `cannot listen for HTTP on ${urlHost}:${port}: ${errorMessage(error)}`;
    throw new Error(problem, { cause: error });
  });

  return {
    url: `http://${urlHost}:${(server.address() as AddressInfo).port}`,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function answer(path: string | undefined, services: ServicesByRole): [status: number, body: string] {
  switch (path) {
    case '/healthz':
      return [200, 'ok\n'];
    case '/readyz':
      return services.size > 0 && [...services.values()].every(({ ready }) => ready)
        ? [200, 'ready\n']
        : [503, 'not ready\n'];
    case '/metrics':
      return [200, prometheusText(services)];
    default:
      return [404, 'the routes are /healthz, /readyz and /metrics\n'];
  }
}
