import { MAX_REGIONS } from '@fraynet/proto';

/**
 * How many numbers are skipped for each crash. Those given out since the last checkpoint may live on in other regions,
 * so this is also how many a region may give out between two checkpoints.
 */
const CRASH_GAP = 2 ** 22;

/** Gives ids that are unique in the cluster: a serial number times `MAX_REGIONS`, plus the region's own number. */
export class IdCounter {
  serial: number;
  readonly #region: number;

  constructor(region: number, serial: number) {
    this.#region = region;
    this.serial = serial;
  }

  take(): number {
    return this.serial++ * MAX_REGIONS + this.#region;
  }

  skipLost(crashes: number): void {
    this.serial += crashes * CRASH_GAP;
  }
}
