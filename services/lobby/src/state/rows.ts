// The lobby's state: its tables, the shapes of their rows, and indexes over them. The shapes are a stored format.
import type { FeedItem, OwnView, Profile, Value } from '@fraynet/rooms';
import type { MatchRecord } from '@fraynet/rooms/rollback';
import { FEED_ITEM, VALUE } from '@fraynet/rooms/shapes';
import { isRecord } from '@fraynet/schema';
import { z } from 'zod';
import type { Choice } from '../matchmaking/search.ts';
import type { Change } from './shared-log.ts';
import { Table } from './table.ts';

const whole = z.int().min(0);
const id = z.string();

const PLAYER = z.object({
  session: id,
  /** The serial at which the player arrived. */
  since: whole,
  /** Its newest connection, and the lobby that serves it. */
  generation: whole,
  gateway: id,
  connection: whole,
  lobby: id,
  entity: whole,
  rttMs: whole,
  profile: z.custom<Profile>(isRecord),
  /** The sequence of its last request that has run. */
  done: whole,
  refusals: z.custom<OwnView['refusals']>(Array.isArray),
  party: id.nullable(),
  room: id.nullable(),
  invitedBy: z.array(id),
  lookingFor: z.string().nullable(),
  /** Why matchmaking chose its last room. */
  choice: z.custom<Choice>(isRecord).nullable(),
});

const OCCUPANT = z.object({ account: id, since: whole, sitsOut: z.boolean() });

const GROUP = {
  id,
  /** Who is in each slot. */
  seats: z.array(OCCUPANT.nullable()),
  host: whole,
  /** Until a new host has answered, this has when it was chosen, and the slots that were passed over before it. */
  offer: z.object({ atMs: z.number(), passed: z.array(whole) }).nullable(),
  seed: whole,
  openedMs: z.number(),
  /** The shared values that have a row. */
  valueNames: z.array(z.string()),
};

const PARTY = z.object({ ...GROUP, kind: z.literal('party'), room: id.nullable() });

const ROOM = z.object({
  ...GROUP,
  kind: z.literal('room'),
  mode: z.string(),
  settings: z.unknown(),
  waitingSinceMs: z.number(),
  isStarted: z.boolean(),
  round: whole,
  /** The present or the last match. */
  match: z.custom<MatchRecord>(isRecord).nullable(),
});

export type Player = Readonly<z.infer<typeof PLAYER>>;
export type Occupant = Readonly<z.infer<typeof OCCUPANT>>;
export type Party = Readonly<z.infer<typeof PARTY>>;
export type Room = Readonly<z.infer<typeof ROOM>>;
export type Group = Party | Room;

export class Tables {
  /** Everyone who is online, by account. */
  readonly players = new Table<Player>('players', PLAYER);
  readonly groups = new Table<Group>('groups', z.discriminatedUnion('kind', [PARTY, ROOM]));
  /** The shared values, by `valueKey`. */
  readonly values = new Table<Value>('values', VALUE);
  /** Recent chat and changes of event values, by serial. */
  readonly feed = new Table<FeedItem>('feed', FEED_ITEM);
  /** When each account's ban from rooms ends, in Unix milliseconds. */
  readonly bans = new Table<number>('bans', z.number());
  readonly all: readonly Table<unknown>[] = [this.players, this.groups, this.values, this.feed, this.bans];

  // These index the committed rows.
  /** The groups whose new host has yet to answer. */
  readonly offeredGroups = new Set<string>();
  /** The rooms that have free slots and have never started. */
  readonly waitingRooms = new Set<string>();
  /** When this lobby learnt of each feed item, on its awake clock. They are by key, and the oldest is first. */
  readonly feedTimes = new Map<string, number>();
  readonly #feedsByGroup = new Map<string | null, Set<FeedItem>>();

  feedOf(group: string | null): FeedItem[] {
    return [...(this.#feedsByGroup.get(group) ?? [])];
  }

  /** Call with each change that the log commits. */
  index({ table, key, before }: Change, awakeMs: number): void {
    if (table === this.groups) {
      const group = this.groups.committed.get(key);
      toggle(this.offeredGroups, key, Boolean(group?.offer));
      toggle(this.waitingRooms, key, group?.kind === 'room' && group.round === 0 && freeSlotsOf(group) > 0);
    } else if (table === this.feed) {
      const item = this.feed.committed.get(key);
      if (before) this.#indexFeedItem(before as FeedItem, false);
      if (item) this.#indexFeedItem(item, true);
      if (item) this.feedTimes.set(key, awakeMs);
      else this.feedTimes.delete(key);
    }
  }

  clearIndexes(): void {
    for (const index of [this.offeredGroups, this.waitingRooms, this.feedTimes, this.#feedsByGroup]) index.clear();
  }

  #indexFeedItem(item: FeedItem, isIn: boolean): void {
    const items = this.#feedsByGroup.get(item.group) ?? new Set();
    toggle(items, item, isIn);
    if (items.size > 0) this.#feedsByGroup.set(item.group, items);
    else this.#feedsByGroup.delete(item.group);
  }
}

export function valueKey(group: string, name: string): string {
  return `${group}/${name}`;
}

export function accountsOf(group: Group | undefined): string[] {
  return group?.seats.flatMap((member) => member?.account ?? []) ?? [];
}

/** Returns -1 if the account is not a member. */
export function slotOf(group: Group, account: string): number {
  return group.seats.findIndex((member) => member?.account === account);
}

export function freeSlotsOf(group: Group): number {
  return group.seats.filter((member) => member === null).length;
}

function toggle<Key>(set: Set<Key>, key: Key, isIn: boolean): void {
  if (isIn) set.add(key);
  else set.delete(key);
}
