// A game that `fraynet dev` serves from a folder's game.ts, with the ways in which a studio looks at it.
import { connect, type Client } from '@fraynet/client';
import { LOBBY_API } from '@fraynet/lobby';
import { grpcClient } from '@fraynet/rpc';
import type { Game } from '@fraynet/schema';
import { Fraynet, run } from '@fraynet/test-support';
import { onTestFinished } from 'vitest';

export interface ServedGame<G extends Game> {
  readonly dev: Fraynet;
  readonly login: (account: string) => Promise<Client<G>>;
  /** Resolves to what `fraynet ctl` prints. */
  readonly ctl: (words: string) => Promise<string>;
  readonly metrics: () => Promise<string>;
  /** The log's lines so far whose message starts so. */
  readonly logged: (start: string) => { readonly msg: string }[];
}

/** `game` is the client's side of the one in `cwd`. */
export async function serveGame<G extends Game>(game: G, cwd: string, flags = ''): Promise<ServedGame<G>> {
  const dev = new Fraynet(`dev --game game.ts --port 0 --grpc-port 0 --http-port 0 --viewer-port 0 ${flags}`, { cwd });
  const address = await dev.says(/ctl status --server (\S+)/);
  const url = await dev.says(/http:\/\/127\.0\.0\.1:\d+/);
  const api = await grpcClient(LOBBY_API, { address });
  onTestFinished(() => api.close());
  return {
    dev,
    async login(account) {
      const { token } = await api.call<{ token: Uint8Array }>('IssueToken', { account });
      const client = await connect(game, { token });
      onTestFinished(() => client.close());
      return client;
    },
    ctl: async (words) => (await run(`ctl ${words} --server ${address}`)).stdout,
    metrics: async () => (await fetch(`${url}/metrics`)).text(),
    logged: (start) =>
      (dev.stderr.match(/^\{.*\}$/gm) ?? [])
        .map((line) => JSON.parse(line) as { msg: string })
        .filter(({ msg }) => msg.startsWith(start)),
  };
}
