import type { PeerGroup } from '@fraynet/bus';
import {
  writeJson,
  type FeedItem,
  type GroupView,
  type LobbyUpdate,
  type RoomView,
  type ValueView,
} from '@fraynet/rooms';
import { isAttached } from '../edits/players.ts';
import {
  accountsOf,
  slotOf,
  valueKey,
  type Group,
  type Party,
  type Player,
  type Room,
  type Tables,
} from '../state/rows.ts';
import type { Change } from '../state/shared-log.ts';
import type { Session } from './session.ts';

/** This many of the longest feed items fit in one message, along with every shared value. */
const FEED_ITEMS_PER_UPDATE = 12;

interface News {
  readonly values: ValueView[];
  readonly feed: FeedItem[];
}

/** Tells this lobby's open sessions what each entry of the log has changed for them, in one update each. */
export class Notifier {
  /** The open sessions, by account. */
  readonly open = new Map<string, Session>();
  readonly #tables: Tables;
  readonly #isRecording: boolean;
  readonly #onLost: (session: Session) => void;

  /** `onLost` gets each session whose player has left, or is reached by another connection, according to the log. */
  constructor(tables: Tables, isRecording: boolean, onLost: (session: Session) => void) {
    this.#tables = tables;
    this.#isRecording = isRecording;
    this.#onLost = onLost;
  }

  membersOf(group: string | null): Session[] {
    const accounts = group === null ? [] : accountsOf(this.#tables.groups.committed.get(group));
    return accounts.flatMap((account) => this.open.get(account) ?? []);
  }

  /** Opens the session, and sends it the player's whole state, with the feed items that the client has missed. */
  welcome(session: Session): void {
    const player = this.#tables.players.committed.get(session.account);
    if (!isAttached(player, session.attachment)) {
      this.#onLost(session);
      return;
    }
    session.phase = 'open';
    this.open.set(session.account, session);
    const groups = [player.party, player.room].filter((id) => id !== null);
    const feed = [null, ...groups].flatMap((id) => this.#tables.feedOf(id));
    this.#tell(session, { values: [], feed }, { welcome: { since: player.since }, party: null, room: null });
  }

  forget(session: Session): void {
    if (this.open.get(session.account) === session) this.open.delete(session.account);
  }

  publish(changes: readonly Change[]): void {
    if (this.open.size === 0) return;
    const { players, groups, values, feed } = this.#tables;
    const all = new Map<Session, News>();
    const forEveryone: FeedItem[] = [];
    const newsFor = (session: Session): News => {
      const news = all.get(session) ?? { values: [], feed: [] };
      all.set(session, news);
      return news;
    };
    for (const { table, key, before } of changes) {
      const value = table === values ? values.committed.get(key) : undefined;
      const item = table === feed ? feed.committed.get(key) : undefined;
      if (table === players) this.#concernedBy(key, before as Player | undefined).forEach(newsFor);
      else if (table === groups) this.membersOf(key).forEach(newsFor);
      else if (value) for (const session of this.membersOf(value.group)) newsFor(session).values.push(value);
      else if (item?.group === null) forEveryone.push(item);
      else if (item) for (const session of this.membersOf(item.group)) newsFor(session).feed.push(item);
    }
    if (forEveryone.length > 0) {
      const items = forEveryone.sort(bySerial);
      // Most sessions have no other news and are due every item, so they share messages that are written once.
      const messages = feedUpdates(items).map(writeJson);
      for (const session of this.open.values()) {
        const since = Math.max(session.cursor, session.told.player?.since ?? Infinity);
        if (all.has(session) || items[0].serial <= since) {
          newsFor(session).feed.push(...items);
        } else {
          for (const bytes of messages) session.sendWritten(bytes);
          session.cursor = items[items.length - 1].serial;
        }
      }
    }
    for (const [session, news] of all) this.#tell(session, news, {});
  }

  /** Whom to tell of a change to a player. Its fellow members need to know only if it is reached another way. */
  #concernedBy(account: string, before: Player | undefined): Session[] {
    const player = this.#tables.players.committed.get(account);
    const own = this.open.get(account) ?? [];
    if (!player || !before || (isAttached(player, before) && player.entity === before.entity)) return [own].flat();
    return [own, this.membersOf(player.party), this.membersOf(player.room)].flat();
  }

  #tell(session: Session, news: News, opening: LobbyUpdate): void {
    const tables = this.#tables;
    const { account, told } = session;
    const player = tables.players.committed.get(account);
    if (!isAttached(player, session.attachment)) {
      this.#onLost(session);
      return;
    }
    const party = tables.groups.committed.get(player.party ?? '') as Party | undefined;
    const room = tables.groups.committed.get(player.room ?? '') as Room | undefined;
    const peerGroup = peerGroupOf(tables, account, party, room);
    const peerGroupJson = JSON.stringify(peerGroup);
    // The peer group goes first, so that the gateway can route what the update makes the client send to its peers.
    if (peerGroupJson !== told.peerGroup) session.push({ peerGroup });

    const { done, refusals, invitedBy } = player;
    // A player who has just entered a group is sent all of its values.
    const entered = [party, room].flatMap((one) =>
      one && one.id !== told.party?.id && one.id !== told.room?.id ? one : [],
    );
    const values = [
      ...news.values.filter(({ group }) => entered.every(({ id }) => id !== group)),
      ...this.#valuesOf(entered),
    ];
    // A member gets only the feed items from after it joined.
    const sinceOf = (id: string | null): number => {
      const group = [party, room].find((one) => one?.id === id);
      return Math.max(session.cursor, group?.seats[slotOf(group, account)]?.since ?? player.since);
    };
    const feed = news.feed.filter(({ serial, group }) => serial > sinceOf(group)).sort(bySerial);
    const [firstFeed, ...moreFeed] = feedUpdates(feed);
    const update: LobbyUpdate = {
      ...opening,
      ...(player !== told.player && { own: { account, done, refusals, invitedBy } }),
      ...(party !== told.party && { party: party ? groupView(party) : null }),
      ...(room !== told.room && { room: room ? roomView(room, this.#isRecording) : null }),
      ...(values.length > 0 && { values }),
      ...firstFeed,
    };
    if (Object.keys(update).length > 0) session.send(update);
    for (const more of moreFeed) session.send(more);
    session.cursor = feed.at(-1)?.serial ?? session.cursor;
    Object.assign(told, { player, party, room, peerGroup: peerGroupJson });
  }

  #valuesOf(groups: readonly Group[]): ValueView[] {
    const { committed } = this.#tables.values;
    return groups.flatMap(({ id, valueNames }) =>
      valueNames.flatMap((name) => committed.get(valueKey(id, name)) ?? []),
    );
  }
}

const bySerial = (a: FeedItem, b: FeedItem): number => a.serial - b.serial;

/** Cuts feed items into as many updates as they need. */
function feedUpdates(feed: readonly FeedItem[]): LobbyUpdate[] {
  const updates: LobbyUpdate[] = [];
  for (let at = 0; at < feed.length; at += FEED_ITEMS_PER_UPDATE)
    updates.push({ feed: feed.slice(at, at + FEED_ITEMS_PER_UPDATE) });
  return updates;
}

function groupView({ id, seats, host, offer, seed, openedMs }: Group): GroupView {
  const members = seats.flatMap((one, slot) => (one ? { account: one.account, slot, sitsOut: one.sitsOut } : []));
  return { id, members, host, isHostOffered: offer !== null, seed, openedMs };
}

function roomView(room: Room, isRecorded: boolean): RoomView {
  const { mode, settings, isStarted, round, match } = room;
  return { mode, settings, isStarted, round, match, isRecorded, ...groupView(room) };
}

/** What the player's gateway needs: where its match's peers are, and the party's entities, to show in the near tier. */
function peerGroupOf({ players }: Tables, account: string, party?: Party, room?: Room): PeerGroup {
  const others = accountsOf(party).flatMap((other) =>
    other === account ? [] : (players.committed.get(other)?.entity ?? []),
  );
  if (!room?.match) return { id: '', slot: 0, isHost: false, peers: [], promoted: others };
  const own = slotOf(room, account);
  const peers = room.seats.flatMap((member, slot) => {
    const player = member && slot !== own ? players.committed.get(member.account) : undefined;
    return player ? { slot, gateway: player.gateway, connection: player.connection } : [];
  });
  return { id: room.id, slot: own, isHost: own === room.host, peers, promoted: others };
}
