import { joinLobby, type Lobby } from '@fraynet/client';
import type { LobbyHooks } from '@fraynet/rooms';
import { testLobby, testLobbyServer, worldServer, type LobbyGame, type TestLobby } from '@fraynet/simulation';
import { VirtualCluster, type ClusterOptions, type PlayerOptions, type VirtualPlayer } from '@fraynet/testing';

export type LobbyPlayer = Lobby<TestLobby> & { readonly player: VirtualPlayer<LobbyGame> };

/** Two gateways and two lobbies, with players who take turns over both. */
export class LobbyCluster extends VirtualCluster<LobbyGame> {
  constructor(hooks: LobbyHooks = {}, options: Partial<ClusterOptions<LobbyGame>> = {}) {
    super({ server: worldServer, lobby: testLobbyServer(hooks), gateways: 2, lobbies: 2, ...options });
  }

  /** Joins a player, whom the lobby has yet to welcome. */
  arrive(account: string, options: PlayerOptions<LobbyGame> = {}): LobbyPlayer {
    const gateway = Math.floor(this.players.length / 2) % this.gateways.length;
    const player = this.join({ account, gateway, input: () => ({ nod: false }), ...options });
    return Object.assign(joinLobby(player.client, testLobby), { player });
  }

  /** Runs until the lobby has welcomed it. */
  enter(account: string, options?: PlayerOptions<LobbyGame>): LobbyPlayer {
    const player = this.arrive(account, options);
    this.runUntil(() => player.isConnected);
    return player;
  }

  enterAll(...accounts: string[]): LobbyPlayer[] {
    return accounts.map((account) => this.enter(account));
  }

  /** Runs until a request has settled and the others have heard, and gives its value or the reason of its error. */
  async outcome(request: Promise<unknown>): Promise<unknown> {
    const outcome = await this.outcomeOf(request, 30_000);
    if (outcome === 'hangs') throw new Error('the request hangs');
    this.run(150);
    return outcome;
  }

  async done(request: Promise<unknown>): Promise<void> {
    const outcome = await this.outcome(request);
    if (outcome !== undefined) throw new Error(`the request ended as ${JSON.stringify(outcome)}`);
  }

  async party(host: LobbyPlayer, ...members: LobbyPlayer[]): Promise<void> {
    for (const member of members) {
      await this.done(host.invite(member.account));
      await this.done(member.accept(host.account));
    }
  }

  async room(mode: 'table' | 'hall', ...members: LobbyPlayer[]): Promise<void> {
    for (const member of members) await this.done(member.queue(mode));
  }
}
