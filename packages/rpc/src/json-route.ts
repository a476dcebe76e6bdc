import type { IncomingMessage, ServerResponse } from 'node:http';
import { TLSSocket } from 'node:tls';
import type { Log } from '@fraynet/telemetry';
import { checkBearer, identifiesCallers, isLoopback, type ApiAccess } from './api-access.ts';
import { ApiError, type Refusal } from './api-error.ts';

const MAX_BODY_BYTES = 4096;

const STATUSES: Record<Refusal, number> = {
  invalid: 400,
  unauthenticated: 401,
  'not-found': 404,
  busy: 429,
  unavailable: 503,
  damaged: 500,
};

/** A POST that takes and gives JSON, for backends and never for browsers. */
export interface JsonRoute {
  readonly path: string;
  /** Rejects with an ApiError to refuse. */
  answer(body: unknown): Promise<object>;
}

export interface HttpApi {
  readonly route: JsonRoute;
  readonly access: ApiAccess;
  readonly log: Log;
}

class HttpRefusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export async function serveJson(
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
    if (err instanceof HttpRefusal) send(err.status, { error: err.message });
    else if (err instanceof ApiError) send(STATUSES[err.kind], { error: err.message });
    else {
      log.error({ err, path: route.path }, 'an HTTP call failed');
      send(500, { error: "the call failed; the server's log says why" });
    }
  }
}

function checkCaller({ method, headers, socket }: IncomingMessage, access: ApiAccess): void {
  if (method !== 'POST') throw new HttpRefusal(405, 'use POST');
  if (headers.origin !== undefined) throw new HttpRefusal(403, 'this route is for a backend, and refuses web pages');
  if (access.tls?.clientCa !== undefined && !(socket instanceof TLSSocket && socket.authorized)) {
    throw new HttpRefusal(403, 'show a client certificate that the configured CA has signed');
  }
  checkBearer(access, headers.authorization);
  // A page whose own name resolves to loopback reaches this as its own origin, but under that name.
  const host = URL.parse(`http://${headers.host ?? ''}`)?.hostname.replace(/^\[(.*)\]$/, '$1') ?? '';
  if (!identifiesCallers(access) && host !== 'localhost' && !isLoopback(host)) {
    throw new HttpRefusal(403, 'with no API secret, the Host header must be localhost or a loopback address');
  }
  // A page cannot send this type to another origin without a preflight, which is refused.
  if (!/^application\/json\s*(;|$)/i.test(headers['content-type'] ?? '')) {
    throw new HttpRefusal(415, 'send the header "content-type: application/json"');
  }
}

async function readJson(request: IncomingMessage): Promise<unknown> {
  const body = await new Promise<Buffer>((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    request.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= MAX_BODY_BYTES) chunks.push(chunk);
      else reject(new HttpRefusal(413, `the body is over ${MAX_BODY_BYTES} bytes`));
    });
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', () => reject(new HttpRefusal(400, 'the body was cut short')));
  });
  try {
    // Bytes that are not UTF-8 would all decode alike, and make one account of several.
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(body));
  } catch {
    throw new HttpRefusal(400, 'the body is not JSON in UTF-8');
  }
}
