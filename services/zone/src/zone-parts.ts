import type { Body, Border, BusCodec, Downlink } from '@fraynet/bus';
import type { AwakeClock, RegionDirectory, Strikes, TickClock, Watchdog } from '@fraynet/cluster';
import type { ReplayPort } from '@fraynet/replay';
import type { GameLayout } from '@fraynet/schema';
import type { StorePort } from '@fraynet/store';
import type { Counters, Log, Tracer } from '@fraynet/telemetry';
import type { Policy } from '@fraynet/transport';
import type { Handlers } from '@fraynet/world';
import type { ZonePeers } from './cluster/placement.ts';
import type { Searches } from './cluster/searches.ts';
import type { HostHealth } from './host/zone-health.ts';
import type { Patches } from './patches/patches.ts';
import type { TaskStart } from './region/effects/tasks.ts';
import type { Jobs } from './storage/jobs.ts';
import type { StoreFaults } from './storage/zone-store.ts';

/** What all the regions of a zone share. */
export interface ZoneParts {
  readonly id: string;
  readonly layout: GameLayout;
  readonly handlers: Handlers;
  /** Whether the game has code to run on every tick of a region, even an empty one. */
  readonly hasSystems: boolean;
  /** The time of the present call into the zone. */
  readonly nowMs: number;
  readonly ticks: TickClock;
  /** No mail or task from before this tick is under way anywhere. */
  readonly settledTick: number;
  readonly health: HostHealth;
  /** The directory's and the peers' times are on this. */
  readonly busClock: AwakeClock;
  readonly directory: RegionDirectory;
  readonly peers: ZonePeers;
  readonly searches: Searches;
  readonly patches: Patches;
  readonly bus: BusCodec;
  readonly jobs: Jobs;
  readonly store: StorePort;
  readonly storeFaults: StoreFaults;
  readonly saveEverySeconds: number;
  readonly policy: Policy;
  readonly watchdog: Watchdog;
  readonly strikes: Strikes;
  readonly log: Log;
  readonly counters: Counters;
  readonly tracer: Tracer | undefined;
  /** Undefined unless it records. */
  readonly replays: ReplayPort | undefined;
  /** Has a region that sleeps run its ticks again. */
  wake(region: number): void;
  /** These two leave at the end of the update, in one message for each process. */
  sendDownlink(gateway: string, downlink: Downlink): void;
  sendBorder(zone: string, border: Border): void;
  /** Leaves after those, so that a reply is at its gateway in time to share a datagram with the tick's batch. */
  sendLast(subject: string, body: Body): void;
  /** Asks whoever has `account` to read the saved record of `about`. */
  nudge(account: string, about: string): void;
  runTask(region: number, id: number, start: TaskStart): void;
  unixMs(): number;
}
