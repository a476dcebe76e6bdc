import { Phase, type RegionClaim, type ZoneBeacon } from './messages.ts';

export const MAX_REGIONS = 1024;
/** No region changes hands this often. To believe a higher epoch would be to wrap its 32 bits at the next takeover. */
export const MAX_EPOCH = 2 ** 30;
/** A store that has lost its data counts epochs from the start again, so after this silence any claim is believed. */
const FORGET_AFTER_MS = 15_000;
/** Such a store can also give two zones one epoch. The first keeps the region until it has been silent for this long. */
const TWIN_AFTER_MS = 1000;

export interface RegionEntry extends RegionClaim {
  readonly zone: string;
  readonly heardMs: number;
}

/**
 * Who owns each region, by the beacons that a process has heard. It is also the fence: once a process knows of an
 * epoch, it ignores all that comes from earlier ones. Times are on any clock of its owner's choice.
 */
export class RegionDirectory {
  readonly #entries = new Map<number, RegionEntry>();
  /** Epochs may be learnt apart from beacons. */
  readonly #fences = new Map<number, { readonly epoch: number; readonly atMs: number }>();

  /** Undefined if it has not been heard of, or only under an epoch that has passed. */
  get(region: number): RegionEntry | undefined {
    return this.#entries.get(region);
  }

  all(): Iterable<RegionEntry> {
    return this.#entries.values();
  }

  epochOf(region: number): number {
    return this.#fences.get(region)?.epoch ?? 0;
  }

  /** When its present epoch was last heard of. */
  heardMs(region: number): number | undefined {
    return this.#fences.get(region)?.atMs;
  }

  /** Its entry, if it is running and has been heard since `sinceMs`. */
  running(region: number, sinceMs: number): RegionEntry | undefined {
    const entry = this.#entries.get(region);
    return entry?.phase === Phase.running && entry.heardMs >= sinceMs ? entry : undefined;
  }

  /** Takes note of an epoch, and returns false if it has passed or cannot be. */
  admits(region: number, epoch: number, nowMs: number): boolean {
    if (region >= MAX_REGIONS || epoch > MAX_EPOCH) return false;
    const fence = this.#fences.get(region);
    if (fence && epoch < fence.epoch && nowMs - fence.atMs < FORGET_AFTER_MS) return false;
    if (epoch !== fence?.epoch) {
      this.#fences.set(region, { epoch, atMs: nowMs });
      this.#entries.delete(region);
    }
    return true;
  }

  /** Returns how many of the beacon's claims had passed. */
  hear(zone: string, { regions }: Pick<ZoneBeacon, 'regions'>, nowMs: number): number {
    let stale = 0;
    for (const {
      region,
      epoch,
      incarnation,
      phase,
      load,
      waitingSinceTick,
      successor,
      isFull,
      isBeginning,
    } of regions) {
      if (!this.admits(region, epoch, nowMs) || this.#isHeldByOther(region, zone, nowMs)) {
        stale++;
        continue;
      }
      this.#fences.set(region, { epoch, atMs: nowMs });
      this.#entries.set(region, {
        region,
        epoch,
        incarnation,
        phase,
        load,
        waitingSinceTick,
        successor,
        isFull,
        isBeginning,
        zone,
        heardMs: nowMs,
      });
    }
    return stale;
  }

  #isHeldByOther(region: number, zone: string, nowMs: number): boolean {
    const entry = this.#entries.get(region);
    return entry?.phase === Phase.running && entry.zone !== zone && nowMs - entry.heardMs < TWIN_AFTER_MS;
  }
}
