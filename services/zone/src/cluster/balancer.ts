import { BEACON_MS, Phase } from '@fraynet/bus';
import type { RegionHost } from '../host/region-host.ts';
import type { ZoneParts } from '../zone-parts.ts';
import { bestMove, holdsAll, LISTEN_MS, regionsToClaim } from './placement.ts';
import type { RegionLeases } from './region-leases.ts';

/** No region is moved for balance until none has changed hands for this long. */
const CALM_MS = 2000;
const LOOK_MS = 250;
/** Zones that are stopped together hear of each other's drain within this, and so do not hand regions to each other. */
const TOGETHER_MS = 200;
/** The last zone to stop waits this long for its players' saves and for the game's tasks. */
const LAST_SAVES_MS = 20_000;

/**
 * A drain hands over regions with players a second apart, or all within 10 s. The heir has often just started, and is
 * several times slower until V8 has compiled its code.
 */
const HANDOVER_GAP_MS = 1000;
const HANDOVERS_MS = 10_000;

/** Decides when a zone takes a region and when it gives one up: for a vacancy, for balance, or to drain. */
export class Balancer {
  isBalancing = true;
  readonly #zone: ZoneParts;
  readonly #tenures: RegionLeases;
  #drainedByMs: number | undefined;
  #hasAskedForSaves = false;
  #handoverGapMs = 0;
  #handoverMs = -Infinity;
  #epochSum = 0;
  #calmMs = 0;
  #lookMs = 0;
  #stranger: string | undefined;

  constructor(zone: ZoneParts, tenures: RegionLeases) {
    this.#zone = zone;
    this.#tenures = tenures;
  }

  get isDraining(): boolean {
    return this.#drainedByMs !== undefined;
  }

  /** Whether it stands aside because others run another game. */
  get isMismatched(): boolean {
    return this.#stranger !== undefined;
  }

  drain(): void {
    this.#tenures.claimAll([]);
    this.#drainedByMs ??= this.#zone.nowMs + LAST_SAVES_MS;
    this.#handoverGapMs ||= Math.min(HANDOVER_GAP_MS, HANDOVERS_MS / this.#tenures.hosts.size);
  }

  update(): void {
    const zone = this.#zone;
    if (this.#drainedByMs !== undefined) {
      zone.patches.update(zone.patches.isEnrolled);
      this.#drain(this.#drainedByMs);
      return;
    }
    const stranger = zone.peers.stranger();
    if (stranger !== undefined && this.#stranger === undefined)
      zone.log.error({ zone: stranger }, 'another zone runs another game; this one waits until that has stopped');
    this.#stranger = stranger;
    // Its schema goes into the store just before it could first claim a region.
    zone.patches.update(stranger === undefined && zone.busClock.ms >= LISTEN_MS - BEACON_MS);
    if (stranger !== undefined || !zone.busClock.isUp || !zone.patches.isEnrolled) return;
    this.#tenures.claimAll(regionsToClaim(zone));
    if (this.isBalancing) this.#balance();
  }

  #balance(): void {
    const zone = this.#zone;
    const { directory, busClock, patches } = zone;
    if (busClock.ms < this.#lookMs) return;
    this.#lookMs = busClock.ms + LOOK_MS;
    const entries = directory.all();
    const epochSum = entries.reduce((sum, { epoch }) => sum + epoch, 0);
    const isWhole =
      entries.length === patches.list.regionCount && entries.every(({ phase }) => phase === Phase.running);
    if (!isWhole || epochSum !== this.#epochSum || !busClock.isSteady) this.#calmMs = busClock.ms + CALM_MS;
    this.#epochSum = epochSum;
    if (busClock.ms < this.#calmMs) return;
    this.#calmMs = busClock.ms + CALM_MS;
    // A region stands still from its last checkpoint until the store has that, so none moves while the store is unwell.
    const movable = [...this.#tenures.hosts.values()].filter(
      ({ committer, successor }) => committer.isHealthy && successor === undefined,
    );
    const move = bestMove(
      zone,
      movable.map(({ claim }) => claim),
    );
    const host = move && this.#tenures.hosts.get(move.region);
    if (host) this.#move(host, move.zone);
  }

  #drain(byMs: number): void {
    const { peers, id, nowMs } = this.#zone;
    const others = peers.ranked().filter((zone) => zone.id !== id);
    const safe = others.filter((zone) => holdsAll(this.#zone, zone));
    const zones = safe.length > 0 ? safe : others;
    const isLate = nowMs >= byMs;
    if (zones.length > 0 && nowMs < byMs - LAST_SAVES_MS + TOGETHER_MS) return;
    for (const host of this.#tenures.hosts.values()) {
      if (host.successor !== undefined && isLate) this.#move(host, host.successor, true);
      if (host.successor !== undefined) continue;
      const heir = zones.sort((a, b) => a.load - b.load).at(0);
      if (heir && (host.committer.isHealthy || isLate)) {
        if (host.state.sessions.byEntity.size > 0 && !isLate) {
          if (nowMs < this.#handoverMs) continue;
          this.#handoverMs = Math.max(this.#handoverMs, nowMs - BEACON_MS) + this.#handoverGapMs;
        }
        this.#move(host, heir.id, isLate);
        heir.load += host.claim.load;
      } else if (!heir) {
        if (!this.#hasAskedForSaves) host.traffic.saver.saveAll();
        if (isLate || (host.traffic.saver.isSettled && host.state.tasks.size === 0)) this.#move(host, '', true);
      }
    }
    this.#hasAskedForSaves ||= zones.length === 0;
  }

  #move(host: RegionHost, successor: string, isForced = false): void {
    this.#zone.wake(host.region);
    host.moveTo(successor, isForced);
  }
}
