import { MAX_LISTED, type LobbyLayout, type OnlineQuery, type Presence } from '@fraynet/rooms';
import type { Player, Tables } from '../state/rows.ts';

/** A search gives up after this many, so that none holds up the lobby. */
const MAX_SEARCHED = 20_000;
/** The answer to a search of everyone is reused for this long for each player who is online, up to `MAX_SEARCHED`. */
const KEEP_MS_PER_PLAYER = 0.025;

/** Answers `online()`. Searches of everyone share their answers, so many of them cost no more than one. */
export class PresenceFinder {
  readonly #tables: Tables;
  readonly #layout: LobbyLayout;
  readonly #kept = new Map<OnlineQuery['lookingFor'], { readonly untilMs: number; readonly found: Presence[] }>();

  constructor(tables: Tables, layout: LobbyLayout) {
    this.#tables = tables;
    this.#layout = layout;
  }

  find(query: OnlineQuery, nowMs: number): readonly Presence[] {
    const { accounts, lookingFor } = query;
    if (accounts || lookingFor === undefined) return findOnline(this.#tables, query);
    if (lookingFor !== true && !this.#layout.modes.has(lookingFor)) return [];
    const kept = this.#kept.get(lookingFor);
    if (kept && nowMs < kept.untilMs) return kept.found;
    const found = findOnline(this.#tables, query);
    const untilMs = nowMs + KEEP_MS_PER_PLAYER * Math.min(this.#tables.players.committed.size, MAX_SEARCHED);
    this.#kept.set(lookingFor, { untilMs, found });
    return found;
  }
}

/** The first hundred players who fit the query, in the order in which they came. */
function findOnline({ players, groups }: Tables, { accounts, lookingFor }: OnlineQuery): Presence[] {
  function presenceOf(account: string, player: Player): Presence {
    const room = player.room === null ? undefined : groups.committed.get(player.room);
    if (room?.kind !== 'room') return { account, lookingFor: player.lookingFor, isPlaying: false };
    return { account, lookingFor: room.isStarted ? null : room.mode, isPlaying: room.isStarted };
  }

  function fits({ lookingFor: mode }: Presence): boolean {
    if (lookingFor === undefined) return true;
    return lookingFor === true ? mode !== null : mode === lookingFor;
  }

  const found: Presence[] = [];
  let searched = 0;
  for (const account of accounts ?? players.committed.keys()) {
    const player = players.committed.get(account);
    const presence = player && presenceOf(account, player);
    if (presence && fits(presence)) found.push(presence);
    if (found.length === MAX_LISTED || ++searched === MAX_SEARCHED) break;
  }
  return found;
}
