import {
  BEACON_MS,
  BusCodec,
  Phase,
  PRESENCE_SUBJECT,
  processSubject,
  TIMELINE_LOST_MS,
  ZONES_SUBJECT,
  type Body,
  type Border,
  type Downlink,
  type Envelope,
  type GatewayBeacon,
  type Search,
  type ZoneBeacon,
} from '@fraynet/bus';
import { AwakeClock, NO_WATCHDOG, RegionDirectory, Strikes, TickClock, type Watchdog } from '@fraynet/cluster';
import type { ReplayPort } from '@fraynet/replay';
import { layoutOf, type GameLayout } from '@fraynet/schema';
import type { StorePort } from '@fraynet/store';
import type { Counters, Log, Tracer } from '@fraynet/telemetry';
import { DEFAULT_POLICY, layerPolicy, listOfPolicy, type Policy } from '@fraynet/transport';
import { handlersOf, type Handlers, type ServerDefinition, type TaskOutcome } from '@fraynet/world';
import { Balancer } from './cluster/balancer.ts';
import { settledTickOf, ZonePeers } from './cluster/placement.ts';
import { RegionLeases, type WorldOptions } from './cluster/region-leases.ts';
import { answerTo, Searches } from './cluster/searches.ts';
import { TaskRelay } from './cluster/task-relay.ts';
import { WatchedRegions } from './cluster/watched-regions.ts';
import { InputTraces } from './host/input-traces.ts';
import { Outbound } from './host/outbound.ts';
import type { RegionHost } from './host/region-host.ts';
import { HostHealth, MissLog } from './host/zone-health.ts';
import { Patches } from './patches/patches.ts';
import type { TaskStart } from './region/effects/tasks.ts';
import { GameCalls } from './region/game/game-calls.ts';
import type { RegionState } from './region/region-state.ts';
import { Jobs } from './storage/jobs.ts';
import { StoreFaults } from './storage/zone-store.ts';
import { findPlayer } from './zone-admin.ts';
import type { ZoneParts } from './zone-parts.ts';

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

/** A zone that has not run for `stallMs` may have lost its regions, so it does not act until it has caught up. */
const CLOCK_LIMITS = { maxStepMs: BEACON_MS, stallMs: 800, echoMs: 700 };
const DEFAULT_SAVE_SECONDS = 60;
const RED = 2;
const PLACEMENT_MS = BEACON_MS / 2;
const SETTLED_EVERY_MS = 1000;
/** A beacon names every region, so with many of them news waits this long for each, and comes in batches. */
const NEWS_MS_A_REGION = 0.2;
/** Prometheus sees no increase in a counter that first appears at 1. */
const RARE_COUNTERS = [
  'takeovers',
  'handoffs',
  'ticks_skipped',
  'handler_errors',
  'handlers_stopped',
  'store_errors',
  'stored_misfits',
];

/** A zone process without its I/O. It runs the regions that it owns, and watches the others for a vacancy. */
export class ZoneCore implements ZoneParts {
  readonly subjects: readonly string[];
  readonly id: string;
  readonly layout: GameLayout;
  readonly handlers: Handlers;
  readonly hasSystems: boolean;
  nowMs = -Infinity;
  saveEverySeconds = DEFAULT_SAVE_SECONDS;
  /** The defaults, then the game's, then the live settings. */
  policy: Policy = DEFAULT_POLICY;
  /** What its players are shown: 0 is fine, 1 yellow and 2 red. */
  hostHealth = 0;
  settledTick = 0;
  readonly watchdog: Watchdog;
  readonly strikes = new Strikes();
  readonly health = new HostHealth();
  readonly ticks: TickClock;
  readonly busClock = new AwakeClock(CLOCK_LIMITS);
  readonly directory = new RegionDirectory();
  readonly peers: ZonePeers;
  readonly searches: Searches;
  readonly patches: Patches;
  readonly bus: BusCodec;
  readonly jobs = new Jobs();
  readonly store: StorePort;
  readonly storeFaults: StoreFaults;
  readonly log: Log;
  readonly counters: Counters;
  readonly tracer: Tracer | undefined;
  readonly replays: ReplayPort | undefined;
  readonly hosts: ReadonlyMap<number, RegionHost>;
  readonly #ports: ZonePorts;
  readonly #tenures: RegionLeases;
  readonly #balancer: Balancer;
  readonly #outbound: Outbound;
  readonly #tasks: TaskRelay;
  readonly #traces: InputTraces | undefined;
  readonly #missLog: MissLog;
  readonly #watched: WatchedRegions;
  /** The hosts that do not sleep, as of `#listedTick`. */
  #awake: RegionHost[] = [];
  #listedTick = -1;
  /** No host that sleeps has a timer before this. */
  #firstWakeTick = Infinity;
  /** The last tick that the systems of those that sleep have had. */
  #idleTick = -1;
  #beaconMs = -Infinity;
  #placementMs = -Infinity;
  #settledMs = -Infinity;
  #lastSeenSettledTick = 0;

  constructor(options: ZoneOptions, ports: ZonePorts) {
    const layout = (this.layout = layoutOf(options.server.game));
    this.id = options.id;
    this.handlers = handlersOf(options.server);
    this.hasSystems = (this.handlers.systems ?? []).length > 0 || layout.simulate !== undefined;
    this.subjects = [PRESENCE_SUBJECT, ZONES_SUBJECT, processSubject(options.id)];
    ({ store: this.store, log: this.log, counters: this.counters, tracer: this.tracer, replays: this.replays } = ports);
    this.#ports = ports;
    this.watchdog = ports.watchdog ?? NO_WATCHDOG;
    this.bus = new BusCodec(options.id, {
      publish: (subject, bytes) => ports.publish(subject, bytes),
      drop: (reason) => ports.counters.drop(reason),
    });
    this.ticks = new TickClock(layout.tickMs);
    this.peers = new ZonePeers(layout.clusterHash, this.busClock);
    const onLaterEpoch = (region: number, epoch: number): unknown =>
      this.directory.admits(region, epoch, this.busClock.ms);
    const regionCount = (): number => this.patches.list.regionCount;
    this.searches = new Searches({ bus: this.bus, store: this.store, jobs: this.jobs, regionCount, onLaterEpoch });
    this.#watched = new WatchedRegions(this.busClock, layout.regions.count);
    const hint = options.afresh === undefined ? {} : { toStartAfresh: options.afresh };
    this.storeFaults = new StoreFaults(ports.log, ports.counters, hint);
    this.patches = new Patches(this, hint);
    this.#traces = ports.tracer && new InputTraces(ports.tracer);
    this.#missLog = new MissLog(ports.log, layout.tickMs);
    this.#outbound = new Outbound(this.bus, (region) => this.#traces?.takeFor(this.hosts.get(region)));
    this.#tenures = new RegionLeases(this, options);
    this.hosts = this.#tenures.hosts;
    this.#balancer = new Balancer(this, this.#tenures);
    this.#tasks = new TaskRelay(this, this.hosts);
    for (const name of RARE_COUNTERS) ports.counters.add(name, 0);
    this.configure({});
  }

  /** Whether it runs a region, or could take one from the zones that it hears. */
  get ready(): boolean {
    if (!this.busClock.isUp || this.#balancer.isDraining || this.#balancer.isMismatched) return false;
    return this.directory.hasRunning(-Infinity);
  }

  /** Of the regions that it runs. */
  get states(): RegionState[] {
    return [...this.hosts.values()].flatMap((host) => (host.isRunning ? host.state : []));
  }

  get isDrained(): boolean {
    return this.#balancer.isDraining && this.#tenures.isEmpty && this.#tasks.isEmpty;
  }

  /** May come forward when a message arrives. */
  get nextUpdateMs(): number {
    if (this.busClock.isInDoubt) return this.#beaconMs;
    let dueMs = this.jobs.hasWork ? -Infinity : Math.min(this.#beaconMs, this.#placementMs);
    if (this.#tenures.hasNews) dueMs = Math.min(dueMs, this.#newsMs);
    const sleepersTick = Math.min(this.#firstWakeTick, this.hasSystems ? this.#idleTick + 1 : Infinity);
    if (this.#awake.length < this.hosts.size) dueMs = Math.min(dueMs, this.ticks.dueMs(sleepersTick));
    for (const host of this.#awake) dueMs = Math.min(dueMs, host.nextUpdateMs);
    return dueMs;
  }

  configure(settings: Readonly<Partial<Record<string, number>>>): void {
    const { saveEverySeconds, rebalance } = settings;
    this.policy = layerPolicy(this.handlers.policy ?? {}, settings);
    this.saveEverySeconds = saveEverySeconds ?? this.handlers.saves?.everySeconds ?? DEFAULT_SAVE_SECONDS;
    this.#balancer.isBalancing = rebalance !== 0;
  }

  /** Starts to move its regions to other zones; with none, it saves them as they are. */
  drain(nowMs: number): void {
    this.#setTime(nowMs);
    this.#balancer.drain();
    this.#beaconMs = this.#placementMs = -Infinity;
  }

  receiveBus(bytes: Uint8Array, nowMs: number): void {
    this.#setTime(nowMs);
    this.bus.receive(bytes, (envelope) => this.#handle(envelope));
  }

  update(nowMs: number): void {
    this.#setTime(nowMs);
    if (!this.busClock.isInDoubt) this.#work();
    if (nowMs >= this.#beaconMs || (this.#tenures.hasNews && nowMs >= this.#newsMs)) this.#sendBeacon();
  }

  wake(region: number): void {
    const host = this.hosts.get(region);
    if (!host || host.sleepsUntilTick === 0) return;
    host.wake();
    this.#awake.push(host);
  }

  sendDownlink(gateway: string, downlink: Downlink): void {
    this.#outbound.addDownlink(gateway, downlink);
  }

  sendBorder(zone: string, border: Border): void {
    this.#outbound.addBorder(zone, border);
  }

  sendLast(subject: string, body: Body): void {
    this.#outbound.addLast(subject, body);
  }

  nudge(account: string, about: string): void {
    if (!this.#takeNudge(account, about)) this.bus.publish(ZONES_SUBJECT, { nudge: { account, about } });
  }

  runTask(region: number, id: number, start: TaskStart): void {
    this.#ports.runTask(start, (outcome) => this.#tasks.add(region, id, outcome));
  }

  unixMs(): number {
    return this.#ports.unixMs();
  }

  get #newsMs(): number {
    return this.#beaconMs - BEACON_MS + NEWS_MS_A_REGION * this.hosts.size;
  }

  #setTime(nowMs: number): void {
    this.nowMs = nowMs;
    const stalledMs = Math.round(this.busClock.advance(nowMs));
    if (stalledMs === 0) return;
    this.counters.add('stalls');
    this.log.warn({ stalledMs }, 'this zone has not run for a while, and may have lost its regions');
  }

  #work(): void {
    const { nowMs } = this;
    this.#tenures.update(this.#awake);
    this.jobs.run();
    this.#tasks.update();
    this.#listAwake();
    this.#tick();
    this.#tickSleepers();
    for (const border of this.#outbound.flush(this.id)) this.#running(border.to)?.traffic.receiveBorder(border);
    this.#tenures.update(this.#awake);
    if (this.#tenures.hasChanged) this.#listAwake();
    this.searches.update(nowMs);
    if (nowMs < this.#placementMs) return;
    this.#placementMs = nowMs + PLACEMENT_MS;
    this.#tenures.update(this.hosts.values());
    this.#balancer.update();
    if (this.#tenures.hasChanged) this.#listAwake();
    if (nowMs >= this.#settledMs) {
      this.#settledMs = nowMs + SETTLED_EVERY_MS;
      // Mail that passes from one region to another between their beacons is in neither, so one look is not enough.
      const seenTick = settledTickOf(this);
      this.settledTick = Math.max(this.settledTick, Math.min(seenTick, this.#lastSeenSettledTick));
      this.#lastSeenSettledTick = seenTick;
    }
    if (this.#missLog.isDue(nowMs)) this.#missLog.review(this.states, nowMs);
  }

  /** All the hosts are looked at only when a sleeper's time has come, or when some have come or gone. */
  #listAwake(): void {
    const tick = (this.#listedTick = this.ticks.tickAt(this.nowMs));
    if (tick < this.#firstWakeTick && !this.#tenures.hasChanged) return;
    this.#tenures.hasChanged = false;
    this.#firstWakeTick = Infinity;
    this.#awake = [];
    for (const host of this.hosts.values()) {
      if (host.sleepsUntilTick > tick) {
        this.#firstWakeTick = Math.min(this.#firstWakeTick, host.sleepsUntilTick);
      } else {
        host.wake();
        this.#awake.push(host);
      }
    }
  }

  /** Runs a tick of each region that is due for one. */
  #tick(): void {
    const due = this.#awake.filter((host) => host.beginTick());
    if (due.length === 0) return;
    // The others must hear soon that a world has begun, or they would go on allowing for its `onStart`.
    this.#tenures.hasNews ||= this.hosts.get(0)?.state.hasStarted === false;
    const traceEnds = this.#traces ? due.flatMap((host) => this.#traces?.beginTick(host, this.nowMs) ?? []) : [];
    GameCalls.finish(
      due.map(({ traffic }) => traffic.region.calls),
      this.watchdog,
    );
    this.#endTicks(due);
    for (const end of traceEnds) end();
  }

  #endTicks(hosts: readonly RegionHost[]): void {
    for (const host of hosts) {
      host.endTick(this.#watched.has(host.region));
      this.#tenures.hasNews ||= !host.isRunning;
      if (host.sleepsUntilTick > 0) this.#firstWakeTick = Math.min(this.#firstWakeTick, host.sleepsUntilTick);
    }
    if (hosts.some(({ sleepsUntilTick }) => sleepsUntilTick > 0))
      this.#awake = this.#awake.filter(({ sleepsUntilTick }) => sleepsUntilTick === 0);
  }

  /** A game's systems run in every region. One in which they do anything ends its tick awake. */
  #tickSleepers(): void {
    const { layout, hosts } = this;
    if (this.#awake.length === hosts.size) this.#idleTick = this.#listedTick;
    if (!this.hasSystems || this.#idleTick >= this.#listedTick) return;
    // After a stumble they catch up a tick at a time, as the others do.
    const isFarBehind = (this.#listedTick - this.#idleTick) * layout.tickMs > this.policy.catchUpMs;
    const tick = (this.#idleTick = isFarBehind ? this.#listedTick : this.#idleTick + 1);
    const due = [...hosts.values()].filter((host) => host.sleepsUntilTick > tick && host.beginIdleTick(tick));
    GameCalls.finish(
      due.map(({ traffic }) => traffic.region.calls),
      this.watchdog,
    );
    const acted = due.filter(({ state }) => state.time.hasActed);
    this.counters.add('ticks', due.length - acted.length);
    for (const host of acted) this.wake(host.region);
    this.#endTicks(acted);
  }

  #sendBeacon(): void {
    const { nowMs: sentMs, layout } = this;
    const { tickHz, sendHz, clusterHash } = layout;
    this.#beaconMs = sentMs + BEACON_MS;
    this.#tenures.hasNews = false;
    const timing = { sentMs, tickTime: this.ticks.timeAt(sentMs), tickHz, sendHz };
    const game = { regionCount: layout.regions.count, clusterHash, storageHash: this.patches.list.own.hash };
    const regions = this.busClock.isInDoubt ? [] : this.#tenures.claims();
    this.hostHealth = Math.max(this.health.review(this.policy, sentMs), this.#ports.cannotStore?.() ? RED : 0);
    const state = { isDraining: this.#balancer.isDraining, hostHealth: this.hostHealth };
    const zoneBeacon = { regions, ...timing, ...game, ...state, policy: listOfPolicy(this.policy) };
    // Its own regions must not wait for the echo to know of each other.
    this.directory.hear(this.id, zoneBeacon, this.busClock.ms);
    this.peers.hear(this.id, zoneBeacon);
    this.bus.publish(PRESENCE_SUBJECT, { zoneBeacon });
  }

  /** Wakes it, since the caller has something for it. */
  #running(region: number): RegionHost | undefined {
    this.wake(region);
    const host = this.hosts.get(region);
    return host?.isRunning ? host : undefined;
  }

  #handle(envelope: Envelope): void {
    const { sender, uplinks, borders, zoneBeacon, aoiBeacon, gatewayBeacon, resync } = envelope;
    if (uplinks) {
      for (const uplink of uplinks.regions) this.#running(uplink.region)?.traffic.gateways.receive(sender, uplink);
      this.#traces?.receive(envelope.traces ?? [], this.hosts, this.nowMs);
    } else if (borders) {
      for (const border of borders.borders) this.#running(border.to)?.traffic.receiveBorder(border);
    } else if (zoneBeacon) {
      this.#hearZone(sender, zoneBeacon);
    } else if (aoiBeacon) {
      for (const region of aoiBeacon.regions) {
        this.#watched.add(region);
        this.wake(region);
      }
    } else if (gatewayBeacon) {
      this.#hearGateway(gatewayBeacon);
    } else if (resync) {
      this.#watched.add(resync.region);
      this.#running(resync.region)?.traffic.publisher.resync(resync);
    } else {
      this.#handleRare(envelope);
    }
  }

  #handleRare({ sender, search, searchAnswer, nudge, taskResult, lobbyBeacon }: Envelope): void {
    if (search) this.#answerSearch(sender, search);
    else if (searchAnswer) this.searches.receive(searchAnswer, this.nowMs);
    else if (nudge) this.#takeNudge(nudge.account, nudge.about);
    else if (taskResult) this.#tasks.receive(taskResult);
    else if (!lobbyBeacon) this.counters.drop('bus-unexpected');
  }

  #hearZone(zone: string, beacon: ZoneBeacon): void {
    if (zone === this.id) {
      this.busClock.hearEcho(beacon.sentMs, this.nowMs);
      return;
    }
    this.peers.hear(zone, beacon);
    if (beacon.tickHz === this.layout.tickHz) this.ticks.reach(beacon.tickTime, this.nowMs);
    if (beacon.clusterHash === this.layout.clusterHash) {
      this.directory.hear(zone, beacon, this.busClock.ms);
      // It is read now, so that it is known before that zone has a region.
      this.patches.schemaOf(beacon.storageHash);
    }
    if (beacon.regions.some(({ phase }) => phase === Phase.released)) this.#placementMs = -Infinity;
  }

  /** A gateway's timeline is a copy of the zones', so to follow it while they agree would only make it creep forward. */
  #hearGateway({ tickHz, tickTime }: GatewayBeacon): void {
    const { ticks, layout, nowMs } = this;
    const isFarAhead = (tickTime - ticks.timeAt(nowMs)) * layout.tickMs > TIMELINE_LOST_MS / 2;
    if (tickHz === layout.tickHz && (this.hosts.size === 0 || isFarAhead)) ticks.reach(tickTime, nowMs);
  }

  #answerSearch(zone: string, search: Search): void {
    if (this.busClock.isInDoubt) return;
    const running = [...this.hosts.values()].filter(({ isRunning }) => isRunning);
    const searchAnswer = answerTo(search, running, this.#tenures.claims());
    if (searchAnswer.searched.length > 0) this.bus.publish(processSubject(zone), { searchAnswer });
  }

  #takeNudge(account: string, about: string): boolean {
    const found = findPlayer(this.hosts, account);
    found?.host.traffic.saver.nudge(found.session, about);
    return found !== undefined;
  }
}
