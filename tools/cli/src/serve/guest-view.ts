// The browser view of `dev` and `cluster`. No other command imports this, so no other gives out guest tokens.
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { listenPages, type Pages } from '@fraynet/rpc';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { mintToken, parseAddress } from '@fraynet/transport';
import { livePage, servePage } from '@fraynet/viewer';
import type { Invocation } from '../commands/command.ts';
import { readKeyFile } from '../credentials.ts';

const VIEW_FILES = ['view.ts', 'view.js', 'view.mts', 'view.mjs'];

interface GuestViewOptions {
  readonly keyFile: string;
  /** The addresses of the gateways that take players at present, in the order to try them. */
  readonly gateways: () => readonly string[];
  /** The studio's bytes in each guest's token. */
  readonly tokenData?: Uint8Array;
  /** Whether the process's HTTP listener is to serve the page, which then needs none of its own. */
  readonly sharesListener?: boolean;
  /** Whether an open page is to load itself again when another process serves it. */
  readonly followsReloads?: boolean;
}

interface GuestView {
  /** The routes, if it shares the process's listener. */
  readonly pages?: Pages;
  /** The address, if it has a listener of its own. */
  readonly url?: string;
  /** Says where the page is, or what it lacks. */
  hint(sharedUrl?: string): string;
}

export async function openGuestView(
  { keyFile, gateways, tokenData, sharesListener = false, followsReloads }: GuestViewOptions,
  { settings, lifetime, log }: Invocation<'game' | 'protocolId' | 'websocket' | 'viewerPort'>,
): Promise<GuestView> {
  if (settings.websocket === 'off') return { hint: () => '' };
  const serverFile = settings.game === undefined ? undefined : resolve(settings.game);
  const candidates =
    serverFile === undefined ? [join(packageRoot(), 'dist', 'battle-view.js')] : viewCandidates(serverFile);
  const viewFile = candidates.find(existsSync);
  if (viewFile === undefined)
    return { hint: () => `To play in a browser, add ${candidates[0]} with: export { game } from './game.ts';\n\n` };

  const claims = { privateKey: await readKeyFile(keyFile), protocolId: settings.protocolId, data: tokenData };
  const page = livePage({
    viewFile,
    serverFile,
    followsReloads,
    gateways: () => gateways().map(parseAddress),
    mint: (account, addresses) =>
      mintToken({ ...claims, account, addresses, nowUnixSeconds: Date.now() / 1000, random: randomBytes }),
  });
  const pages = servePage(page, log);
  const hint = (url = ''): string => `To play in a browser, open:\n  ${url}/\n\n`;
  if (sharesListener) return { pages, hint };
  const { url, close } = await listenPages(pages, settings.viewerPort);
  lifetime.onEnd(close);
  return { url, hint: () => hint(url) };
}

/** The first of these that exists is the game's view. */
export function viewCandidates(serverFile: string): string[] {
  return VIEW_FILES.map((name) => join(dirname(serverFile), name));
}
