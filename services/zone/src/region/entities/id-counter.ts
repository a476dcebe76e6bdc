import { MAX_REGIONS } from '@fraynet/cluster';

/**
 * How many numbers are skipped for each crash. Those given out since the last commit may live on in other regions,
 * so this is also how many a region may give out between two commits.
 */
const CRASH_GAP = 2 ** 22;

/** A region that starts empty again takes its numbers from the next block of this size. */
const LIFE_SERIALS = 2 ** 38;
const MAX_LIVES = 2 ** 53 / MAX_REGIONS / LIFE_SERIALS;

/**
 * A world may be restored from an older copy, while the ids that it has given out since live on in a studio's database.
 * Nothing in that copy says how many those were. So a region that starts from the store, and not from a zone that was
 * seen to run it, skips this many numbers for each millisecond since it last did so. That lasts for 69 years.
 */
const SERIALS_PER_MS = 4;
/** A clock that is set far ahead by mistake costs no more than these eight years. */
const MAX_SKIPPED_MS = 2 ** 38;
/** No world is older than this. */
const FIRST_ID_CLOCK_MS = Date.UTC(2026, 11, 1);

/** How many times a region with this next serial has started empty. */
export function livesAt(serial: number): number {
  return Math.floor(serial / LIFE_SERIALS) + 1;
}

/** Whether that region gave the id out once its counter had reached `serial`. */
export function isGivenSince(id: number, region: number, serial: number): boolean {
  return id >= serial * MAX_REGIONS && id % MAX_REGIONS === region;
}

/** Gives ids that are unique in the cluster: a serial number times `MAX_REGIONS`, plus the region's own number. */
export class IdCounter {
  /** The serial number of the next entity. */
  nextSerial: number;
  /** That of the next timer or task. */
  nextTicket = 1;
  /** The Unix time up to which ids have been skipped. */
  clockMs = FIRST_ID_CLOCK_MS;
  readonly #region: number;

  constructor(region: number, firstSerial: number) {
    this.#region = region;
    this.nextSerial = firstSerial;
  }

  takeForEntity(): number {
    return this.nextSerial++ * MAX_REGIONS + this.#region;
  }

  takeTicket(): number {
    return this.nextTicket++ * MAX_REGIONS + this.#region;
  }

  skipLives(lives: number): void {
    this.#skip((lives % MAX_LIVES) * LIFE_SERIALS);
  }

  skipUntil(unixMs: number): void {
    this.#skip(SERIALS_PER_MS * Math.floor(Math.min(Math.max(0, unixMs - this.clockMs), MAX_SKIPPED_MS)));
    this.clockMs = Math.max(this.clockMs, Math.floor(unixMs));
  }

  skipLost(crashes: number): void {
    // The count is a difference of epochs, and a wrong one must not take the ids past 2^53.
    this.#skip(Math.min(crashes * CRASH_GAP, LIFE_SERIALS));
  }

  #skip(count: number): void {
    this.nextSerial += count;
    this.nextTicket += count;
  }
}
