/** A login may first reach any region, which hands it on. A change of region this soon after is taken for that. */
const ARRIVAL_MS = 2000;
/** A move starts a view afresh, so one who goes to and fro over a border is left where it is. */
const SETTLED_MS = 60_000;

/** How long a viewer has been in its region, and so when it is worth moving to that region's aoi. */
export class Stay {
  #region: number | undefined;
  #arrivingUntilMs: number | undefined;
  #dueMs = Infinity;

  /** Call whenever the viewer is given an aoi. */
  begin(region: number | undefined, awakeMs: number): void {
    this.#region = region;
    this.#arrivingUntilMs ??= awakeMs + ARRIVAL_MS;
    this.#dueMs = awakeMs + SETTLED_MS;
  }

  /** Notes where the viewer is. After a true answer, the next comes a whole stay later. */
  isDue(region: number, awakeMs: number): boolean {
    if (region !== this.#region) {
      const isArrival = awakeMs < (this.#arrivingUntilMs ?? 0);
      this.#region = region;
      this.#arrivingUntilMs = 0;
      this.#dueMs = isArrival ? awakeMs : awakeMs + SETTLED_MS;
    }
    if (awakeMs < this.#dueMs) return false;
    this.#dueMs = awakeMs + SETTLED_MS;
    return true;
  }
}
