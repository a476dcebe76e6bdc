import type { FeedItem } from '@fraynet/rooms';
import { freeSeatsOf, type Tables } from './rows.ts';
import type { Change } from './shared-log.ts';

/** Finds committed rows by something other than their keys. */
export class Indexes {
  /** The groups whose new host has yet to answer. */
  readonly offers = new Set<string>();
  /** The rooms that have free seats and have never started. */
  readonly waiting = new Set<string>();
  /** By serial, oldest first: when this lobby learnt of each feed item. */
  readonly feedTimes = new Map<string, number>();
  readonly #feeds = new Map<string | null, Map<number, FeedItem>>();
  readonly #tables: Tables;

  constructor(tables: Tables) {
    this.#tables = tables;
  }

  feedOf(group: string | null): FeedItem[] {
    return [...(this.#feeds.get(group)?.values() ?? [])];
  }

  take({ table, key, before }: Change, steadyMs: number): void {
    const { groups, feed } = this.#tables;
    if (table === groups) {
      const group = groups.committed.get(key);
      toggle(this.offers, key, Boolean(group?.offer));
      toggle(this.waiting, key, group?.kind === 'room' && group.round === 0 && freeSeatsOf(group) > 0);
    } else if (table === feed) {
      const item = feed.committed.get(key);
      if (item) this.#add(item, steadyMs);
      else if (before) this.#remove(before as FeedItem);
    }
  }

  clear(): void {
    for (const index of [this.offers, this.waiting, this.feedTimes, this.#feeds]) index.clear();
  }

  #add(item: FeedItem, steadyMs: number): void {
    this.#feeds.set(item.group, (this.#feeds.get(item.group) ?? new Map<number, FeedItem>()).set(item.serial, item));
    this.feedTimes.set(String(item.serial), steadyMs);
  }

  #remove({ group, serial }: FeedItem): void {
    const items = this.#feeds.get(group);
    items?.delete(serial);
    if (items?.size === 0) this.#feeds.delete(group);
    this.feedTimes.delete(String(serial));
  }
}

function toggle(set: Set<string>, key: string, isIn: boolean): void {
  if (isIn) set.add(key);
  else set.delete(key);
}
