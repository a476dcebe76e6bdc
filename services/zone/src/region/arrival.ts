import type { RegionMessage } from '@fraynet/bus';
import type { Conditions } from '@fraynet/replay';
import type { EntityId } from '@fraynet/schema';
import type { TaskOutcome } from '@fraynet/world';
import type { Ending } from './ending.ts';
import type { Counterpart } from './ledger.ts';
import type { SavedPlayer } from './saved-player.ts';
import type { SessionStart } from './session.ts';

/** Where a player is for whom the region keeps mail. */
export interface Whereabouts {
  readonly account: string;
  /** Undefined if it is not in the world. */
  readonly region: number | undefined;
  /** Then its save, which the host holds the record for. */
  readonly saved: SavedPlayer;
}

/** What happens to a session that is in the region. */
export type SessionArrival = { readonly entity: EntityId } & (
  | { readonly type: 'attach'; readonly have: number }
  | { readonly type: 'message'; readonly bytes: Uint8Array }
  | { readonly type: 'leave'; readonly ending: Ending }
  | { readonly type: 'saved'; readonly ticket: number }
  | { readonly type: 'counterpart'; readonly counterpart: Counterpart }
);

/**
 * What enters the simulation at the start of a tick. All else enters between ticks, by a method of `Region`;
 * see `Recording`.
 */
export type Arrival =
  | SessionArrival
  /** One that `isLost` was in the world before a crash, and its client is still there. */
  | { readonly type: 'join'; readonly start: SessionStart; readonly saved: SavedPlayer; readonly isLost: boolean }
  /** The game's migrations up to this one are to act on the world, if they have not yet. */
  | { readonly type: 'migrate'; readonly last: number }
  | { readonly type: 'task'; readonly id: number; readonly outcome: TaskOutcome<unknown> }
  /** A gateway's measures of its players' links; see link-rows.ts. */
  | { readonly type: 'links'; readonly rows: Uint8Array }
  | { readonly type: 'region-message'; readonly message: RegionMessage }
  /** All that the region did up to this tick is in the store. */
  | { readonly type: 'stored'; readonly tick: number }
  | { readonly type: 'conditions'; readonly conditions: Conditions }
  | { readonly type: 'whereabouts'; readonly whereabouts: Whereabouts };
