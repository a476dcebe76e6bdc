// Decides which of a zone's regions tick in an update. A zone may have hundreds of regions in which nothing happens, so
// those sleep, and are not even looked at until their next timer or until something arrives for them.
import type { RegionLeases } from '../cluster/region-leases.ts';
import { GameCalls } from '../region/game/game-calls.ts';
import type { ZoneContext } from '../zone-context.ts';
import type { InputTraces } from './input-traces.ts';
import type { RegionHost } from './region-host.ts';
import type { RegionTraffic } from './region-traffic.ts';

type SchedulerZone = Pick<
  ZoneContext,
  'nowMs' | 'layout' | 'policy' | 'hasSystems' | 'ticks' | 'busClock' | 'watchers' | 'watchdog' | 'counters'
>;
type HeldRegions = Pick<RegionLeases, 'hosts' | 'hasNews' | 'hasChanged'>;

export class TickScheduler {
  /** The hosts that do not sleep, as of `#listedTick`. */
  awake: RegionHost[] = [];
  readonly #zone: SchedulerZone;
  readonly #leases: HeldRegions;
  readonly #traces: InputTraces | undefined;
  #listedTick = -1;
  /** No host that sleeps has a timer before this. */
  #firstWakeTick = Infinity;
  /** The last tick that the systems of the sleeping hosts have had. */
  #idleTick = -1;

  constructor(zone: SchedulerZone, leases: HeldRegions, traces: InputTraces | undefined) {
    this.#zone = zone;
    this.#leases = leases;
    this.#traces = traces;
  }

  get nextUpdateMs(): number {
    const { ticks, hasSystems } = this.#zone;
    const sleepersTick = Math.min(this.#firstWakeTick, hasSystems ? this.#idleTick + 1 : Infinity);
    let dueMs = this.awake.length < this.#leases.hosts.size ? ticks.dueMs(sleepersTick) : Infinity;
    for (const host of this.awake) dueMs = Math.min(dueMs, host.nextUpdateMs);
    return dueMs;
  }

  /** Wakes a region for a caller that has something for it. Returns the way into it, if it runs here. */
  wake(region: number): RegionTraffic | undefined {
    const host = this.#leases.hosts.get(region);
    if (host && host.sleepsUntilTick !== 0) {
      host.wake();
      this.awake.push(host);
    }
    return host?.isRunning ? host.traffic : undefined;
  }

  /** Lists the awake hosts again, if a sleeper's time has come or hosts have come or gone. */
  listAwake(): void {
    const tick = (this.#listedTick = this.#zone.ticks.tickAt(this.#zone.nowMs));
    if (tick < this.#firstWakeTick && !this.#leases.hasChanged) return;
    this.#leases.hasChanged = false;
    this.#firstWakeTick = Infinity;
    this.awake = [];
    for (const host of this.#leases.hosts.values()) {
      if (host.sleepsUntilTick > tick) {
        this.#firstWakeTick = Math.min(this.#firstWakeTick, host.sleepsUntilTick);
      } else {
        host.wake();
        this.awake.push(host);
      }
    }
  }

  /** Runs a tick of each region that is due for one. */
  tickAwake(): void {
    const due = this.awake.filter((host) => host.beginTick());
    if (due.length === 0) return;
    // The others must hear soon that a world has begun, or they would go on allowing for its `onStart`.
    this.#leases.hasNews ||= this.#leases.hosts.get(0)?.state.hasStarted === false;
    const traceEnds = this.#traces ? due.flatMap((host) => this.#traces?.beginTick(host, this.#zone.nowMs) ?? []) : [];
    this.#runGame(due);
    this.#endTicks(due);
    for (const end of traceEnds) end();
  }

  #endTicks(hosts: readonly RegionHost[]): void {
    const { watchers, busClock } = this.#zone;
    for (const host of hosts) {
      host.endTick(watchers.of(host.region, busClock.ms));
      this.#leases.hasNews ||= !host.isRunning;
      if (host.sleepsUntilTick > 0) this.#firstWakeTick = Math.min(this.#firstWakeTick, host.sleepsUntilTick);
    }
    if (hosts.some(({ sleepsUntilTick }) => sleepsUntilTick > 0))
      this.awake = this.awake.filter(({ sleepsUntilTick }) => sleepsUntilTick === 0);
  }

  /** A game's systems run in every region. A sleeping region in which they do anything wakes up. */
  tickSleepers(): void {
    const { layout, policy, hasSystems, counters } = this.#zone;
    const { hosts } = this.#leases;
    if (this.awake.length === hosts.size) this.#idleTick = this.#listedTick;
    if (!hasSystems || this.#idleTick >= this.#listedTick) return;
    // After a short delay they catch up a tick at a time, as the others do.
    const isFarBehind = (this.#listedTick - this.#idleTick) * layout.tickMs > policy.catchUpMs;
    const tick = (this.#idleTick = isFarBehind ? this.#listedTick : this.#idleTick + 1);
    const due = [...hosts.values()].filter((host) => host.sleepsUntilTick > tick && host.beginIdleTick(tick));
    this.#runGame(due);
    const acted = due.filter(({ state }) => state.time.hasActed);
    counters.add('ticks', due.length - acted.length);
    for (const host of acted) this.wake(host.region);
    this.#endTicks(acted);
  }

  #runGame(hosts: readonly RegionHost[]): void {
    const calls = hosts.map(({ traffic }) => traffic.region.calls);
    GameCalls.finish(calls, this.#zone.watchdog);
  }
}
