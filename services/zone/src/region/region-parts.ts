import type { Counters } from '@fraynet/telemetry';
import type { Handlers } from '@fraynet/world';
import type { Effects } from './effects/deliveries.ts';
import type { EventDispatch } from './events/event-dispatch.ts';
import type { GameCalls } from './game/game-calls.ts';
import type { RegionOutput } from './ports.ts';
import type { RegionState } from './region-state.ts';

/** What the parts of a running region share. */
export interface RegionParts {
  readonly state: RegionState;
  readonly handlers: Handlers;
  readonly output: RegionOutput;
  readonly counters: Counters;
  readonly calls: GameCalls;
  readonly world: object;
  readonly post: EventDispatch;
  readonly effects: Effects;
}
