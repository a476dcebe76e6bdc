// Which zone owns each region. A zone takes a region by raising its epoch in the store, and then claims it in its beacons.
import { Phase, type RegionClaim, type ZoneBeacon } from '@fraynet/bus';

export const MAX_REGIONS = 1024;
/** No region changes hands this often. To believe a higher epoch would be to wrap its 32 bits at the next takeover. */
export const MAX_EPOCH = 2 ** 30;
/** A store that has lost its data counts epochs from the start again, so after this silence any claim is believed. */
const FORGET_AFTER_MS = 15_000;
/** Such a store can also give two zones one epoch. The first keeps the region until it has been silent for this long. */
const TWIN_AFTER_MS = 1000;

/** A claim, with the zone that made it and when it was last heard. */
export interface RegionEntry extends RegionClaim {
  readonly zone: string;
  readonly heardMs: number;
}

/** What is known of one region. */
interface Known {
  /** The latest epoch, which may have been learnt from the store or another message, and not from a beacon. */
  readonly epoch: number;
  heardMs: number;
  /** The claim of that epoch that was last heard, and the entry that was made of it. */
  claim?: RegionClaim;
  entry?: RegionEntry & { heardMs: number };
}

/**
 * Who owns each region, by the beacons that a process has heard. It is also the fence: once a process knows of an
 * epoch, it ignores all that comes from earlier ones. Times are on any clock of its owner's choice.
 */
export class RegionDirectory {
  /** By region. */
  readonly #known: (Known | undefined)[] = [];

  /** Undefined if it has not been heard of, or not since its epoch last rose. */
  get(region: number): RegionEntry | undefined {
    return this.#known[region]?.entry;
  }

  all(): RegionEntry[] {
    const entries: RegionEntry[] = [];
    for (const known of this.#known) if (known?.entry) entries.push(known.entry);
    return entries;
  }

  epochOf(region: number): number {
    return this.#known[region]?.epoch ?? 0;
  }

  /** When its present epoch was last heard of. */
  heardMs(region: number): number | undefined {
    return this.#known[region]?.heardMs;
  }

  /** Its entry, if it is running and has been heard since `sinceMs`. */
  running(region: number, sinceMs: number): RegionEntry | undefined {
    const entry = this.get(region);
    return entry?.phase === Phase.running && entry.heardMs >= sinceMs ? entry : undefined;
  }

  /** Whether any region is running, and has been heard after `afterMs`. */
  hasRunning(afterMs: number): boolean {
    return this.#known.some((known) => known?.entry?.phase === Phase.running && known.entry.heardMs > afterMs);
  }

  /** Takes note of an epoch, and returns false if it is out of date or out of range. */
  admits(region: number, epoch: number, nowMs: number): boolean {
    return this.#admit(region, epoch, nowMs) !== undefined;
  }

  /** Takes a zone's beacon, and returns how many of its claims were out of date. */
  hear(zone: string, { regions }: Pick<ZoneBeacon, 'regions'>, nowMs: number): number {
    let stale = 0;
    for (const claim of regions) {
      const known = this.#admit(claim.region, claim.epoch, nowMs);
      if (!known || isHeldByOther(known.entry, zone, nowMs)) {
        stale++;
        continue;
      }
      if (known.claim !== claim || known.entry?.zone !== zone) known.entry = entryOf(claim, zone, nowMs);
      known.claim = claim;
      known.heardMs = known.entry.heardMs = nowMs;
    }
    return stale;
  }

  #admit(region: number, epoch: number, nowMs: number): Known | undefined {
    if (region >= MAX_REGIONS || epoch > MAX_EPOCH) return undefined;
    const known = this.#known[region];
    if (epoch === known?.epoch) return known;
    if (known && epoch < known.epoch && nowMs - known.heardMs < FORGET_AFTER_MS) return undefined;
    return (this.#known[region] = { epoch, heardMs: nowMs });
  }
}

function isHeldByOther(entry: RegionEntry | undefined, zone: string, nowMs: number): boolean {
  return entry?.phase === Phase.running && entry.zone !== zone && nowMs - entry.heardMs < TWIN_AFTER_MS;
}

/** A decoded claim keeps its defaults on its prototype, where a spread would not find them. */
function entryOf(claim: RegionClaim, zone: string, heardMs: number): RegionEntry {
  const { region, epoch, incarnation, phase, load, waitingSinceTick, successor, isFull, isBeginning } = claim;
  return { region, epoch, incarnation, phase, load, waitingSinceTick, successor, isFull, isBeginning, zone, heardMs };
}
