const MAX_READINGS = 256;

/**
 * Checks the pings, which are reliable events that the zones send each trader. A crash starts a new era of a session,
 * and may lose the end of the one before. Within an era a client must get each once, in order and with no gap.
 */
export class EventOrder {
  /** By name: each place that it has in an era. A history that a crash cut off may write the same ping as another. */
  readonly #places = new Map<string, { readonly era: string; readonly index: number }[]>();
  readonly #excused = new WeakSet<readonly string[]>();
  readonly #counts = new Map<string, number>();
  /** By login: how many of its pings have been checked, and how they can be read. */
  readonly #checked = new WeakMap<readonly string[], { count: number; readings: Map<string, number>[] }>();

  /** Stops checking a login. A store that forgets what it acked makes a region number its messages a second time. */
  excuse(received: readonly string[]): void {
    this.#excused.add(received);
  }

  noteSent(ping: string, era: string): void {
    const index = this.#counts.get(era) ?? 0;
    this.#counts.set(era, index + 1);
    this.#places.set(ping, [...(this.#places.get(ping) ?? []), { era, index }]);
  }

  /** Checks all that one login has received, a list that only grows. With `liveEra`, it must also have the last of that era. */
  faultsOf(received: readonly string[], liveEra?: string): string[] {
    if (this.#excused.has(received)) return [];
    // A ping with several places can be read in several ways. Each reading has the next index of each era.
    const checked = this.#checked.get(received);
    let readings = checked?.readings ?? [new Map<string, number>()];
    for (const ping of received.slice(checked?.count ?? 0)) {
      const places = this.#places.get(ping) ?? [];
      readings = readings
        .flatMap((next) =>
          places.flatMap(({ era, index }) => ((next.get(era) ?? 0) === index ? new Map(next).set(era, index + 1) : [])),
        )
        .slice(0, MAX_READINGS);
      if (readings.length === 0)
        return [places.length > 0 ? `got ping ${ping} twice, or out of its turn` : 'got a forged ping'];
    }
    this.#checked.set(received, { count: received.length, readings });
    if (liveEra === undefined) return [];
    const missing = (this.#counts.get(liveEra) ?? 0) - Math.max(...readings.map((next) => next.get(liveEra) ?? 0));
    return missing > 0 ? [`lacks its last ${missing} pings`] : [];
  }
}
