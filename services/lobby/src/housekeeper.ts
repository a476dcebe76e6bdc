import { Membership } from '@fraynet/cluster';
import type { Draft, SubmitEdit } from './edits/draft.ts';
import { passOverSilentHost } from './edits/groups.ts';
import { depart, enforceBan, isAttached } from './edits/players.ts';
import { merge } from './edits/rooms.ts';

const EVERY_MS = 500;
/** A player whom no lobby has served for this long has gone. */
const ABANDONED_MS = 10_000;
/** Feed items are kept for longer than any client that comes back can have been away. */
const FEED_MS = 60_000;
/** The most merges of rooms, and deletions from the feed, in one round. */
const MAX_MERGES = 200;
const MAX_DELETIONS = 2000;
const LOBBIES = { maxMembers: 64, silentAfterMs: 1000 };

/**
 * Makes the edits that time alone calls for: it removes abandoned players, passes over silent hosts, merges waiting
 * rooms, and expires the feed and bans. Any lobby could do this safely. To save work, the one with the lowest id does.
 */
export class Housekeeper {
  readonly #lobbyId: string;
  readonly #draft: Pick<Draft, 'tables' | 'clocks'>;
  readonly #submit: SubmitEdit;
  /** The other lobbies that are open. */
  readonly #lobbies = new Membership(LOBBIES);
  /** Since when each player has had no lobby, on the awake clock. */
  #unserved = new Map<string, number>();
  #dueMs = 0;
  #pending = 0;

  constructor(lobbyId: string, draft: Pick<Draft, 'tables' | 'clocks'>, submit: SubmitEdit) {
    this.#lobbyId = lobbyId;
    this.#draft = draft;
    this.#submit = submit;
  }

  hearLobby(id: string, isOpen: boolean, awakeMs: number): void {
    if (isOpen) this.#lobbies.hear({ id, heardMs: awakeMs });
    else this.#lobbies.delete(id);
  }

  /** `served` has the accounts of this lobby's open sessions. */
  update(served: Pick<Set<string>, 'has'>, awakeMs: number): void {
    if (awakeMs < this.#dueMs || this.#pending > 0) return;
    this.#dueMs = awakeMs + EVERY_MS;
    const others = this.#lobbies.live(awakeMs).map(({ id }) => id);
    const isFirst = others.every((other) => other > this.#lobbyId);
    // Each live lobby answers for its own players, and the first also for those of lobbies that have gone.
    const isUnserved = (account: string, lobby: string): boolean =>
      lobby === this.#lobbyId ? !served.has(account) : isFirst && !others.includes(lobby);
    this.#removeAbandoned(isUnserved, awakeMs);
    if (!isFirst) return;
    this.#tendGroups();
    this.#expire(awakeMs);
  }

  #removeAbandoned(isUnserved: (account: string, lobby: string) => boolean, awakeMs: number): void {
    const { tables } = this.#draft;
    const unserved = new Map<string, number>();
    for (const [account, player] of tables.players.committed) {
      if (!isUnserved(account, player.lobby)) continue;
      const sinceMs = this.#unserved.get(account) ?? awakeMs;
      unserved.set(account, sinceMs);
      if (awakeMs - sinceMs < ABANDONED_MS) continue;
      this.#edit((draft) => {
        if (isAttached(draft.tables.players.get(account), player)) depart(draft, account);
      });
    }
    this.#unserved = unserved;
  }

  #tendGroups(): void {
    const { offeredGroups, waitingRooms } = this.#draft.tables;
    for (const id of offeredGroups) this.#edit((draft) => passOverSilentHost(draft, id));
    for (const id of [...waitingRooms].slice(0, MAX_MERGES)) {
      // It goes to the back, so that a later round reaches the others.
      waitingRooms.delete(id);
      waitingRooms.add(id);
      this.#edit((draft) => merge(draft, id));
    }
  }

  #expire(awakeMs: number): void {
    const { tables, clocks } = this.#draft;
    let count = 0;
    for (const [key, sinceMs] of tables.feedTimes) {
      if (awakeMs - sinceMs < FEED_MS || ++count > MAX_DELETIONS) break;
      this.#edit(() => tables.feed.delete(key));
    }
    const unixMs = clocks.unixMs();
    for (const [account, untilMs] of tables.bans.committed) {
      const room = tables.groups.committed.get(tables.players.committed.get(account)?.room ?? '');
      if (room?.kind === 'room' && !room.isStarted) this.#edit((draft) => enforceBan(draft, account));
      if (untilMs > unixMs) continue;
      this.#edit(() => {
        if (tables.bans.get(account) === untilMs) tables.bans.delete(account);
      });
    }
  }

  #edit(run: (draft: Draft) => void): void {
    this.#pending++;
    this.#submit(run, () => this.#pending--);
  }
}
