import type { Profile } from '@fraynet/rooms';
import type { Player } from '../state/rows.ts';
import { banOf } from './bans.ts';
import type { Draft } from './draft.ts';
import { leaveParty, leaveRoom } from './parties.ts';

/** How a player is reached. */
export type Attachment = Pick<
  Player,
  'session' | 'generation' | 'gateway' | 'connection' | 'lobby' | 'entity' | 'rttMs'
>;

export function isAttached(player: Player | undefined, { lobby, gateway, connection }: Attachment): player is Player {
  return player?.lobby === lobby && player.gateway === gateway && player.connection === connection;
}

/** A session that comes back keeps its party and room. A new login of the account starts with neither. */
export function arrive(draft: Draft, account: string, attachment: Attachment, profile: Profile): void {
  const known = draft.tables.players.get(account);
  if (known?.session === attachment.session) {
    if (attachment.generation >= known.generation) draft.changePlayer(account, attachment);
    return;
  }
  depart(draft, account);
  const nothing = { party: null, room: null, lookingFor: null, choice: null, invitedBy: [], refusals: [], done: 0 };
  draft.tables.players.set(account, { ...attachment, since: draft.nextSerial(), profile, ...nothing });
}

export function depart(draft: Draft, account: string): void {
  const player = draft.tables.players.get(account);
  if (!player) return;
  leaveRoom(draft, account);
  const party = draft.party(player.party);
  if (party) leaveParty(draft, party, account);
  draft.tables.players.delete(account);
}

/** Keeps an account out of rooms until then. It leaves one that has yet to start. */
export function ban(draft: Draft, account: string, untilUnixMs: number): void {
  if (untilUnixMs <= draft.clocks.unixMs()) {
    draft.tables.bans.delete(account);
    return;
  }
  draft.tables.bans.set(account, untilUnixMs);
  enforceBan(draft, account);
}

/** A match is played to its end, and then a player who was banned during it leaves the room. */
export function enforceBan(draft: Draft, account: string): void {
  const room = draft.room(draft.tables.players.get(account)?.room ?? null);
  if (room?.isStarted === false && banOf(draft, account) > 0) leaveRoom(draft, account);
}
