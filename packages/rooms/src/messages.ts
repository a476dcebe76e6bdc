// The terms of a client's talk with a lobby. shapes.ts has what the client sends, and updates.ts what the lobby sends.
import { isRecord, shown } from '@fraynet/schema';
import { MAX_LISTED, MAX_NAME_LENGTH } from './limits.ts';

/** A client's message that starts with this byte is a chunk of a match's recording. No JSON starts with it. */
export const RECORDING_MARK = 0;
/** The transport channel on which clients reach the lobby. */
export const LOBBY_CHANNEL = 0;

export type ChatScope = 'lobby' | 'party' | 'room';

export interface ChatLine {
  readonly scope: ChatScope;
  readonly account: string;
  readonly text: string;
}

/** Why a lobby refuses a request. */
export type Refusal =
  | 'banned'
  | 'busy'
  | 'full'
  | 'held'
  | 'invalid'
  | 'moderated'
  | 'not-allowed'
  | 'not-found'
  | 'rate-limited'
  | 'too-long'
  | 'wrong-state';

export interface OnlineQuery {
  /** Only these accounts, such as the player's friends. At most 100. */
  readonly accounts?: readonly string[];
  /** Only those who are looking for a game: of this mode, or with true of any. */
  readonly lookingFor?: string | true;
}

export interface Presence {
  readonly account: string;
  /** The mode that the player gave to `lookFor`, or that of its room while the room waits for its start. */
  readonly lookingFor: string | null;
  readonly isPlaying: boolean;
}

/** Says what is wrong with a search, if anything. A lobby answers a wrong one with nobody, so the client checks first. */
export function queryProblem(query: unknown): string | undefined {
  const isName = (value: unknown): boolean => typeof value === 'string' && value.length <= MAX_NAME_LENGTH;
  if (!isRecord(query)) return `a search must be an object, not ${shown(query)}`;
  const { accounts = [], lookingFor = true } = query;
  if (!Array.isArray(accounts) || accounts.length > MAX_LISTED || !accounts.every(isName))
    return `accounts must be an array of up to ${MAX_LISTED} accounts, not ${shown(accounts)}`;
  if (lookingFor !== true && !isName(lookingFor)) return `lookingFor must be a mode or true, not ${shown(lookingFor)}`;
  return undefined;
}
