import type { Counters } from '@fraynet/telemetry';
import type { Handlers } from '@fraynet/world';
import type { Effects } from './effects.ts';
import type { GameCalls } from './game-calls.ts';
import type { Post } from './post.ts';
import type { RegionOutput } from './region-output.ts';
import type { RegionState } from './region-state.ts';

/** What the parts of a running region share. */
export interface RegionParts {
  readonly state: RegionState;
  readonly handlers: Handlers;
  readonly output: RegionOutput;
  readonly counters: Counters;
  readonly calls: GameCalls;
  readonly world: object;
  readonly post: Post;
  readonly effects: Effects;
}
