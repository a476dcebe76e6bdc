import type { Mail } from '@fraynet/proto';
import type { EntityId } from '@fraynet/schema';
import type { TaskOutcome } from '@fraynet/world';
import type { Ending } from './ending.ts';
import type { Counterpart, Ledger } from './ledger.ts';
import type { SessionStart } from './session.ts';

/** A player as it was saved. */
export interface SavedPlayer {
  /** As `toJson` gives them, or null for one who has never been in the world. */
  readonly components: unknown;
  readonly ledger: Ledger;
}

/** A record that is newer than the checkpoint. */
export interface NewerSave extends SavedPlayer {
  /** The player's timers and tasks that had yet to run. */
  readonly pending: readonly number[];
}

/** What happens to a session that is in the region. */
export type SessionArrival = { readonly entity: EntityId } & (
  | { readonly type: 'attach'; readonly have: number }
  | { readonly type: 'message'; readonly bytes: Uint8Array }
  | { readonly type: 'leave'; readonly ending: Ending }
  | { readonly type: 'saved'; readonly ticket: number }
  /** Its record has been read after a crash, and may be newer than the checkpoint was. */
  | { readonly type: 'verified'; readonly newer: NewerSave | undefined }
  | { readonly type: 'counterpart'; readonly counterpart: Counterpart }
);

/**
 * What enters the simulation at the start of a tick. All else enters between ticks, by a method of `Region`;
 * see `Journal`.
 */
export type Arrival =
  | SessionArrival
  /** One that `isLost` was in the world before a crash, and its client is still there. */
  | { readonly type: 'join'; readonly start: SessionStart; readonly components: unknown; readonly isLost: boolean }
  | { readonly type: 'task'; readonly id: number; readonly outcome: TaskOutcome<unknown> }
  /** A gateway's measures of its players' links; see link-rows.ts. */
  | { readonly type: 'links'; readonly rows: Uint8Array }
  | { readonly type: 'mail'; readonly mail: Mail };
