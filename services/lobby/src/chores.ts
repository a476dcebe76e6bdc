import { Membership } from '@fraynet/cluster';
import type { Draft } from './edits/draft.ts';
import { passOverSilentHost } from './edits/groups.ts';
import { depart, enforceBan, isAttached } from './edits/players.ts';
import { merge } from './edits/rooms.ts';
import type { LobbyParts } from './lobby-parts.ts';
import type { Session } from './sessions/session.ts';

const EVERY_MS = 500;
/** A player whom no lobby has served for this long has gone. */
const ABANDONED_MS = 10_000;
/** Longer than any client that comes back can have been away. */
const FEED_MS = 60_000;
/** In one round. */
const MAX_MERGES = 200;
const MAX_DELETIONS = 2000;
const LOBBIES = { maxMembers: 64, silentAfterMs: 1000 };

/** What changes with time alone. Any lobby may do it safely, so the one with the lowest id does. */
export class Chores {
  readonly #parts: LobbyParts;
  readonly #open: ReadonlyMap<string, Session>;
  /** The other lobbies that are open. */
  readonly #lobbies = new Membership(LOBBIES);
  /** On the awake clock: since when each player has had no lobby. */
  #unserved = new Map<string, number>();
  #dueMs = 0;
  #pending = 0;

  constructor(parts: LobbyParts, open: ReadonlyMap<string, Session>) {
    this.#parts = parts;
    this.#open = open;
  }

  hear(lobby: string, isOpen: boolean): void {
    if (!isOpen) this.#lobbies.delete(lobby);
    else this.#lobbies.hear({ id: lobby, heardMs: this.#parts.clock.ms });
  }

  update(): void {
    const { id, clock } = this.#parts;
    const steadyMs = clock.ms;
    if (steadyMs < this.#dueMs || this.#pending > 0) return;
    this.#dueMs = steadyMs + EVERY_MS;
    const others = this.#lobbies.live(steadyMs).map((lobby) => lobby.id);
    const isFirst = others.every((other) => other > id);
    this.#sweep(isFirst, others, steadyMs);
    if (!isFirst) return;
    this.#tendGroups();
    this.#expire(steadyMs);
  }

  /** Only a lobby that is heard knows which of its players it still serves. */
  #sweep(isFirst: boolean, others: readonly string[], steadyMs: number): void {
    const { id, tables } = this.#parts;
    const unserved = new Map<string, number>();
    for (const [account, player] of tables.players.committed) {
      if (player.lobby === id ? this.#open.has(account) : !isFirst || others.includes(player.lobby)) continue;
      const sinceMs = this.#unserved.get(account) ?? steadyMs;
      unserved.set(account, sinceMs);
      if (steadyMs - sinceMs < ABANDONED_MS) continue;
      this.#edit((draft) => {
        if (isAttached(draft.tables.players.get(account), player)) depart(draft, account);
      });
    }
    this.#unserved = unserved;
  }

  #tendGroups(): void {
    const { offers, waiting } = this.#parts.indexes;
    for (const id of offers) this.#edit((draft) => passOverSilentHost(draft, id));
    for (const id of [...waiting].slice(0, MAX_MERGES)) {
      // To the back, so that the others have their turn.
      waiting.delete(id);
      waiting.add(id);
      this.#edit((draft) => merge(draft, id));
    }
  }

  #expire(steadyMs: number): void {
    const { tables, indexes, draft } = this.#parts;
    let count = 0;
    for (const [key, sinceMs] of indexes.feedTimes) {
      if (steadyMs - sinceMs < FEED_MS || ++count > MAX_DELETIONS) break;
      this.#edit(() => tables.feed.delete(key));
    }
    const unixMs = draft.clocks.unixMs();
    for (const [account, untilMs] of tables.bans.committed) {
      const room = tables.groups.committed.get(tables.players.committed.get(account)?.room ?? '');
      if (room?.kind === 'room' && !room.isStarted) this.#edit((next) => enforceBan(next, account));
      if (untilMs > unixMs) continue;
      this.#edit(() => {
        if (tables.bans.get(account) === untilMs) tables.bans.delete(account);
      });
    }
  }

  #edit(run: (draft: Draft) => void): void {
    this.#pending++;
    this.#parts.edit(run, () => this.#pending--);
  }
}
