import { joinLobby, type Lobby } from '@fraynet/client';
import type { LobbyHooks } from '@fraynet/rooms';
import { testLobby, testLobbyServer, worldServer, type LobbyGame, type TestLobby } from '@fraynet/simulation';
import { VirtualCluster, type ClusterOptions, type PlayerOptions, type VirtualPlayer } from '@fraynet/testing';

export type Guest = Lobby<TestLobby> & { readonly player: VirtualPlayer<LobbyGame> };

/** Two gateways and two lobbies, with guests who take turns over both. */
export class LobbyCluster extends VirtualCluster<LobbyGame> {
  constructor(hooks: LobbyHooks = {}, options: Partial<ClusterOptions<LobbyGame>> = {}) {
    super({ server: worldServer, lobby: testLobbyServer(hooks), gateways: 2, lobbies: 2, ...options });
  }

  /** It has yet to be welcomed. */
  arrive(account: string, options: PlayerOptions<LobbyGame> = {}): Guest {
    const gateway = Math.floor(this.players.length / 2) % this.gateways.length;
    const player = this.join({ account, gateway, input: () => ({ nod: false }), ...options });
    return Object.assign(joinLobby(player.client, testLobby), { player });
  }

  guest(account: string, options?: PlayerOptions<LobbyGame>): Guest {
    const guest = this.arrive(account, options);
    this.runUntil(() => guest.isConnected);
    return guest;
  }

  guests(...accounts: string[]): Guest[] {
    return accounts.map((account) => this.guest(account));
  }

  /** Runs until a request has settled and the others have heard, and gives its value or the reason of its error. */
  async outcome(request: Promise<unknown>): Promise<unknown> {
    const settled: unknown[] = [];
    void request.then(
      (value) => settled.push(value),
      (error: { reason?: string }) => settled.push(error.reason ?? error),
    );
    for (const endMs = this.nowMs + 30_000; settled.length === 0; this.run(10)) {
      if (this.nowMs > endMs) throw new Error('the request hangs');
      for (let turn = 0; turn < 8; turn++) await undefined;
    }
    this.run(150);
    return settled[0];
  }

  async done(request: Promise<unknown>): Promise<void> {
    const outcome = await this.outcome(request);
    if (outcome !== undefined) throw new Error(`the request ended as ${JSON.stringify(outcome)}`);
  }

  async party(host: Guest, ...members: Guest[]): Promise<void> {
    for (const member of members) {
      await this.done(host.invite(member.account));
      await this.done(member.accept(host.account));
    }
  }

  async room(mode: 'table' | 'hall', ...members: Guest[]): Promise<void> {
    for (const member of members) await this.done(member.queue(mode));
  }
}
