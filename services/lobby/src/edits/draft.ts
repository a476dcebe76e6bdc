// An edit is a function that changes a draft of the lobby's state. The files of this folder hold every edit there is.
// An edit may run more than once, since a lobby that loses the race for the log's next entry drafts it again.
import type { LobbyLayout, ModeLayout, Refusal } from '@fraynet/rooms';
import { MAX_SEATS } from '@fraynet/rooms/rollback';
import type { Pools } from '../matchmaking/pools.ts';
import type { OpenRoom } from '../matchmaking/room-tree.ts';
import { DEFAULT_RULES } from '../matchmaking/rules.ts';
import { accountsOf, freeSlotsOf, type Group, type Party, type Player, type Room, type Tables } from '../state/rows.ts';
import type { EntryRow } from '../state/table.ts';

/** Each entry of the log has its own range of serials, which is larger than an entry could use up. */
const SERIALS_PER_ENTRY = 2 ** 16;

/** An edit throws this before it has changed anything. */
export class Refused extends Error {
  override readonly name = 'Refused';
  readonly reason: Refusal;

  constructor(reason: Refusal, detail: string) {
    super(detail);
    this.reason = reason;
  }
}

/** Queues an edit for the log. `run` may be called more than once, and `done` is called once the log has its changes. */
export type SubmitEdit = (run: (draft: Draft) => void, done?: () => void) => void;

export interface Clocks {
  /** The time on the cluster's tick timeline. */
  clockMs(): number;
  unixMs(): number;
  /** Returns a random whole number from 0 up to 2^32. */
  seed(): number;
}

/** The state as the log's next entry will leave it. The matchmaking pools follow it, so one entry can fill a room. */
export class Draft {
  readonly tables: Tables;
  readonly layout: LobbyLayout;
  readonly pools: Pools;
  readonly clocks: Clocks;
  rules = DEFAULT_RULES;
  #serial = 0;

  constructor(tables: Tables, layout: LobbyLayout, pools: Pools, clocks: Clocks) {
    this.tables = tables;
    this.layout = layout;
    this.pools = pools;
    this.clocks = clocks;
  }

  /** Call before each edit, with the index of the entry that it is for. */
  at(index: number): this {
    if (Math.floor(this.#serial / SERIALS_PER_ENTRY) !== index) this.#serial = index * SERIALS_PER_ENTRY;
    return this;
  }

  /**
   * Makes an edit wholly or not at all. A client sends its request again to each lobby, so a request that threw here
   * would otherwise crash them all in turn.
   */
  attempt(edit: () => void, onFault: (error: unknown) => void): void {
    const { all, groups } = this.tables;
    for (const table of all) table.mark();
    try {
      edit();
    } catch (error) {
      const undone = new Map(all.map((table) => [table, table.undo()]));
      for (const id of undone.get(groups) ?? []) this.repool(id);
      onFault(error);
    }
  }

  /** Call when a draft is discarded, with the rows that it had changed. */
  restart(discarded: readonly EntryRow[]): void {
    this.#serial = 0;
    for (const { table, key } of discarded) if (table === this.tables.groups) this.repool(key);
  }

  /** No serial that the log has given out is above this. */
  get serial(): number {
    return this.#serial;
  }

  /** A serial is a number that rises over the whole cluster. It orders arrivals and feed items, and names groups. */
  nextSerial(): number {
    if (++this.#serial % SERIALS_PER_ENTRY === 0) throw new Error('one entry of the log has used up its serials');
    return this.#serial;
  }

  player(account: string): Player {
    const player = this.tables.players.get(account);
    if (player) return player;
    throw new Refused('not-found', `${JSON.stringify(account)} is not online`);
  }

  changePlayer(account: string, change: Partial<Player>): void {
    this.tables.players.set(account, { ...this.player(account), ...change });
  }

  party(id: string | null): Party | undefined {
    const group = id === null ? undefined : this.tables.groups.get(id);
    return group?.kind === 'party' ? group : undefined;
  }

  room(id: string | null): Room | undefined {
    const group = id === null ? undefined : this.tables.groups.get(id);
    return group?.kind === 'room' ? group : undefined;
  }

  put(group: Group): void {
    this.tables.groups.set(group.id, group);
    this.repool(group.id);
  }

  mode(name: string): ModeLayout {
    const mode = this.layout.modes.get(name);
    if (mode) return mode;
    throw new Refused('invalid', `there is no mode named ${JSON.stringify(name)}`);
  }

  /** How many more players the room takes. An old definition's room may have more slots than a match has seats. */
  vacancies(room: Room): number {
    const hasMatch = room.match !== null || this.layout.modes.get(room.mode)?.rollback !== undefined;
    const most = hasMatch ? MAX_SEATS : Infinity;
    return Math.max(0, freeSlotsOf(room) - Math.max(0, room.seats.length - most));
  }

  /** The room as matchmaking sees it, or undefined if matchmaking may not add to it. */
  openRoom(room: Room | undefined): OpenRoom | undefined {
    const freeSlots = room ? this.vacancies(room) : 0;
    if (!room || freeSlots === 0) return undefined;
    const mode = this.layout.modes.get(room.mode);
    if (!mode || (room.isStarted && !mode.backfill)) return undefined;
    const profiles = accountsOf(room).flatMap((account) => this.tables.players.get(account)?.profile ?? []);
    return { id: room.id, mode: room.mode, freeSlots, openedMs: room.waitingSinceMs, profiles };
  }

  /** Brings the room's entry in the matchmaking pools up to date. */
  repool(id: string): void {
    const open = this.openRoom(this.room(id));
    if (open?.profiles.length) this.pools.set(open);
    else this.pools.delete(id);
  }

  /** How many seconds are left of an account's ban from rooms. */
  banSeconds(account: string): number {
    return Math.max(0, Math.ceil(((this.tables.bans.get(account) ?? 0) - this.clocks.unixMs()) / 1000));
  }

  checkNotBanned(account: string): void {
    const seconds = this.banSeconds(account);
    if (seconds > 0)
      throw new Refused('banned', `${JSON.stringify(account)} is banned from rooms for ${seconds} s more`);
  }
}
