// Serves a page that is one script, with its style and its routes, under a policy that lets nothing else run.
import type { IncomingMessage } from 'node:http';
import { isLoopback, localOrigin, refusalFor, REFUSALS, type Pages } from '@fraynet/rpc';
import { errorMessage, type Log } from '@fraynet/telemetry';

export interface Reply {
  readonly status?: number;
  /** Default: plain text. */
  readonly type?: string;
  readonly body: string | Uint8Array;
}

type Route = (query: URLSearchParams) => Reply | Promise<Reply>;

/** A page that is one script, which builds all that is on it. */
export interface Page {
  /** Asked at each load; see `bundlePage`. */
  script(): Promise<string>;
  /** CSS, after the shared style. */
  readonly style?: string;
  /** By method and path, such as `POST /guest`. Only the page itself can call one that is not a GET. */
  readonly routes?: Readonly<Record<string, Route>>;
  /** Where else the script may connect to, as sources of a Content-Security-Policy. */
  connectsTo?(): readonly string[];
}

const HTML = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Fraynet</title>
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/page.css">
<script type="module" src="/page.js"></script>
<noscript>This page needs JavaScript.</noscript>
`;

/** The look that pages share: a canvas `#scene` that fills the window, with each `.panel` over it. */
const PAGE_STYLE = `
* { box-sizing: border-box; margin: 0; }
[hidden] { display: none !important; }
:root { color-scheme: dark; --dim: #93a7b3; --accent: #ffc857; --line: rgb(255 255 255 / 10%); }
body {
  overflow: hidden; background: #0b161d; color: #e9f1f5; font-variant-numeric: tabular-nums;
  font: 12px/1.5 system-ui, "Segoe UI", Roboto, "DejaVu Sans", sans-serif;
}
body:not(:has(*)) { padding: 32px; font-size: 15px; }
#scene { position: fixed; inset: 0; width: 100%; height: 100%; cursor: crosshair; touch-action: none; }
.panel { padding: 12px 14px; border: 1px solid var(--line); border-radius: 10px; background: rgb(8 16 22 / 86%); }
h1 { font-size: 15px; letter-spacing: 0.2em; text-transform: uppercase; }
h2 { margin-bottom: 6px; color: var(--dim); font-size: 10px; letter-spacing: 0.14em; text-transform: uppercase; }
.dim { color: var(--dim); }
input, button, select { font: inherit; accent-color: var(--accent); }
input[type="text"] { padding: 9px 12px; border: 1px solid var(--line); border-radius: 7px; background: #060d12; }
button {
  padding: 9px 18px; border: 0; border-radius: 7px; background: var(--accent); color: #201600; font-weight: 700;
  cursor: pointer;
}
button:disabled { opacity: 0.5; cursor: progress; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
kbd { padding: 1px 6px; border: 1px solid var(--line); border-radius: 4px; background: #1b2a34; color: #e9f1f5; font: inherit; }
`;

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-2 -2.4 4 4"><path fill="#ffc857" d="M0-1.9.85-.53A1 1 0 1 1-.85-.53z"/></svg>`;

/** Trusted types with no policy make every way from text to markup throw. A game's physics may be WebAssembly. */
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; base-uri 'none'; " +
  "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

/** Serves a page at `/`, to browsers on this machine alone. */
export function servePage(page: Page, log: Log): Pages {
  const routes = new Map<string, Route>([
    ['GET /', () => ({ type: 'text/html', body: HTML })],
    ['GET /icon.svg', () => ({ type: 'image/svg+xml', body: ICON })],
    ['GET /page.css', () => ({ type: 'text/css', body: PAGE_STYLE + (page.style ?? '') })],
    ['GET /page.js', async () => ({ type: 'text/javascript', body: await page.script().catch(failureScript) })],
    ...Object.entries(page.routes ?? {}),
  ]);

  /** The one who broke the script is looking at the page, so that is where to say it. */
  function failureScript(error: unknown): string {
    log.error({ problem: errorMessage(error) }, 'the page cannot be built');
    return `document.body.textContent = ${JSON.stringify(errorMessage(error))};`;
  }

  async function answer(request: IncomingMessage, route: Route, query: URLSearchParams): Promise<Reply> {
    const refusal = refusalOf(request);
    if (refusal !== undefined) return { status: 403, body: `${refusal}\n` };
    try {
      return await route(query);
    } catch (err) {
      const { kind, message } = refusalFor(err, () => log.error({ err }, 'a route of the page failed'));
      return { status: REFUSALS[kind].http, body: `${message}\n` };
    }
  }

  return (request, response) => {
    const url = URL.parse(request.url ?? '', 'http://localhost');
    const route = url && routes.get(`${request.method === 'HEAD' ? 'GET' : (request.method ?? '')} ${url.pathname}`);
    if (!route) return false;
    void answer(request, route, url.searchParams).then(({ status = 200, type = 'text/plain', body }) => {
      response.writeHead(status, {
        'content-type': typeof body === 'string' ? `${type}; charset=utf-8` : type,
        'content-security-policy': `${POLICY}; connect-src ${["'self'", ...(page.connectsTo?.() ?? [])].join(' ')}`,
        'cross-origin-resource-policy': 'same-origin',
        'x-content-type-options': 'nosniff',
        'cache-control': 'no-store',
      });
      response.end(body);
    });
    return true;
  };
}

function refusalOf({ method, headers, socket }: IncomingMessage): string | undefined {
  const isProxied = headers.forwarded !== undefined || headers['x-forwarded-for'] !== undefined;
  if (isProxied || !isLoopback(socket.remoteAddress ?? '')) return 'this page is for browsers on its own machine';
  const own = localOrigin(headers.host);
  if (own === undefined) return 'the Host header must be localhost or a loopback address';
  // Browsers name the origin of every call but a plain read.
  const origin = headers.origin ?? (method === 'GET' || method === 'HEAD' ? own : undefined);
  return origin === own ? undefined : 'only the page itself may call this';
}
