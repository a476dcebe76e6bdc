import type { Draft } from './edits/draft.ts';
import { passOverSilentHost } from './edits/groups.ts';
import { depart, enforceBan, isAttached, merge } from './edits/players.ts';
import type { LobbyParts } from './lobby-parts.ts';
import type { Session } from './sessions/session.ts';

const EVERY_MS = 500;
const SILENT_AFTER_MS = 1000;
/** A player whom no lobby has served for this long has gone. */
const ABANDONED_MS = 10_000;
/** Longer than any client that comes back can have been away. */
const FEED_MS = 60_000;
/** In one round. */
const MAX_MERGES = 200;
const MAX_DELETIONS = 2000;
const MAX_LOBBIES = 64;

/** What changes with time alone. Any lobby may do it safely, so the one with the lowest id does. */
export class Chores {
  readonly #parts: LobbyParts;
  readonly #open: ReadonlyMap<string, Session>;
  /** On the steady clock: when each other lobby was last heard, and since when each player has had none. */
  readonly #lobbies = new Map<string, number>();
  #unserved = new Map<string, number>();
  #dueMs = 0;
  #pending = 0;

  constructor(parts: LobbyParts, open: ReadonlyMap<string, Session>) {
    this.#parts = parts;
    this.#open = open;
  }

  hear(lobby: string, isOpen: boolean): void {
    if (!isOpen) this.#lobbies.delete(lobby);
    else if (this.#lobbies.has(lobby) || this.#lobbies.size < MAX_LOBBIES)
      this.#lobbies.set(lobby, this.#parts.clock.steadyMs);
  }

  update(): void {
    const { id, clock } = this.#parts;
    const { steadyMs } = clock;
    if (steadyMs < this.#dueMs || this.#pending > 0) return;
    this.#dueMs = steadyMs + EVERY_MS;
    for (const [lobby, heardMs] of this.#lobbies)
      if (steadyMs - heardMs >= SILENT_AFTER_MS) this.#lobbies.delete(lobby);
    const isFirst = [...this.#lobbies.keys()].every((other) => other > id);
    this.#sweep(isFirst, steadyMs);
    if (!isFirst) return;
    this.#tendGroups();
    this.#expire(steadyMs);
  }

  /** Only a lobby that is heard knows which of its players it still serves. */
  #sweep(isFirst: boolean, steadyMs: number): void {
    const { id, tables } = this.#parts;
    const unserved = new Map<string, number>();
    for (const [account, player] of tables.players.committed) {
      if (player.lobby === id ? this.#open.has(account) : !isFirst || this.#lobbies.has(player.lobby)) continue;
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
