/** What a service has counted since it started. Names and reasons come from the source, never from input. */
export class Counters {
  readonly totals = new Map<string, number>();
  readonly drops = new Map<string, number>();

  /** `name` is in snake_case. */
  add(name: string, count = 1): void {
    this.totals.set(name, this.total(name) + count);
  }

  /** `reason` is in kebab-case. */
  drop(reason: string, count = 1): void {
    this.drops.set(reason, this.dropped(reason) + count);
  }

  total(name: string): number {
    return this.totals.get(name) ?? 0;
  }

  dropped(reason: string): number {
    return this.drops.get(reason) ?? 0;
  }
}
