import type { ViewerReport } from '@fraynet/bus';
import type { Pace } from '../sending/pace.ts';
import type { TierTable } from './tier-table.ts';
import type { Viewer } from './viewer.ts';

/** Enough for their cache misses to overlap, and few enough for all their memory to stay in the nearest cache. */
const PREFETCHED_VIEWERS = 8;

/** The viewers of one gateway. Its reports keep much the same order, so guessing the next saves most look-ups. */
export class Roster {
  readonly #tiers: TierTable;
  readonly #pace: Pace;
  readonly #byConnection = new Map<number, Viewer>();
  /** In the order of the last send, and of this one so far. */
  #order: Viewer[] = [];
  #nextOrder: Viewer[] = [];
  #listed = 0;
  /** Where in the last order the next row's viewer is likely to be, and how far that order has been prefetched. */
  #expected = 0;
  #prefetched = 0;

  constructor(tiers: TierTable, pace: Pace) {
    this.#tiers = tiers;
    this.#pace = pace;
  }

  /** It is complete only between sends. */
  get viewers(): readonly Viewer[] {
    return this.#order;
  }

  /** The viewer of a report's next row, unless it cannot be served or this send has had it already. */
  list(report: Readonly<ViewerReport>, tick: number): Viewer | undefined {
    const viewer = this.#viewerOf(report, tick);
    if (!viewer) return undefined;
    viewer.listedTick = tick;
    viewer.position = this.#listed;
    this.#nextOrder[this.#listed++] = viewer;
    return viewer;
  }

  /** Ends a send. */
  dropUnlisted(tick: number): void {
    const order = this.#nextOrder;
    order.length = this.#listed;
    if (order.length < this.#byConnection.size)
      for (const viewer of this.#byConnection.values()) if (viewer.listedTick !== tick) this.#drop(viewer);
    this.#nextOrder = this.#order;
    this.#order = order;
    this.#listed = this.#expected = this.#prefetched = 0;
  }

  close(): void {
    for (const viewer of this.#byConnection.values()) this.#drop(viewer);
  }

  #viewerOf({ connection, view, entity, resolved }: Readonly<ViewerReport>, tick: number): Viewer | undefined {
    const known = this.#find(connection);
    if (known?.listedTick === tick) return undefined;
    if (known?.view === view && known.entity === entity) return known;
    // An aoi cannot take over a view that is under way. When no batches come, the gateway starts a new one.
    if (resolved !== 0) return undefined;
    if (known) {
      // The last order still has it, where a second row for its connection could find it.
      known.listedTick = tick;
      this.#drop(known);
    }
    const viewer = this.#tiers.open(connection, view, entity);
    viewer.sendsToRetier = (1 + (connection % this.#pace.retierEverySends)) | 0;
    this.#byConnection.set(connection, viewer);
    return viewer;
  }

  #find(connection: number): Viewer | undefined {
    const order = this.#order;
    const at = this.#expected;
    if (at >= this.#prefetched || at < this.#prefetched - PREFETCHED_VIEWERS) {
      this.#prefetched = Math.min(order.length, at + PREFETCHED_VIEWERS);
      this.#tiers.prefetch(order, at, this.#prefetched);
    }
    const isExpected = at < order.length && order[at].connection === connection;
    const viewer = isExpected ? order[at] : this.#byConnection.get(connection);
    if (viewer) this.#expected = viewer.position + 1;
    return viewer;
  }

  #drop(viewer: Viewer): void {
    this.#byConnection.delete(viewer.connection);
    this.#tiers.close(viewer);
  }
}
