import type { Report } from '@fraynet/rooms';
import {
  MAX_PROBE_TICKS,
  type ChecksumRun,
  type Datagram,
  type Frame,
  type RollbackLayout,
} from '@fraynet/rooms/rollback';

/** If probes have not found the first tick that differs in this long, the earliest known difference is reported. */
const SEARCH_MS = 3000;
export const NO_CHECKSUMS: ChecksumRun = { firstTick: 0, checksums: [] };

interface Comparison {
  sameTick: number;
  differentTick: number;
  /** A checksum of a tick that we have yet to confirm. */
  early?: ChecksumRun;
}

/**
 * Compares our confirmed checksums with the other peers'. Each checksum covers all earlier ticks, so it is enough to
 * send the newest. Once two peers differ, each also sends a probe: a run of checksums from the last tick on which they
 * agreed. That goes on until one of them sees the first tick that differs.
 */
export class DesyncFinder {
  readonly #checksums: Uint32Array;
  readonly #firstTick: number;
  #newestTick: number;
  readonly #bySeat = new Map<number, Comparison>();
  #searchMs: number | undefined;

  constructor(layout: RollbackLayout, first: Frame) {
    this.#checksums = new Uint32Array(4 * layout.historyTicks);
    this.#firstTick = this.#newestTick = first.tick;
    this.add(first);
  }

  get newest(): ChecksumRun {
    return this.#run(this.#newestTick);
  }

  get probe(): ChecksumRun {
    for (const { sameTick, differentTick } of this.#bySeat.values())
      if (differentTick < Infinity) return this.#run(Math.max(sameTick, this.#oldestTick));
    return NO_CHECKSUMS;
  }

  get #oldestTick(): number {
    return Math.max(this.#firstTick, this.#newestTick - this.#checksums.length + 1);
  }

  add({ tick, checksum }: Frame): void {
    this.#newestTick = tick;
    this.#checksums[tick % this.#checksums.length] = checksum;
  }

  take(seat: number, { newest, probe }: Datagram): void {
    const comparison = this.#bySeat.get(seat) ?? { sameTick: this.#firstTick - 1, differentTick: Infinity };
    this.#bySeat.set(seat, comparison);
    if (comparison.early && comparison.early.firstTick <= this.#newestTick) {
      this.#compare(comparison, comparison.early);
      comparison.early = undefined;
    }
    if (newest.firstTick > this.#newestTick) comparison.early ??= newest;
    this.#compare(comparison, newest);
    this.#compare(comparison, probe);
  }

  differsFrom(seat: number): boolean {
    return (this.#bySeat.get(seat)?.differentTick ?? Infinity) < Infinity;
  }

  verdict(nowMs: number): Report['desync'] {
    for (const [seat, { sameTick, differentTick }] of this.#bySeat) {
      if (differentTick === Infinity) continue;
      this.#searchMs ??= nowMs;
      if (differentTick <= sameTick + 1 || nowMs - this.#searchMs > SEARCH_MS) return { tick: differentTick, seat };
    }
    return null;
  }

  #compare(comparison: Comparison, { firstTick, checksums }: ChecksumRun): void {
    checksums.forEach((checksum, index) => {
      const tick = firstTick + index;
      if (tick < this.#oldestTick || tick > this.#newestTick) return;
      if (checksum === this.#at(tick)) comparison.sameTick = Math.max(comparison.sameTick, tick);
      else comparison.differentTick = Math.min(comparison.differentTick, tick);
    });
  }

  #run(firstTick: number): ChecksumRun {
    const checksums = [];
    for (let tick = firstTick; tick <= this.#newestTick && checksums.length < MAX_PROBE_TICKS; tick++)
      checksums.push(this.#at(tick));
    return { firstTick, checksums };
  }

  #at(tick: number): number {
    return this.#checksums[tick % this.#checksums.length];
  }
}
