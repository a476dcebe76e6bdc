import { MAX_LISTED, MAX_NAME_LENGTH } from '@fraynet/rooms';
import { isRecord, shown } from '@fraynet/schema';
import { LobbyError } from './lobby-error.ts';

/** A lobby answers a wrong search with nobody, which a game would take for the truth. Throws `LobbyError`. */
export function checkOnlineQuery(query: unknown): void {
  if (!isRecord(query)) refuse('a search', 'an object', query);
  const { accounts = [], lookingFor = true } = query;
  if (!Array.isArray(accounts) || accounts.length > MAX_LISTED || !accounts.every(isName))
    refuse('accounts', `an array of up to ${MAX_LISTED} accounts`, accounts);
  if (lookingFor !== true && !isName(lookingFor)) refuse('lookingFor', 'a mode or true', lookingFor);
}

function isName(value: unknown): boolean {
  return typeof value === 'string' && value.length <= MAX_NAME_LENGTH;
}

function refuse(what: string, wanted: string, value: unknown): never {
  throw new LobbyError('invalid', `${what} must be ${wanted}, not ${shown(value)}`);
}
