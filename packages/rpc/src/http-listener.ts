import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type Server, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { errorCode, errorMessage, type ServicesByRole } from '@fraynet/telemetry';
import { openScraper } from '@fraynet/telemetry/adapters';
import { checkExposure, hostAndPort, type ApiAccess } from './api-access.ts';
import { serveJson, type HttpApi } from './json-route.ts';

/** Probes, scrapers and a backend's pool of connections. Past this, a connection is closed at once. */
const MAX_CONNECTIONS = 1024;
const IDLE_TIMEOUT_MS = 10_000;

/** Further routes. Returns whether the request is one of theirs. */
export type Pages = (request: IncomingMessage, response: ServerResponse) => boolean;

export interface HttpOptions {
  readonly host: string;
  /** 0 picks a free one. */
  readonly port: number;
  /** Asked at each request. It is empty while the process starts, which is healthy but not ready. */
  readonly services: () => ServicesByRole;
  /** One more route. Its TLS, if any, covers the whole listener. */
  readonly api?: HttpApi;
  readonly pages?: Pages;
}

export interface HttpListener {
  readonly url: string;
  close(): Promise<void>;
}

/** Serves /healthz, /readyz and /metrics. */
export async function listenHttp({ host, port, services, api, pages }: HttpOptions): Promise<HttpListener> {
  if (api) checkExposure('http', host, api.access);
  const tls = api?.access.tls;
  const scrape = await openScraper(services);
  const server = newServer(tls, (request, response) => {
    const path = request.url?.split('?')[0];
    if (api && path === api.route.path) {
      void serveJson(api, request, response);
      return;
    }
    if (pages?.(request, response)) return;
    const reads = request.method === 'GET' || request.method === 'HEAD';
    void (reads ? answer(path, services(), scrape) : Promise.resolve([405, 'use GET\n'] as const)).then(
      ([status, body]) => {
        response.writeHead(status, { 'content-type': 'text/plain; version=0.0.4; charset=utf-8', allow: 'GET, HEAD' });
        response.end(body);
      },
    );
  });
  return listen(server, tls ? 'https' : 'http', host, port, '--http-port');
}

/** Serves pages alone, on loopback. `flag` is the one that sets the port. */
export function listenPages(pages: Pages, port: number, flag: string): Promise<HttpListener> {
  const server = createServer((request, response) => {
    if (!pages(request, response)) response.writeHead(404, { 'content-type': 'text/plain' }).end('the page is at /\n');
  });
  return listen(server, 'http', '127.0.0.1', port, flag);
}

async function listen(server: Server, scheme: string, host: string, port: number, flag: string): Promise<HttpListener> {
  server.maxConnections = MAX_CONNECTIONS;
  server.timeout = IDLE_TIMEOUT_MS;
  server.requestTimeout = server.headersTimeout = IDLE_TIMEOUT_MS;

  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    const problem =
      errorCode(error) === 'EADDRINUSE'
        ? `TCP port ${hostAndPort(host, port)} is in use; stop what holds it, or choose another ${flag}`
        : `cannot listen for HTTP on ${hostAndPort(host, port)}: ${errorMessage(error)}`;
    throw new Error(problem, { cause: error });
  });

  return {
    url: `${scheme}://${hostAndPort(host, (server.address() as AddressInfo).port)}`,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function newServer(tls: ApiAccess['tls'], onRequest: RequestListener): Server {
  if (tls === undefined) return createServer(onRequest);
  // A probe has no certificate, so the route that needs one checks for it.
  const clients = { ca: tls.clientCa, requestCert: tls.clientCa !== undefined, rejectUnauthorized: false };
  return createTlsServer({ cert: tls.cert, key: tls.key, ...clients, handshakeTimeout: IDLE_TIMEOUT_MS }, onRequest);
}

async function answer(
  path: string | undefined,
  services: ServicesByRole,
  scrape: () => Promise<string>,
): Promise<[status: number, body: string]> {
  switch (path) {
    case '/healthz':
      return [200, 'ok\n'];
    case '/readyz':
      return services.size > 0 && [...services.values()].every(({ ready }) => ready)
        ? [200, 'ready\n']
        : [503, 'not ready\n'];
    case '/metrics':
      return [200, await scrape()];
    default:
      return [404, 'the routes are /healthz, /readyz and /metrics\n'];
  }
}
