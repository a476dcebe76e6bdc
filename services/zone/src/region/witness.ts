import type { Handoff } from '@fraynet/bus';
import type { Stop } from '@fraynet/replay';
import type { InputMessage } from '@fraynet/replication';
import type { EntityId } from '@fraynet/schema';
import type { Policy } from '@fraynet/transport';
import type { Arrival } from './arrival.ts';
import type { GhostNews, GhostWitness } from './ghosts.ts';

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
