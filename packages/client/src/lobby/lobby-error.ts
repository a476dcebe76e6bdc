import type { Refusal } from '@fraynet/rooms';

/** The lobby's own refusals, and those of a request that had no answer. Only `outcome-unknown` may have run. */
export type LobbyFailure =
  Refusal | 'mismatch' | 'not-connected' | 'outcome-unknown' | 'too-many-pending' | 'unavailable';

export class LobbyError extends Error {
  override readonly name = 'LobbyError';
  readonly reason: LobbyFailure;

  constructor(reason: LobbyFailure, detail: string) {
    super(`${reason}: ${detail}`);
    this.reason = reason;
  }
}
