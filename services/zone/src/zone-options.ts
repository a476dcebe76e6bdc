import type { Watchdog } from '@fraynet/cluster';
import type { ReplayPort } from '@fraynet/replay';
import type { StorePort } from '@fraynet/store';
import type { Counters, Log, Tracer } from '@fraynet/telemetry';
import type { ServerDefinition, TaskOutcome } from '@fraynet/world';
import type { WorldOptions } from './cluster/tenures.ts';
import type { TaskStart } from './region/effects/tasks.ts';

export interface ZoneOptions extends WorldOptions {
  readonly id: string;
  readonly server: ServerDefinition;
  /** The command that starts a new world, which `dev` names wherever stored data does not fit. */
  readonly afresh?: string;
}

/** Each `done` may be called at any later time, and may bring the core's next update forward. */
export interface ZonePorts {
  publish(subject: string, bytes: Uint8Array): void;
  readonly store: StorePort;
  /** Calls the game's task. */
  runTask(start: TaskStart, done: (outcome: TaskOutcome<unknown>) => void): void;
  /** The wall clock, which only bans and the choice of ids depend on. */
  unixMs(): number;
  /** Whether the store is known to be full or lost, which turns the players' host indicator red. */
  readonly cannotStore?: () => boolean;
  readonly log: Log;
  readonly counters: Counters;
  /** Without one, no call of the game is ever stopped. */
  readonly watchdog?: Watchdog;
  readonly tracer?: Tracer;
  readonly replays?: ReplayPort;
}
