import type { BotOptions } from '@fraynet/bots';
import { LOBBY_API } from '@fraynet/lobby';
import { parseAddress } from '@fraynet/transport';
import { openApi, type CALLER_SETTINGS } from '../api-client.ts';
import type { Invocation } from '../commands/command.ts';
import { readKeyFile } from '../key-file.ts';

type SourceSettings = 'lobby' | 'keyFile' | 'gateway' | (typeof CALLER_SETTINGS)[number];

/** Bots ask the lobby of --lobby for their tokens, as a login backend would, or else mint their own. */
export async function tokenSourceOf({
  settings,
  lifetime,
}: Invocation<SourceSettings>): Promise<Pick<BotOptions, 'tokens' | 'gateways'>> {
  if (!settings.lobby)
    return { tokens: { privateKey: await readKeyFile(settings.keyFile) }, gateways: settings.gateway };
  const client = await openApi(LOBBY_API, settings.lobby, '--lobby', settings);
  lifetime.onEnd(() => client.close());
  const issue = (account: string, data?: Uint8Array): Promise<{ token: Uint8Array; gateways: string[] }> =>
    client.call('IssueToken', { account, data });
  // This finds a wrong address or secret before any bot starts, and says which IP family they need.
  const { gateways } = await issue('bots');
  return {
    tokens: { issue: async (account, data) => (await issue(account, data)).token },
    gateways: [parseAddress(gateways[0])],
  };
}
