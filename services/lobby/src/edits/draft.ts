import type { GroupLayout, LobbyLayout, ModeLayout, Refusal } from '@fraynet/rooms';
import { MAX_SEATS } from '@fraynet/rooms/rollback';
import { DEFAULT_RULES, type OpenRoom, type Pools } from '../matchmaking/index.ts';
import { accountsOf, freeSeatsOf, type Group, type Party, type Player, type Room, type Tables } from '../state/rows.ts';

/** More than one entry has room for. */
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

export interface Clocks {
  /** On the cluster's tick timeline. */
  clockMs(): number;
  unixMs(): number;
  /** From 0 up to 2^32. */
  seed(): number;
}

/** The state as the next entry of the log will leave it. The pools follow it, so one entry can fill a room. */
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

  /** Makes an edit whole or not at all. A client sends its request again to each lobby, so one that threw would end them all. */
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

  /** Call when a draft is discarded. */
  restart(): void {
    this.#serial = 0;
  }

  /** No serial that the log has given out is above this. */
  get serial(): number {
    return this.#serial;
  }

  nextSerial(): number {
    return ++this.#serial;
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

  layoutOf(group: Group): GroupLayout {
    return group.kind === 'party' ? this.layout.party : this.mode(group.mode);
  }

  /** A room that was opened under another definition may have more slots than a match has seats. */
  vacancies(room: Room): number {
    const hasMatch = room.match !== null || this.layout.modes.get(room.mode)?.rollback !== undefined;
    const most = hasMatch ? MAX_SEATS : Infinity;
    const free = freeSeatsOf(room);
    return Math.max(0, free - Math.max(0, room.seats.length - most));
  }

  /** Undefined unless matchmaking may add to the room. */
  opening(room: Room | undefined): OpenRoom | undefined {
    const freeSeats = room ? this.vacancies(room) : 0;
    if (!room || freeSeats === 0) return undefined;
    const mode = this.layout.modes.get(room.mode);
    if (!mode || (room.isStarted && !mode.backfill)) return undefined;
    const profiles = accountsOf(room).flatMap((account) => this.tables.players.get(account)?.profile ?? []);
    return { id: room.id, mode: room.mode, freeSeats, openedMs: room.waitingSinceMs, profiles };
  }

  repool(id: string): void {
    const opening = this.opening(this.room(id));
    if (opening?.profiles.length) this.pools.set(opening);
    else this.pools.delete(id);
  }
}

/** How many seconds are left of an account's ban from matchmaking. */
export function banOf(draft: Draft, account: string): number {
  return Math.max(0, Math.ceil(((draft.tables.bans.get(account) ?? 0) - draft.clocks.unixMs()) / 1000));
}

export function checkNotBanned(draft: Draft, account: string): void {
  const seconds = banOf(draft, account);
  if (seconds > 0) throw new Refused('banned', `${JSON.stringify(account)} is banned from rooms for ${seconds} s more`);
}
