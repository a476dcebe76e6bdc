// The edge of a region's simulation: what arrives at the start of a tick, what leaves, and who is told of it all.
import type { EventRow, RegionMessage } from '@fraynet/bus';
import type { Conditions, Step } from '@fraynet/replay';
import type { InputMessage } from '@fraynet/replication';
import type { EntityId } from '@fraynet/schema';
import type { DisconnectReason } from '@fraynet/transport';
import type { TaskOutcome } from '@fraynet/world';
import type { GhostNews, GhostObserver } from './borders/ghosts.ts';
import type { Counterpart } from './effects/ledger.ts';
import type { CallPorts, Stops } from './game/game-calls.ts';
import type { Ending, Session, SessionStart } from './sessions/sessions.ts';
import type { SavedPlayer } from './stored/plain-entity.ts';

/** Where the host has found a player for whom the region keeps messages. */
export interface Whereabouts {
  readonly account: string;
  /** Undefined if the player is offline. The host has then claimed its record, and `saved` is what that holds. */
  readonly region: number | undefined;
  readonly saved: SavedPlayer;
}

/** What enters the simulation at the start of a tick. One that names an `entity` is for that player's session. */
export type Arrival =
  /** A player `isLost` if it was in the world before a crash, and its client is still connected. */
  | { readonly type: 'join'; readonly start: SessionStart; readonly saved: SavedPlayer; readonly isLost: boolean }
  /** A connection has reached the session. Its client has the reliable messages below `have`. */
  | { readonly type: 'attach'; readonly entity: EntityId; readonly have: number }
  | { readonly type: 'message'; readonly entity: EntityId; readonly bytes: Uint8Array }
  | { readonly type: 'leave'; readonly entity: EntityId; readonly ending: Ending }
  | { readonly type: 'saved'; readonly entity: EntityId; readonly ticket: number }
  | { readonly type: 'counterpart'; readonly entity: EntityId; readonly counterpart: Counterpart }
  /** The game's world migrations up to this number are to run, unless they have already. */
  | { readonly type: 'migrate'; readonly last: number }
  | { readonly type: 'task'; readonly id: number; readonly outcome: TaskOutcome<unknown> }
  /** The round trips and jitter that a gateway has measured for its players. */
  | { readonly type: 'links'; readonly rows: Uint8Array }
  | { readonly type: 'region-message'; readonly message: RegionMessage }
  /** All that the region did up to this tick is in the store. */
  | { readonly type: 'stored'; readonly tick: number }
  | { readonly type: 'conditions'; readonly conditions: Conditions }
  | { readonly type: 'whereabouts'; readonly whereabouts: Whereabouts };

/** All that leaves a region's simulation. */
export interface RegionOutput extends CallPorts {
  /** The game has let a player in. For one that it turns away, only `left` is called. */
  joined(session: Session): void;
  /** The session is over, and its entity is about to be despawned. Send the messages after its last save. */
  left(session: Session, ending: Ending, lastMessages: readonly Uint8Array[]): void;
  /** Kept messages have run for an offline player, whose record should now hold `saved`. */
  offlineSaved(account: string, saved: SavedPlayer): void;
  /** There was no room for a `join`. */
  refused(account: string, reason: DisconnectReason, detail: string): void;
  /** A reliable message for a player's client. */
  message(entity: EntityId, bytes: Uint8Array, unordered: boolean): void;
  /** An unreliable event, for the aoi to deliver: its payload's lanes, then `visibleTo` for each of its references. */
  event(row: EventRow, lanes: Int32Array, isForEveryone: boolean): void;
  /** A message with a `tick` is durable, and must not leave before the present tick is stored. */
  regionMessage(region: number, message: RegionMessage): void;
}

/** Is told of all that enters a region, in order, so that a replay can repeat it. */
export interface Recording extends GhostObserver {
  /** The region already had the message's inputs before `fromTick`. */
  inputs(entity: EntityId, message: InputMessage, fromTick: number, waitedMs: number): void;
  /** Ends a list of ghosts. */
  ghosts(news: GhostNews): void;
  /** Any other change between two ticks. */
  step(step: Step): void;
  beforeTick(arrivals: readonly Arrival[]): void;
  afterTick(stops: Stops): void;
  /** Something has entered only in part, so the state does not follow from what was recorded. */
  spoil(why: string): void;
}
