import type { AwakeClock } from '@fraynet/cluster';

/** A region's states are published for this long after an aoi last asked for them. */
const WATCHED_MS = 2000;

/** The regions whose states some aoi wants. */
export class WatchedRegions {
  readonly #busClock: AwakeClock;
  readonly #regionCount: number;
  /** By region, on the bus clock. */
  readonly #askedMs = new Map<number, number>();

  constructor(busClock: AwakeClock, regionCount: number) {
    this.#busClock = busClock;
    this.#regionCount = regionCount;
  }

  add(region: number): void {
    if (region < this.#regionCount) this.#askedMs.set(region, this.#busClock.ms);
  }

  has(region: number): boolean {
    return this.#busClock.ms - (this.#askedMs.get(region) ?? -Infinity) < WATCHED_MS;
  }
}
