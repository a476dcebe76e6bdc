/*
 * `ZoneCore` is a zone process without its I/O. The world is a grid of regions, and each is run by the one zone that holds
 * its lease in the store. A zone claims the regions that it finds vacant, ticks those that it holds (see region-host.ts),
 * and gives some up for balance or to drain. It knows the other zones only by their beacons. What its regions share is in
 * `ZoneContext`.
 *
 * Its shell calls it in this order, each time with the present time:
 *
 *   1. `receiveBus`, for each message on `subjects`. Inputs and borders go to their regions, and beacons to the directory.
 *   2. `update`, from `nextUpdateMs` on. It resumes the jobs that the store has answered, runs the ticks that are due,
 *      sends what those have made, looks for regions to take or to give up, and sends a beacon.
 *   3. `drain` once, to stop. Steps 1 and 2 go on until `isDrained`.
 *
 * Any message, and any answer of a port, may bring `nextUpdateMs` forward. A zone that has stalled may have lost its
 * regions, so it does nothing but send beacons until it has heard one of those come back.
 */
import assert from 'node:assert/strict';
import {
  BEACON_MS,
  Phase,
  PRESENCE_SUBJECT,
  processSubject,
  TIMELINE_LOST_MS,
  ZONES_SUBJECT,
  type Envelope,
  type GatewayBeacon,
  type Search,
  type ZoneBeacon,
} from '@fraynet/bus';
import { layerPolicy, listOfPolicy } from '@fraynet/transport';
import { Balancer } from './cluster/balancer.ts';
import { settledTickOf } from './cluster/placement.ts';
import { RegionLeases } from './cluster/region-leases.ts';
import { answerTo } from './cluster/searches.ts';
import { TaskRelay } from './cluster/task-relay.ts';
import { InputTraces } from './host/input-traces.ts';
import type { RegionHost } from './host/region-host.ts';
import type { RegionTraffic } from './host/region-traffic.ts';
import { TickScheduler } from './host/tick-scheduler.ts';
import { MissLog } from './host/zone-health.ts';
import type { RegionState } from './region/region-state.ts';
import { findPlayer } from './zone-admin.ts';
import { ZoneContext, type ZoneOptions, type ZonePorts } from './zone-context.ts';

const DEFAULT_SAVE_SECONDS = 60;
/** The worst level of `hostHealth`. */
const RED = 2;
/** How often it looks for regions to take or to give up. */
const PLACEMENT_MS = BEACON_MS / 2;
const SETTLED_EVERY_MS = 1000;
/** A beacon lists every region. So a change waits this long for each region, and changes are announced in batches. */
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

export class ZoneCore extends ZoneContext {
  readonly subjects: readonly string[];
  saveEverySeconds = DEFAULT_SAVE_SECONDS;
  /** What its players are shown: 0 is fine, 1 yellow and 2 red. */
  hostHealth = 0;
  readonly tasks: TaskRelay;
  readonly hosts: ReadonlyMap<number, RegionHost>;
  readonly #ports: ZonePorts;
  readonly #leases: RegionLeases;
  readonly #balancer: Balancer;
  readonly #scheduler: TickScheduler;
  readonly #traces: InputTraces | undefined;
  readonly #missLog = new MissLog();
  #beaconMs = -Infinity;
  #placementMs = -Infinity;
  #settledMs = -Infinity;
  #lastSeenSettledTick = 0;

  constructor(options: ZoneOptions, ports: ZonePorts) {
    super(options, ports);
    this.subjects = [PRESENCE_SUBJECT, ZONES_SUBJECT, processSubject(options.id)];
    this.#ports = ports;
    this.#traces = ports.tracer && new InputTraces(ports.tracer);
    this.outbound.tracesOf = (region) => this.#traces?.takeFor(this.hosts.get(region));
    this.#leases = new RegionLeases(this, options);
    this.hosts = this.#leases.hosts;
    this.#scheduler = new TickScheduler(this, this.#leases, this.#traces);
    this.#balancer = new Balancer(this, this.#leases, this.#scheduler);
    this.tasks = new TaskRelay(this, this.hosts, ports);
    for (const name of RARE_COUNTERS) ports.counters.add(name, 0);
    this.configure({});
  }

  /** Whether it runs a region, or could take one from the zones that it hears. */
  get ready(): boolean {
    if (!this.busClock.isUp || this.#balancer.isDraining || this.#balancer.isMismatched) return false;
    return this.directory.hasRunning(-Infinity);
  }

  /** The states of the regions that it runs. */
  get states(): RegionState[] {
    return [...this.hosts.values()].flatMap((host) => (host.isRunning ? host.state : []));
  }

  get isDrained(): boolean {
    return this.#balancer.isDraining && this.#leases.isEmpty && this.tasks.isEmpty;
  }

  get nextUpdateMs(): number {
    if (this.busClock.isInDoubt) return this.#beaconMs;
    if (this.jobs.hasWork) return -Infinity;
    const tickMs = this.#scheduler.nextUpdateMs;
    // Waking has a cost of its own, so a routine look for regions waits for a tick that is about to come.
    const placementMs = tickMs <= this.#placementMs + PLACEMENT_MS ? tickMs : this.#placementMs;
    return Math.min(this.#nextBeaconMs, placementMs, tickMs);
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
    if (nowMs >= this.#nextBeaconMs) this.#sendBeacon();
  }

  /** Wakes a region that sleeps, and returns the way into it if it runs here. */
  wake(region: number): RegionTraffic | undefined {
    return this.#scheduler.wake(region);
  }

  nudge(account: string, about: string): void {
    if (!this.#takeNudge(account, about)) this.bus.publish(ZONES_SUBJECT, { nudge: { account, about } });
  }

  get #nextBeaconMs(): number {
    const newsMs = this.#beaconMs - BEACON_MS + NEWS_MS_A_REGION * this.hosts.size;
    return this.#leases.hasNews ? Math.min(this.#beaconMs, newsMs) : this.#beaconMs;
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
    const scheduler = this.#scheduler;
    this.#leases.update(scheduler.awake);
    this.jobs.run();
    this.tasks.update();
    scheduler.listAwake();
    scheduler.tickAwake();
    scheduler.tickSleepers();
    for (const border of this.outbound.flush(this.id)) this.wake(border.to)?.receiveBorder(border);
    this.#leases.update(scheduler.awake);
    if (this.#leases.hasChanged) scheduler.listAwake();
    this.searches.update(nowMs);
    assert(scheduler.awake.length <= this.hosts.size, 'each awake host is listed once, and holds a lease');
    if (nowMs < this.#placementMs) return;
    this.#placementMs = nowMs + PLACEMENT_MS;
    this.#leases.update(this.hosts.values());
    this.#balancer.update();
    if (this.#leases.hasChanged) scheduler.listAwake();
    if (nowMs >= this.#settledMs) {
      this.#settledMs = nowMs + SETTLED_EVERY_MS;
      // A message that passes between two regions' beacons shows in neither, so it takes two looks to be sure.
      const seenTick = settledTickOf(this, this.ticks.tickAt(nowMs));
      this.settledTick = Math.max(this.settledTick, Math.min(seenTick, this.#lastSeenSettledTick));
      this.#lastSeenSettledTick = seenTick;
    }
    this.#missLog.review(this, nowMs);
  }

  #sendBeacon(): void {
    const { nowMs: sentMs, layout } = this;
    const { tickHz, sendHz, clusterHash } = layout;
    this.#beaconMs = sentMs + BEACON_MS;
    this.#leases.hasNews = false;
    const timing = { sentMs, tickTime: this.ticks.timeAt(sentMs), tickHz, sendHz };
    const game = { regionCount: layout.regions.count, clusterHash, storageHash: this.patches.own.hash };
    const regions = this.busClock.isInDoubt ? [] : this.#leases.claims();
    this.hostHealth = Math.max(this.health.review(this.policy, sentMs), this.#ports.cannotStore?.() ? RED : 0);
    const state = { isDraining: this.#balancer.isDraining, hostHealth: this.hostHealth };
    const zoneBeacon = { regions, ...timing, ...game, ...state, policy: listOfPolicy(this.policy) };
    // Its own regions must not wait for the echo to know of each other.
    this.directory.hear(this.id, zoneBeacon, this.busClock.ms);
    this.peers.hear(this.id, zoneBeacon);
    this.bus.publish(PRESENCE_SUBJECT, { zoneBeacon });
  }

  #handle(envelope: Envelope): void {
    const { sender, uplinks, borders, zoneBeacon, aoiBeacon, gatewayBeacon, resync } = envelope;
    if (uplinks) {
      for (const uplink of uplinks.regions) this.wake(uplink.region)?.gateways.receive(sender, uplink);
      this.#traces?.receive(envelope.traces ?? [], this.hosts, this.nowMs);
    } else if (borders) {
      for (const border of borders.borders) this.wake(border.to)?.receiveBorder(border);
    } else if (zoneBeacon) {
      this.#hearZone(sender, zoneBeacon);
    } else if (aoiBeacon) {
      if (!this.watchers.receiveBeacon(sender, aoiBeacon, this.busClock.ms)) this.counters.drop('bus-unknown-aoi');
      for (const region of aoiBeacon.regions) this.wake(region);
    } else if (gatewayBeacon) {
      this.#hearGateway(gatewayBeacon);
    } else if (resync) {
      this.wake(resync.region)?.publisher.resync(sender, resync);
    } else {
      this.#handleRare(envelope);
    }
  }

  #handleRare({ sender, search, searchAnswer, nudge, taskResult, lobbyBeacon }: Envelope): void {
    if (search) this.#answerSearch(sender, search);
    else if (searchAnswer) this.searches.receive(searchAnswer, this.nowMs);
    else if (nudge) this.#takeNudge(nudge.account, nudge.about);
    else if (taskResult) this.tasks.receive(taskResult);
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
      // This has that zone's schema read from the store, so that it is known before the zone has a region.
      this.patches.schemaOf(beacon.storageHash);
    }
    if (beacon.regions.some(({ phase }) => phase === Phase.released)) this.#placementMs = -Infinity;
  }

  /** A gateway copies its timeline from the zones. To follow it in turn, while they agree, would make both creep forward. */
  #hearGateway({ tickHz, tickTime }: GatewayBeacon): void {
    const { ticks, layout, nowMs } = this;
    const isFarAhead = (tickTime - ticks.timeAt(nowMs)) * layout.tickMs > TIMELINE_LOST_MS / 2;
    if (tickHz === layout.tickHz && (this.hosts.size === 0 || isFarAhead)) ticks.reach(tickTime, nowMs);
  }

  #answerSearch(zone: string, search: Search): void {
    if (this.busClock.isInDoubt) return;
    const running = [...this.hosts.values()].filter(({ isRunning }) => isRunning);
    const searchAnswer = answerTo(search, running, this.#leases.claims());
    if (searchAnswer.searched.length > 0) this.bus.publish(processSubject(zone), { searchAnswer });
  }

  #takeNudge(account: string, about: string): boolean {
    const found = findPlayer(this.hosts, account);
    found?.traffic.nudge(found.session, about);
    return found !== undefined;
  }
}
