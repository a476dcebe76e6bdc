// The two pages as a server gives them out: the live view, whose script is in ../live, and the replay's, in ../replay.
import { randomUUID } from 'node:crypto';
import { formatIp, MAX_ACCOUNT_BYTES, MAX_TOKEN_ADDRESSES, type Address } from '@fraynet/transport';
import { bundlePage } from './bundle-page.ts';
import type { Page, Reply } from './serve-page.ts';

/** A guest's account starts with this, so that no guest can take the saved player of a real account. */
const GUEST_PREFIX = 'guest:';
const MAX_NAME_BYTES = MAX_ACCOUNT_BYTES - GUEST_PREFIX.length;

const LIVE_STYLE = `
aside { position: fixed; top: 14px; bottom: 14px; display: flex; flex-direction: column; gap: 10px; pointer-events: none; }
aside .panel { pointer-events: auto; }
aside .panel:last-child { margin-top: auto; }
#left { left: 14px; width: 210px; }
#right { right: 14px; width: 250px; }
.row { display: flex; align-items: center; gap: 8px; min-height: 20px; white-space: nowrap; }
.row b { margin-left: auto; font-weight: 600; }
.row i { flex: none; width: 8px; height: 8px; border-radius: 50%; background: currentColor; box-shadow: 0 0 6px; }
label.row { min-height: 26px; }
label.row span, label.row b { flex: 0 0 50px; text-align: left; }
label.row b { text-align: right; }
label.row input { flex: 1; min-width: 0; }
#name { overflow: hidden; color: inherit; font-size: 14px; letter-spacing: 0; text-overflow: ellipsis; text-transform: none; }
#traffic { display: block; width: 220px; height: 84px; margin-bottom: 6px; }
#minimap { display: block; width: 180px; height: 180px; border-radius: 5px; }
footer.panel { position: fixed; bottom: 14px; left: 50%; display: flex; gap: 16px; padding: 7px 12px; translate: -50%; pointer-events: none; }
form.panel { position: fixed; top: 50%; left: 50%; display: grid; gap: 12px; width: min(380px, 92vw); padding: 26px; translate: -50% -50%; font-size: 13px; }
form input { flex: 1; min-width: 0; }
#message { color: var(--accent); overflow-wrap: anywhere; }
#message:empty { display: none; }
@media (max-width: 920px) { footer.panel { display: none; } }
@media (max-height: 520px) { #left .panel:last-child { display: none; } }
`;

const REPLAY_STYLE = `
#scene { cursor: grab; }
.panel { position: fixed; }
#about { top: 12px; left: 12px; max-width: min(460px, 50vw); }
#warnings { color: #ff9d8a; white-space: pre-wrap; overflow-wrap: anywhere; }
#selection { top: 12px; right: 12px; width: 300px; max-height: calc(100vh - 100px); overflow-y: auto; }
#selection pre { font: 11px/1.45 ui-monospace, "DejaVu Sans Mono", monospace; white-space: pre-wrap; overflow-wrap: anywhere; }
#controls { right: 12px; bottom: 12px; left: 12px; display: flex; gap: 14px; align-items: center; padding: 8px 14px; }
#controls button { width: 78px; padding: 6px 0; }
#controls input { flex: 1; min-width: 0; }
#controls select { padding: 4px; border: 1px solid var(--line); border-radius: 7px; background: #060d12; }
#clock { white-space: nowrap; }
`;

interface LivePageOptions {
  /** The module that exports `game`, and perhaps `view`. */
  readonly viewFile: string;
  /** The game's server module. The page is not built if it would import this. */
  readonly serverFile?: string;
  /** Whether an open page is to load itself again when another process serves it. */
  readonly followsReloads?: boolean;
  /** The gateways that take players just now, in the order to try them. */
  readonly gateways: () => readonly Address[];
  readonly mint: (account: string, gateways: readonly Address[]) => Uint8Array;
}

/** The page on which a guest plays, with the route that gives it tokens. */
export function livePage({ viewFile, serverFile, followsReloads, gateways, mint }: LivePageOptions): Page {
  const version = randomUUID();
  const source = `
    import * as module from ${JSON.stringify(viewFile)};
    import { startViewer } from './viewer.js';
    startViewer({ ...module }, ${followsReloads ? JSON.stringify(version) : 'undefined'});`;

  function admit(query: URLSearchParams): Reply {
    const name = query.get('name')?.trim() ?? '';
    if (name === '' || Buffer.byteLength(name) > MAX_NAME_BYTES || /\p{Cc}/u.test(name))
      return { status: 400, body: `a name needs 1 to ${MAX_NAME_BYTES} bytes of text, with no control characters\n` };
    const open = gateways().slice(0, MAX_TOKEN_ADDRESSES);
    if (open.length === 0) return { status: 503, body: 'no gateway is ready; try again in a moment\n' };
    return { body: Buffer.from(mint(GUEST_PREFIX + name, open)).toString('base64') };
  }

  return {
    script: () => bundlePage(source, serverFile),
    style: LIVE_STYLE,
    routes: {
      'POST /guest': admit,
      'GET /version': () => ({ status: gateways().length > 0 ? 200 : 503, body: version }),
    },
    // Any port, as a spare token may name a gateway that started later. A policy has no way to write an IPv6 address.
    connectsTo: () => [...new Set(gateways().map((to) => (to.family === 4 ? `ws://${formatIp(to)}:*` : 'ws:')))],
  };
}

/** The page that plays a replay. `routes` give it what there is to draw. */
export function replayPage(routes: Page['routes']): Page {
  const source = "import { startReplay } from './replay-viewer.js'; await startReplay();";
  return { script: () => bundlePage(source), style: REPLAY_STYLE, routes };
}
