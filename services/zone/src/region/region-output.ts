import type { Counters, Log } from '@fraynet/platform/ports';
import type { EventRow, Mail } from '@fraynet/proto';
import type { EntityId } from '@fraynet/schema';
import type { DisconnectReason } from '@fraynet/transport';
import type { Ending } from './ending.ts';
import type { Session } from './session.ts';

/** All that leaves a region's simulation. */
export interface RegionOutput {
  /** The outcome of a `join` arrival, if the game has let the player in; otherwise only `left` is called. */
  joined(session: Session): void;
  /** The session is over, and its entity is about to be despawned. */
  left(session: Session, ending: Ending): void;
  /** There was no room for a `join`. */
  refused(account: string, reason: DisconnectReason, detail: string): void;
  message(entity: EntityId, bytes: Uint8Array, unordered: boolean): void;
  /** An unreliable event, for the aoi to deliver: its payload's lanes, then `visibleTo` for each of its references. */
  event(row: EventRow, lanes: Int32Array, isForEveryone: boolean): void;
  mail(region: number, mail: Mail): void;
  /** The outcome is to come back as an arrival. */
  runTask(id: number, name: string, data: unknown): void;
  readonly log: Log;
  readonly counters: Counters;
}
