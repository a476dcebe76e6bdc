// A player's time in the lobby: it arrives, makes requests, may be banned from rooms, and departs.
import { MAX_PENDING_REQUESTS, type Action, type Profile } from '@fraynet/rooms';
import { MalformedError } from '@fraynet/schema';
import type { Player } from '../state/rows.ts';
import { Refused, type Draft } from './draft.ts';
import { acceptHost } from './groups.ts';
import { accept, decline, invite, leave, leaveParty, leaveRoom, remove, sitOut } from './parties.ts';
import { configure, end, queue, rejoin, report, start } from './rooms.ts';
import { hold, say, set } from './values.ts';

const MAX_DETAIL_LENGTH = 200;

type Edit<A> = (draft: Draft, account: string, action: A) => void;

/** The edit for each action that a client can ask for. */
const EDITS: { [Do in Action['do']]: Edit<Action & { do: Do }> } = {
  look,
  invite,
  accept,
  decline,
  remove,
  sitOut,
  leave,
  acceptHost,
  queue,
  configure,
  start,
  end,
  report,
  rejoin,
  say,
  set,
  hold,
  release: hold,
};

export interface Request {
  readonly sequence: number;
  readonly oldest: number;
  /** This is a refusal if the request was turned down before it reached the log, as by the chat's limits. */
  readonly action: Action | Refused;
}

/** The connection by which a player is reached, and the lobby that serves it. */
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

/** Runs a request unless it has run. Its outcome goes in the same entry as its changes, so it runs exactly once. */
export function runRequest(draft: Draft, account: string, { sequence, oldest, action }: Request): void {
  const player = draft.player(account);
  if (sequence <= player.done) return;
  const refusals = player.refusals.filter(([refused]) => refused >= oldest).slice(1 - MAX_PENDING_REQUESTS);
  try {
    if (action instanceof Refused) throw action;
    (EDITS[action.do] as Edit<Action>)(draft, account, action);
  } catch (error) {
    if (!(error instanceof Refused || error instanceof MalformedError)) throw error;
    const reason = error instanceof Refused ? error.reason : 'invalid';
    refusals.push([sequence, reason, error.message.slice(0, MAX_DETAIL_LENGTH)]);
  }
  draft.changePlayer(account, { done: sequence, refusals });
}

function look(draft: Draft, account: string, { mode }: { mode: string | null }): void {
  if (mode !== null) draft.mode(mode);
  draft.changePlayer(account, { lookingFor: mode });
}

/** Keeps an account out of rooms until that time. If its room has yet to start, it leaves at once. */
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
  if (room?.isStarted === false && draft.banSeconds(account) > 0) leaveRoom(draft, account);
}
