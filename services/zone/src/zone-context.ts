import { BEACON_MS, BusCodec } from '@fraynet/bus';
import { AwakeClock, NO_WATCHDOG, RegionDirectory, Strikes, TickClock, type Watchdog } from '@fraynet/cluster';
import type { ReplayPort } from '@fraynet/replay';
import { layoutOf, type GameLayout } from '@fraynet/schema';
import type { StorePort } from '@fraynet/store';
import type { Counters, Log, Tracer } from '@fraynet/telemetry';
import { DEFAULT_POLICY, type Policy } from '@fraynet/transport';
import { handlersOf, type Handlers, type ServerDefinition, type TaskOutcome } from '@fraynet/world';
import { ZonePeers } from './cluster/placement.ts';
import { Searches } from './cluster/searches.ts';
import { Outbound } from './host/outbound.ts';
import { Watchers } from './host/watchers.ts';
import { HostHealth } from './host/zone-health.ts';
import { Patches } from './patches/patches.ts';
import type { TaskStart } from './region/effects/tasks.ts';
import { Jobs } from './storage/jobs.ts';
import { StoreFaults } from './storage/zone-store.ts';

const CLOCK_LIMITS = { maxStepMs: BEACON_MS, stallMs: 800, echoMs: 700 };

export interface ZoneOptions {
  readonly id: string;
  readonly server: ServerDefinition;
  /** The command that starts a new world, which `dev` names wherever stored data does not fit. */
  readonly afresh?: string;
  /** For the game's random numbers. */
  readonly seed: number;
  /** Where the counters of a new world start. Tests set these near the points where a narrower one would wrap. */
  readonly firstTick?: number;
  readonly firstSerial?: number;
}

/** Each `done` may be called at any later time, and may bring the core's next update forward. */
export interface ZonePorts {
  publish(subject: string, bytes: Uint8Array): void;
  readonly store: StorePort;
  runTask(start: TaskStart, done: (outcome: TaskOutcome<unknown>) => void): void;
  /** The wall clock, which only bans and the choice of ids depend on. */
  readonly unixMs: () => number;
  /** Whether the store is known to be full or lost, which turns the players' host indicator red. */
  readonly cannotStore?: () => boolean;
  readonly log: Log;
  readonly counters: Counters;
  /** Without one, no call of the game is ever stopped. */
  readonly watchdog?: Watchdog;
  readonly tracer?: Tracer;
  readonly replays?: ReplayPort;
}

/**
 * What all the regions of a zone share: the game, the clocks, what is known of the cluster, and the ways to the store and
 * the bus. `ZoneCore` adds the regions themselves. A part that works for a region takes a `Pick` of the members it uses.
 */
export abstract class ZoneContext {
  readonly id: string;
  readonly layout: GameLayout;
  readonly handlers: Handlers;
  /** Whether the game has code to run on every tick of a region, even an empty one. */
  readonly hasSystems: boolean;
  /** The defaults, then the game's, then the live settings. */
  policy: Policy = DEFAULT_POLICY;
  abstract saveEverySeconds: number;
  readonly watchdog: Watchdog;
  readonly strikes = new Strikes();
  readonly patches: Patches;

  /** The time of the present call into the zone. */
  nowMs = -Infinity;
  readonly unixMs: () => number;
  readonly ticks: TickClock;
  /** It stands still while the zone cannot hear the bus. The times in `directory`, `peers` and `watchers` are on this clock. */
  readonly busClock = new AwakeClock(CLOCK_LIMITS);
  /** No region message or task from before this tick is under way anywhere. */
  settledTick = 0;

  readonly directory = new RegionDirectory();
  readonly peers: ZonePeers;
  readonly watchers = new Watchers();
  readonly searches: Searches;
  readonly bus: BusCodec;
  readonly outbound: Outbound;
  readonly jobs = new Jobs();
  readonly store: StorePort;
  readonly storeFaults: StoreFaults;
  abstract readonly tasks: { run(region: number, id: number, start: TaskStart): void };

  readonly log: Log;
  readonly counters: Counters;
  readonly health = new HostHealth();
  readonly tracer: Tracer | undefined;
  /** Undefined unless the zone records replays. */
  readonly replays: ReplayPort | undefined;

  constructor({ id, server, afresh }: ZoneOptions, ports: ZonePorts) {
    const layout = (this.layout = layoutOf(server.game));
    this.id = id;
    this.handlers = handlersOf(server);
    this.hasSystems = (this.handlers.systems ?? []).length > 0 || layout.simulate !== undefined;
    ({ store: this.store, log: this.log, counters: this.counters, tracer: this.tracer, replays: this.replays } = ports);
    this.unixMs = ports.unixMs;
    this.watchdog = ports.watchdog ?? NO_WATCHDOG;
    this.bus = new BusCodec(id, {
      publish: (subject, bytes) => ports.publish(subject, bytes),
      drop: (reason) => ports.counters.drop(reason),
    });
    this.outbound = new Outbound(this.bus);
    this.ticks = new TickClock(layout.tickMs);
    this.peers = new ZonePeers(layout.clusterHash, this.busClock);
    const onLaterEpoch = (region: number, epoch: number): unknown =>
      this.directory.admits(region, epoch, this.busClock.ms);
    const regionCount = (): number => this.patches.regionCount;
    this.searches = new Searches({ bus: this.bus, store: this.store, jobs: this.jobs, regionCount, onLaterEpoch });
    this.storeFaults = new StoreFaults(this, afresh === undefined ? {} : { toStartAfresh: afresh });
    this.patches = new Patches(this);
  }

  /** Asks whichever region has `account` to read the saved record of `about`. */
  abstract nudge(account: string, about: string): void;
}
