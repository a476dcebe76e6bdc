import type { Game } from '@fraynet/schema';
import type { Client } from '../api/client.ts';
import { join, type ConnectOptions } from '../connect/join.ts';
import { webSocketHost } from './websocket-host.ts';

export type { Client, RemoteEntity } from '../api/client.ts';
export { CommandError, ConnectError, type Disconnect } from '../api/errors.ts';
export type { Controls, GameView, Pen, PenStyle, ViewHooks } from '../api/game-view.ts';
export type { Health } from '../session/health-monitor.ts';
export { join, type Host, type Joined } from '../connect/join.ts';
export { LobbyError } from '../lobby/lobby-api.ts';
export { joinLobby } from '../lobby/lobby-client.ts';
export { webSocketHost };

/** Joins the world over WebSocket. Resolves once the player's own entity has arrived, or rejects with a `ConnectError`. */
export async function connect<G extends Game>(game: G, options: ConnectOptions): Promise<Client<G>> {
  return (await join(game, options, webSocketHost(options))).client;
}
