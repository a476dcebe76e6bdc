import { BEACON_MS, Phase } from '@fraynet/bus';
import type { RegionHost } from '../host/region-host.ts';
import type { TickScheduler } from '../host/tick-scheduler.ts';
import type { ZoneContext } from '../zone-context.ts';
import { bestMove, holdsAll, LISTEN_MS, regionsToClaim, type ClusterView } from './placement.ts';
import type { RegionLeases } from './region-leases.ts';

/** No region is moved for balance until none has changed hands for this long. */
const CALM_MS = 2000;
/** How often it checks that. */
const LOOK_MS = 250;
/** Zones that are stopped together hear of each other's drain within this, and so do not hand regions to each other. */
const TOGETHER_MS = 200;
/** The last zone to stop waits this long for its players' saves and for the game's tasks. */
const LAST_SAVES_MS = 20_000;

/**
 * A drain hands over regions with players a second apart, or all within 10 s. The successor has often just started, and is
 * several times slower until V8 has compiled its code.
 */
const HANDOVER_GAP_MS = 1000;
const HANDOVERS_MS = 10_000;

type BalancerZone = ClusterView & Pick<ZoneContext, 'nowMs' | 'log'>;

/** Decides when a zone takes a region and when it gives one up: for a vacancy, for balance, or to drain. */
export class Balancer {
  isBalancing = true;
  /** Whether it stands aside because another zone runs another game. */
  isMismatched = false;
  readonly #zone: BalancerZone;
  readonly #leases: RegionLeases;
  readonly #scheduler: Pick<TickScheduler, 'wake'>;
  #drainedByMs: number | undefined;
  #hasAskedForSaves = false;
  #handoverGapMs = 0;
  #handoverMs = -Infinity;
  #epochSum = 0;
  #calmMs = 0;
  #lookMs = 0;

  constructor(zone: BalancerZone, leases: RegionLeases, scheduler: Pick<TickScheduler, 'wake'>) {
    this.#zone = zone;
    this.#leases = leases;
    this.#scheduler = scheduler;
  }

  get isDraining(): boolean {
    return this.#drainedByMs !== undefined;
  }

  drain(): void {
    this.#leases.claimAll([]);
    this.#drainedByMs ??= this.#zone.nowMs + LAST_SAVES_MS;
    this.#handoverGapMs ||= Math.min(HANDOVER_GAP_MS, HANDOVERS_MS / this.#leases.hosts.size);
  }

  update(): void {
    const zone = this.#zone;
    if (this.#drainedByMs !== undefined) {
      zone.patches.update(zone.patches.isEnrolled);
      this.#drain(this.#drainedByMs);
      return;
    }
    const rival = zone.peers.zoneOfOtherGame();
    if (rival !== undefined && !this.isMismatched)
      zone.log.error({ zone: rival }, 'another zone runs another game; this one waits until that has stopped');
    this.isMismatched = rival !== undefined;
    // Its schema goes into the store just before it could first claim a region.
    zone.patches.update(!this.isMismatched && zone.busClock.ms >= LISTEN_MS - BEACON_MS);
    if (this.isMismatched || !zone.busClock.isUp || !zone.patches.isEnrolled) return;
    this.#leases.claimAll(regionsToClaim(zone));
    if (this.isBalancing) this.#balance();
  }

  #balance(): void {
    const zone = this.#zone;
    const { directory, busClock, patches } = zone;
    if (busClock.ms < this.#lookMs) return;
    this.#lookMs = busClock.ms + LOOK_MS;
    const entries = directory.all();
    const epochSum = entries.reduce((sum, { epoch }) => sum + epoch, 0);
    const isWhole = entries.length === patches.regionCount && entries.every(({ phase }) => phase === Phase.running);
    if (!isWhole || epochSum !== this.#epochSum || !busClock.isSteady) this.#calmMs = busClock.ms + CALM_MS;
    this.#epochSum = epochSum;
    if (busClock.ms < this.#calmMs) return;
    this.#calmMs = busClock.ms + CALM_MS;
    // A region stands still from its last checkpoint until the store has that, so none moves while the store is unwell.
    const hosts = [...this.#leases.hosts.values()];
    const movable = hosts.flatMap((host) =>
      host.committer.isHealthy && host.successor === undefined ? host.claim : [],
    );
    const move = bestMove(zone, movable);
    const host = move && this.#leases.hosts.get(move.region);
    if (host) this.#move(host, move.zone);
  }

  #drain(byMs: number): void {
    const { peers, id, nowMs } = this.#zone;
    const others = peers.ranked().filter((zone) => zone.id !== id);
    const safe = others.filter((zone) => holdsAll(this.#zone, zone));
    const zones = safe.length > 0 ? safe : others;
    const isLate = nowMs >= byMs;
    if (zones.length > 0 && nowMs < byMs - LAST_SAVES_MS + TOGETHER_MS) return;
    for (const host of this.#leases.hosts.values()) {
      if (host.successor !== undefined && isLate) this.#move(host, host.successor, true);
      if (host.successor !== undefined) continue;
      const successor = zones.sort((a, b) => a.load - b.load).at(0);
      if (successor && (host.committer.isHealthy || isLate)) {
        if (host.state.playerCount > 0 && !isLate) {
          if (nowMs < this.#handoverMs) continue;
          this.#handoverMs = Math.max(this.#handoverMs, nowMs - BEACON_MS) + this.#handoverGapMs;
        }
        this.#move(host, successor.id, isLate);
        successor.load += host.claim.load;
      } else if (!successor) {
        if (!this.#hasAskedForSaves) host.saveAll();
        if (isLate || host.hasFinishedWork) this.#move(host, '', true);
      }
    }
    this.#hasAskedForSaves ||= zones.length === 0;
  }

  #move(host: RegionHost, successor: string, isForced = false): void {
    this.#scheduler.wake(host.region);
    host.moveTo(successor, isForced);
  }
}
