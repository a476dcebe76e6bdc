// A process's HTTP listener: probes, metrics, pages, and the one JSON route that backends call.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type Server, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { Server as TlsServer, TLSSocket } from 'node:tls';
import type { Log, ServicesByRole } from '@fraynet/telemetry';
import { openScraper } from '@fraynet/telemetry/adapters';
import {
  ApiError,
  checkBearer,
  checkExposure,
  hostAndPort,
  identifiesCallers,
  listenError,
  localOrigin,
  refusalFor,
  REFUSALS,
  type ApiAccess,
} from './api-access.ts';

/** Probes, scrapers and a backend's pool of connections. Past this, a connection is closed at once. */
const MAX_CONNECTIONS = 1024;
const IDLE_TIMEOUT_MS = 10_000;
const MAX_BODY_BYTES = 4096;
const TEXT_HEADERS = { 'content-type': 'text/plain; version=0.0.4; charset=utf-8', allow: 'GET, HEAD' };

/** Further routes. Returns whether the request is one of theirs. */
export type Pages = (request: IncomingMessage, response: ServerResponse) => boolean;

/** A POST that takes and gives JSON, for backends and never for browsers. */
export interface JsonRoute {
  readonly path: string;
  /** Rejects with an ApiError to refuse. */
  answer(body: unknown): Promise<object>;
}

interface HttpApi {
  readonly route: JsonRoute;
  readonly access: ApiAccess;
  readonly log: Log;
}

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

interface HttpListener {
  readonly url: string;
  readonly close: () => Promise<void>;
}

/** Serves /healthz, /readyz and /metrics. */
export async function listenHttp({ host, port, services, api, pages }: HttpOptions): Promise<HttpListener> {
  if (api) checkExposure('http', host, api.access);
  const tls = api?.access.tls;
  const scrape = await openScraper(services);
  const server = newServer(tls, (request, response) => {
    const path = request.url?.split('?')[0];
    if (api && path === api.route.path) void serveJson(api, request, response);
    else if (!pages?.(request, response)) {
      const answering = answer(request.method, path, services(), scrape);
      void answering.then(([status, body]) => response.writeHead(status, TEXT_HEADERS).end(body));
    }
  });
  return listen(server, host, port, '--http-port');
}

/** Serves pages alone, on loopback. Port 0 picks a free one. */
export function listenPages(pages: Pages, port = 0): Promise<HttpListener> {
  const server = createServer((request, response) => {
    if (!pages(request, response)) response.writeHead(404, { 'content-type': 'text/plain' }).end('the page is at /\n');
  });
  return listen(server, '127.0.0.1', port, '--viewer-port');
}

/** `flag` is the one that sets the port. */
async function listen(server: Server, host: string, port: number, flag: string): Promise<HttpListener> {
  server.maxConnections = MAX_CONNECTIONS;
  server.timeout = IDLE_TIMEOUT_MS;
  server.requestTimeout = server.headersTimeout = IDLE_TIMEOUT_MS;

  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw listenError('HTTP', hostAndPort(host, port), flag, error);
  });

  return {
    url: `${server instanceof TlsServer ? 'https' : 'http'}://${hostAndPort(host, (server.address() as AddressInfo).port)}`,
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
  method: string | undefined,
  path: string | undefined,
  services: ServicesByRole,
  scrape: () => Promise<string>,
): Promise<[status: number, body: string]> {
  if (method !== 'GET' && method !== 'HEAD') return [405, 'use GET\n'];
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

async function serveJson(
  { route, access, log }: HttpApi,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  function send(status: number, body: object): void {
    response.setHeader('content-type', 'application/json').setHeader('cache-control', 'no-store');
    if (status === 401) response.setHeader('www-authenticate', 'Bearer');
    if (status === 405) response.setHeader('allow', 'POST');
    // The rest of a refused body is not read.
    if (!request.complete) response.setHeader('connection', 'close');
    response.writeHead(status).end(`${JSON.stringify(body)}\n`);
  }

  try {
    checkCaller(request, access);
    send(200, await route.answer(await readJson(request)));
  } catch (err) {
    const { kind, message } = refusalFor(err, () => log.error({ err, path: route.path }, 'an HTTP call failed'));
    send(REFUSALS[kind].http, { error: message });
  }
}

function checkCaller({ method, headers, socket }: IncomingMessage, access: ApiAccess): void {
  if (method !== 'POST') throw new ApiError('wrong-method', 'use POST');
  if (headers.origin !== undefined)
    throw new ApiError('forbidden', 'this route is for a backend, and refuses web pages');
  if (access.tls?.clientCa !== undefined && !(socket instanceof TLSSocket && socket.authorized)) {
    throw new ApiError('forbidden', 'show a client certificate that the configured CA has signed');
  }
  checkBearer(access, headers.authorization);
  if (!identifiesCallers(access) && localOrigin(headers.host) === undefined) {
    throw new ApiError('forbidden', 'with no API secret, the Host header must be localhost or a loopback address');
  }
  // A page cannot send this type to another origin without a preflight, which is refused.
  if (!/^application\/json\s*(;|$)/i.test(headers['content-type'] ?? '')) {
    throw new ApiError('wrong-type', 'send the header "content-type: application/json"');
  }
}

async function readJson(request: IncomingMessage): Promise<unknown> {
  const body = await new Promise<Buffer>((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    request.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= MAX_BODY_BYTES) chunks.push(chunk);
      else reject(new ApiError('too-large', `the body is over ${MAX_BODY_BYTES} bytes`));
    });
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', () => reject(new ApiError('invalid', 'the body was cut short')));
  });
  try {
    // Bytes that are not UTF-8 would all decode alike, and make one account of several.
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(body));
  } catch {
    throw new ApiError('invalid', 'the body is not JSON in UTF-8');
  }
}
