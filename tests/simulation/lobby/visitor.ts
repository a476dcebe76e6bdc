import { joinLobby, type Lobby, type Match } from '@fraynet/client';
import type { VirtualPlayer } from '@fraynet/testing';
import type { Faults } from '@fraynet/transport/testing';
import { Actor } from '../actor.ts';
import { testLobby, type dice, type LobbyGame, type TestLobby } from './game.ts';
import { accountsIn, type StoredLobby } from './stored-lobby.ts';

const LINK: Faults = { delayMs: 20, jitterMs: 15, loss: 0.02, duplicates: 0.02 };
const ACT_MS = 600;
const MATCH_TICKS = 240;
export const VISITORS = Array.from({ length: 10 }, (_, index) => `visitor-${index}`);

/** A player who does anything that the lobby offers, at random, and checks what it is told. */
export class Visitor extends Actor<LobbyGame> {
  readonly matches = new Set<Match<typeof dice>>();
  #lobby: Lobby<TestLobby> | undefined;
  #actMs = 0;
  #lines = 0;

  login(): void {
    const { account } = this;
    const heard = new Map<string, number>();
    let lobby: Lobby<TestLobby> | undefined;
    this.#lobby = undefined;
    const player: VirtualPlayer<LobbyGame> = this.cluster.connect({
      account,
      link: LINK,
      frameMs: 33,
      isLight: true,
      onJoin: (client) => {
        lobby = joinLobby(client, testLobby);
        if (this.player === player) this.#lobby = lobby;
        lobby.onChat(({ account: speaker, text }) => {
          if (Number(text) <= (heard.get(speaker) ?? 0))
            this.report(`${account} heard line ${text} of ${speaker} twice, or late`);
          heard.set(speaker, Number(text));
        });
      },
      input: () => {
        const match = lobby?.room?.mode === 'table' ? lobby.room.match : undefined;
        if (match) this.matches.add(match);
        match?.update(player.core.nowMs, {
          face: Math.floor(match.tick / 7 + match.seat) % 7,
          knock: this.#chance(0.05),
        });
        return { nod: false };
      },
    });
    this.player = player;
  }

  override update(): void {
    super.update();
    const { nowMs, random } = this.cluster;
    if (!this.player || !this.#lobby || !this.isActive || nowMs < this.#actMs) return;
    this.#actMs = nowMs + 2 * ACT_MS * random.next();
    // A run never yields, so these settle only after it. Many are refused, as they should be.
    for (const request of this.#act(this.#lobby)) request?.catch(() => undefined);
  }

  /** How its view differs from the store. */
  differences(stored: StoredLobby): string[] {
    const { account } = this;
    const lobby = this.player && this.#lobby;
    if (!lobby?.isConnected) return [`${account} has no lobby`];
    const found = this.player?.core.lobby?.pendingRequests ? [`a request of ${account} hangs`] : [];
    for (const kind of ['party', 'room'] as const) {
      const [group, seen] = [stored.groupsOf(account, kind).at(0), lobby[kind]];
      const cells = (['topic', 'score', 'bell', 'cup'] as const).map(
        (name) => [name, stored.values.get(`${group?.id ?? ''}/${name}`)] as const,
      );
      const truth = group && [
        group.id,
        accountsIn(group),
        group.host,
        cells.map(([, cell]) => [cell?.write?.value ?? 0, cell?.holder ?? null]),
      ];
      const view = seen && [
        seen.id,
        seen.members.map((member) => member.account),
        seen.hostSlot,
        cells.map(([name]) => [seen.values[name].value || 0, name === 'cup' ? seen.values.cup.holder : null]),
      ];
      if (JSON.stringify(view) !== JSON.stringify(truth))
        found.push(`${account} sees the ${kind} ${JSON.stringify(view)}, and the store has ${JSON.stringify(truth)}`);
    }
    if (lobby.room?.mode === 'table' && lobby.room.isStarted)
      found.push(`the match of ${account} has not ended: ${lobby.room.match?.status ?? ''}`);
    return found;
  }

  #act(lobby: Lobby<TestLobby>): (Promise<unknown> | undefined)[] {
    const { party, room, invitations } = lobby;
    const group = this.#chance(0.5) ? party : room;
    const count = ++this.#lines;
    const other = VISITORS[Math.floor(this.cluster.random.next() * VISITORS.length)];
    const start = (): Promise<unknown> | undefined =>
      room?.mode === 'table' ? Promise.all([room.configure({ ticks: MATCH_TICKS }), room.start()]) : room?.start();
    const acts: [chance: number, act: () => Promise<unknown> | undefined][] = [
      [0.2, () => lobby.invite(other)],
      [invitations.length > 0 ? 0.5 : 0, () => lobby.accept(invitations[0])],
      [room ? 0.05 : 0.5, () => lobby.queue(this.#chance(0.8) ? 'table' : 'hall')],
      [room?.isHost ? 0.3 : 0.02, start],
      [0.05, () => room?.leave()],
      [0.04, () => party?.leave()],
      [0.1, () => party?.sitOut(this.#chance(0.3))],
      [0.4, () => (group ?? lobby).say(String(count))],
      [0.2, () => group?.values.topic.set(`topic ${count}`)],
      [0.2, () => group?.values.score.set(count)],
      [0.2, () => group?.values.cursor.set({ x: count % 100, y: 0, z: 0 })],
      [0.2, () => group?.values.cup.hold()],
      [0.2, () => group?.values.cup.set(count)],
      [0.05, () => group?.values.cup.release()],
    ];
    return acts.map(([chance, act]) => (this.#chance(chance) ? act() : undefined));
  }

  #chance(share: number): boolean {
    return this.cluster.random.next() < share;
  }
}
