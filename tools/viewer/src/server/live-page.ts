import { randomUUID } from 'node:crypto';
import { formatIp, MAX_ACCOUNT_BYTES, MAX_TOKEN_ADDRESSES, type Address } from '@fraynet/transport';
import { bundlePage } from './bundle-page.ts';
import { LIVE_STYLE } from './live-style.ts';
import type { Page, Reply } from './serve-page.ts';

/** So that no guest can take the saved player of a real account. */
const GUEST_PREFIX = 'guest:';
const MAX_NAME_BYTES = MAX_ACCOUNT_BYTES - GUEST_PREFIX.length;

export interface LivePageOptions {
  /** The module that exports `game`, and perhaps `view`. */
  readonly viewFile: string;
  /** The page is refused if it would hold this. */
  readonly serverFile?: string;
  /** Whether an open page is to load itself again when another process serves it. */
  readonly followsReloads?: boolean;
  /** Those that take players just now, in the order to try them. */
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
