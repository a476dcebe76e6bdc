import { MAX_LISTED, type OnlineQuery, type Presence } from '@fraynet/rooms';
import type { Player, Tables } from '../state/rows.ts';

/** A search gives up after this many, so that none holds up the lobby. */
const MAX_SEARCHED = 20_000;

/** The first hundred players who fit the query, in the order in which they came. */
export function findOnline({ players, groups }: Tables, { accounts, lookingFor }: OnlineQuery): Presence[] {
  function presenceOf(account: string, player: Player): Presence {
    const room = player.room === null ? undefined : groups.committed.get(player.room);
    if (room?.kind !== 'room') return { account, lookingFor: player.lookingFor, isPlaying: false };
    return { account, lookingFor: room.isStarted ? null : room.mode, isPlaying: room.isStarted };
  }

  const found: Presence[] = [];
  let searched = 0;
  for (const account of accounts ?? players.committed.keys()) {
    const player = players.committed.get(account);
    const presence = player && presenceOf(account, player);
    const fits =
      lookingFor === true
        ? presence?.lookingFor !== null
        : presence?.lookingFor === (lookingFor ?? presence?.lookingFor);
    if (presence && fits) found.push(presence);
    if (found.length === MAX_LISTED || ++searched === MAX_SEARCHED) break;
  }
  return found;
}
