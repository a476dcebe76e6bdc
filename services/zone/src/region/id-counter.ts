import { MAX_REGIONS } from '@fraynet/proto';

/**
 * How many numbers are skipped for each crash. Those given out since the last commit may live on in other regions,
 * so this is also how many a region may give out between two commits.
 */
const CRASH_GAP = 2 ** 22;

/** A region that starts empty again takes its numbers from the next block of this size. */
const LIFE_SERIALS = 2 ** 38;
const MAX_LIVES = 2 ** 53 / MAX_REGIONS / LIFE_SERIALS;

/** How often a region with this next serial has begun. */
export function livesAt(serial: number): number {
  return Math.floor(serial / LIFE_SERIALS) + 1;
}

/** Whether that region gave the id out once its counter had reached `serial`. */
export function isGivenSince(id: number, region: number, serial: number): boolean {
  return id >= serial * MAX_REGIONS && id % MAX_REGIONS === region;
}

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

  skipLives(lives: number): void {
    this.serial += (lives % MAX_LIVES) * LIFE_SERIALS;
  }

  skipLost(crashes: number): void {
    // The count is a difference of epochs, and a wrong one must not take the ids past 2^53.
    this.serial += Math.min(crashes * CRASH_GAP, LIFE_SERIALS);
  }
}
