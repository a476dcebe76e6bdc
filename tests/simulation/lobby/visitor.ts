import { joinLobby, type Lobby, type Match } from '@fraynet/client';
import type { VirtualCluster, VirtualPlayer } from '@fraynet/testing';
import type { Faults } from '@fraynet/transport/testing';
import type { Actor } from '../nemesis.ts';
import { accountsIn, type StoredLobby } from './stored-lobby.ts';
import { tavernLobby, type dice, type Tavern, type TavernLobby } from './tavern-game.ts';

const LINK: Faults = { delayMs: 20, jitterMs: 15, loss: 0.02, duplicates: 0.02 };
const ACT_MS = 600;
const MATCH_TICKS = 240;

/** A player who does anything that the lobby offers, at random, and checks what it is told. */
export class Visitor implements Actor<Tavern> {
  readonly account: string;
  player: VirtualPlayer<Tavern> | undefined;
  lobby: Lobby<TavernLobby> | undefined;
  isActive = true;
  readonly matches = new Set<Match<typeof dice>>();
  readonly #cluster: VirtualCluster<Tavern>;
  readonly #others: readonly Visitor[];
  readonly #report: (what: string) => void;
  #loginMs = 0;
  #actMs = 0;
  #lines = 0;

  constructor(
    cluster: VirtualCluster<Tavern>,
    index: number,
    others: readonly Visitor[],
    report: (what: string) => void,
  ) {
    this.account = `visitor-${index}`;
    this.#cluster = cluster;
    this.#others = others;
    this.#report = report;
  }

  login(): void {
    const { account } = this;
    const heard = new Map<string, number>();
    let lobby: Lobby<TavernLobby> | undefined;
    this.lobby = undefined;
    const player: VirtualPlayer<Tavern> = this.#cluster.connect({
      account,
      link: LINK,
      frameMs: 33,
      isLight: true,
      onJoin: (client) => {
        lobby = joinLobby(client, tavernLobby);
        if (this.player === player) this.lobby = lobby;
        lobby.onChat(({ account: speaker, text }) => {
          if (Number(text) <= (heard.get(speaker) ?? 0))
            this.#report(`${account} heard line ${text} of ${speaker} twice, or late`);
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

  leave(awayMs: number): void {
    if (this.player?.core.isInWorld) this.player.quit();
    this.crash(awayMs);
  }

  crash(awayMs: number): void {
    if (this.player) this.player.link = { ...LINK, loss: 1 };
    this.player = this.lobby = undefined;
    this.#loginMs = this.#cluster.nowMs + awayMs;
  }

  update(): void {
    const { nowMs, random } = this.#cluster;
    if (this.player?.core.disconnect) this.crash(500);
    if (!this.player && nowMs >= this.#loginMs) this.login();
    if (!this.lobby || !this.isActive || nowMs < this.#actMs) return;
    this.#actMs = nowMs + 2 * ACT_MS * random.next();
    // A run never yields, so these settle only after it. Many are refused, as they should be.
    for (const request of this.#act(this.lobby)) request?.catch(() => undefined);
  }

  /** How its view differs from the store. */
  differences(stored: StoredLobby): string[] {
    const { lobby, account } = this;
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

  #act(lobby: Lobby<TavernLobby>): (Promise<unknown> | undefined)[] {
    const { party, room, invitations } = lobby;
    const group = this.#chance(0.5) ? party : room;
    const count = ++this.#lines;
    const other = this.#others[Math.floor(this.#cluster.random.next() * this.#others.length)];
    const start = (): Promise<unknown> | undefined =>
      room?.mode === 'table' ? Promise.all([room.configure({ ticks: MATCH_TICKS }), room.start()]) : room?.start();
    const acts: [chance: number, act: () => Promise<unknown> | undefined][] = [
      [0.2, () => lobby.invite(other.account)],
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
    return this.#cluster.random.next() < share;
  }
}
