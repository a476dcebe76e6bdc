import type { EventRow, RegionMessage } from '@fraynet/bus';
import type { EntityId } from '@fraynet/schema';
import type { DisconnectReason } from '@fraynet/transport';
import type { Ending } from './ending.ts';
import type { CallPorts } from './game-calls.ts';
import type { SavedPlayer } from './saved-player.ts';
import type { Session } from './session.ts';

/** All that leaves a region's simulation. */
export interface RegionOutput extends CallPorts {
  /** The outcome of a `join` arrival, if the game has let the player in; otherwise only `left` is called. */
  joined(session: Session): void;
  /** The session is over, and its entity is about to be despawned. The messages may go once its last save is written. */
  left(session: Session, ending: Ending, lastMessages: readonly Uint8Array[]): void;
  /** Kept mail has run for a player who is not in the world, and has left it like this. */
  visited(account: string, saved: SavedPlayer): void;
  /** There was no room for a `join`. */
  refused(account: string, reason: DisconnectReason, detail: string): void;
  message(entity: EntityId, bytes: Uint8Array, unordered: boolean): void;
  /** An unreliable event, for the aoi to deliver: its payload's lanes, then `visibleTo` for each of its references. */
  event(row: EventRow, lanes: Int32Array, isForEveryone: boolean): void;
  /** Mail with a `tick` is durable, and must not leave before the present tick is stored. */
  regionMessage(region: number, message: RegionMessage): void;
}
