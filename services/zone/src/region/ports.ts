import type { EventRow, Handoff, RegionMessage } from '@fraynet/bus';
import type { Conditions, Stop } from '@fraynet/replay';
import type { InputMessage } from '@fraynet/replication';
import type { EntityId } from '@fraynet/schema';
import type { DisconnectReason, Policy } from '@fraynet/transport';
import type { TaskOutcome } from '@fraynet/world';
import type { GhostNews, GhostWitness } from './borders/ghosts.ts';
import type { Counterpart } from './effects/ledger.ts';
import type { CallPorts } from './game/game-calls.ts';
import type { Ending, Session, SessionStart } from './sessions/sessions.ts';
import type { SavedPlayer } from './stored/plain-entity.ts';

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

/** All that leaves a region's simulation. */
export interface RegionOutput extends CallPorts {
  /** The outcome of a `join` arrival, if the game has let the player in; otherwise only `left` is called. */
  joined(session: Session): void;
  /** The session is over, and its entity is about to be despawned. The messages may go once its last save is written. */
  left(session: Session, ending: Ending, lastMessages: readonly Uint8Array[]): void;
  /** Kept mail has run for a player who is not in the world, and has left it like this. */
  offlineSaved(account: string, saved: SavedPlayer): void;
  /** There was no room for a `join`. */
  refused(account: string, reason: DisconnectReason, detail: string): void;
  message(entity: EntityId, bytes: Uint8Array, unordered: boolean): void;
  /** An unreliable event, for the aoi to deliver: its payload's lanes, then `visibleTo` for each of its references. */
  event(row: EventRow, lanes: Int32Array, isForEveryone: boolean): void;
  /** Mail with a `tick` is durable, and must not leave before the present tick is stored. */
  regionMessage(region: number, message: RegionMessage): void;
}

/** What a game can do that no component shows at once. Replays hold these numbers, so they never change. */
export const Act = { timer: 0, cancel: 1, event: 2, effect: 3, task: 4, reply: 5 } as const;
export type Act = (typeof Act)[keyof typeof Act];

/** Sees what a game does in a tick. */
export interface Witness {
  /** `index` is that of the timer, event, effect, task or command. `detail` is a timer's tick, or its id. */
  act(act: Act, index: number, entity: EntityId, lanes: Int32Array | undefined, detail?: number): void;
}

/** What a replay needs in order to repeat a tick's stops. */
export interface Stops {
  readonly stops: Stop[];
  readonly setAside: string[];
  cutAt: number;
}

/** Is told of all that enters a region, in order. Whatever changes its state from outside must pass through here. */
export interface Recording extends GhostWitness {
  /** The message's inputs before `fromTick` were known already. */
  inputs(entity: EntityId, message: InputMessage, fromTick: number, waitedMs: number): void;
  /** After the list's ghosts. */
  ghosts(news: GhostNews): void;
  adopted(handoff: Handoff): void;
  handoff(region: number, entities: readonly EntityId[]): void;
  reconnect(entity: EntityId, generation: number): void;
  policy(policy: Policy): void;
  beforeTick(arrivals: readonly Arrival[]): void;
  afterTick(stops: Stops): void;
  /** Something has entered only in part, so the state no longer follows from what was told. */
  spoil(why: string): void;
}
