import type { BusCodec } from '@fraynet/bus';
import type { AwakeClock } from '@fraynet/cluster';
import type { LobbyServerParts } from '@fraynet/rooms';
import type { Counters, Log } from '@fraynet/telemetry';
import type { Draft } from './edits/draft.ts';
import type { Hooks } from './sessions/hooks.ts';
import type { RoomRecorder } from './sessions/room-recorder.ts';
import type { Indexes, Tables } from './state/rows.ts';

/** What the parts of one lobby share. */
export interface LobbyParts {
  readonly id: string;
  readonly server: LobbyServerParts;
  readonly tables: Tables;
  readonly indexes: Indexes;
  readonly draft: Draft;
  readonly clock: AwakeClock;
  readonly hooks: Hooks;
  readonly bus: BusCodec;
  readonly counters: Counters;
  readonly log: Log;
  readonly recorder: RoomRecorder | undefined;
  /** Queues an edit for the log. `run` may be called more than once, and `done` is called once its changes are in. */
  readonly edit: (run: (draft: Draft) => void, done?: () => void) => void;
  readonly reportHook: (name: string, error: unknown) => void;
}
