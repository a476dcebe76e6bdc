import { lobbyLayoutOf, type LobbyDefinition, type OnlineQuery, type Presence } from '@fraynet/rooms';
import type { EntityId } from '@fraynet/schema';
import { shellOf } from '../shells.ts';
import type { Lobby } from './lobby-api.ts';
import { LobbyClient } from './lobby-client.ts';
import { LobbyError } from './lobby-error.ts';
import { checkOnlineQuery } from './online-query.ts';

/** Brings a client, or a bot, to the lobby over the connection that it has. It stays there until its session ends. */
export function joinLobby<L extends LobbyDefinition>(
  player: { readonly self: { readonly id: EntityId } },
  definition: L,
): Lobby<L> {
  const { core, flush } = shellOf(player);
  if (core.lobby) throw new Error('this client has joined the lobby already; keep what joinLobby() returned');
  const client = (core.lobby = new LobbyClient(core, lobbyLayoutOf(definition), flush));
  const lobby = {
    get isConnected(): boolean {
      return client.isConnected;
    },
    get account(): string {
      return client.account;
    },
    get party(): unknown {
      return client.party;
    },
    get room(): unknown {
      return client.room;
    },
    get invitations(): readonly string[] {
      return client.invitations;
    },
    onChange: (listener: () => void) => core.callbacks.listen('lobby', listener),
    onChat: (listener: () => void) => core.callbacks.listen('chat', listener),
    say: (text: string) => client.request({ do: 'say', group: null, text }),
    online: (query: OnlineQuery = {}) =>
      new Promise<readonly Presence[]>((resolve, reject) => {
        checkOnlineQuery(query);
        client.requests.add({ query }, client.nowMs, (outcome = []) =>
          outcome instanceof LobbyError ? reject(outcome) : resolve(outcome),
        );
      }),
    lookFor: (mode: string | null) => client.request({ do: 'look', mode }),
    invite: (account: string) => client.request({ do: 'invite', account }),
    accept: (account: string) => client.request({ do: 'accept', account }),
    decline: (account: string) => client.request({ do: 'decline', account }),
    queue: (mode: string) => client.request({ do: 'queue', mode }),
  };
  return lobby as unknown as Lobby<L>;
}
