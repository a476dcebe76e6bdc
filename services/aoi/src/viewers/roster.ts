import { readReportRows, type ViewerReport } from '@fraynet/bus';
import type { EntityStore } from '@fraynet/world';
import { Viewer } from './viewer.ts';

/** Enough for their cache misses to overlap, and few enough for all their memory to stay in the nearest cache. */
const PREFETCHED_VIEWERS = 8;
/** Viewers are put in order this often, along strips of the map that are this wide. */
const SORT_SENDS = 16;
const STRIP_M = 8;

/**
 * The viewers of one gateway. They are served in the order of their places, because neighbours are sent much the same
 * entities, which are then still in the CPU's cache. In each send, call `takeReports` and then `forEach`.
 */
export class Roster {
  viewers: Viewer[] = [];
  /** Keeps the reads of `#prefetch` from being optimized away. */
  prefetched = 0;
  readonly #byConnection = new Map<number, Viewer>();
  /** By row of the reports. Their order seldom changes, so the last send's saves most look-ups. */
  readonly #byRow: (Viewer | undefined)[] = [];
  #sends = 0;

  /** Gives each viewer its report, and drops those that have none. A new one has its tiers chosen again within `choiceSends`. */
  takeReports(reports: Uint8Array, tick: number, choiceSends: number): void {
    const byRow = this.#byRow;
    let row = 0;
    let listed = 0;
    readReportRows(reports, (report) => {
      const viewer = this.#viewerOf(report, row < byRow.length ? byRow[row] : undefined, tick, choiceSends);
      byRow[row++] = viewer;
      viewer?.takeReport(report, tick);
      listed += Number(viewer !== undefined);
    });
    byRow.length = row;
    if (listed === this.viewers.length) return;
    this.viewers = this.viewers.filter(
      (viewer) => viewer.listedTick === tick && this.#byConnection.get(viewer.connection) === viewer,
    );
    for (const { connection, listedTick } of this.#byConnection.values())
      if (listedTick !== tick) this.#byConnection.delete(connection);
  }

  forEach(store: Pick<EntityStore, 'x' | 'z'>, serve: (viewer: Viewer) => void): void {
    const { viewers } = this;
    if (this.#sends++ % SORT_SENDS === 0) sortByPlace(viewers, store);
    for (let i = 0; i < viewers.length; i++) {
      if (i % PREFETCHED_VIEWERS === 0) this.#prefetch(i, Math.min(viewers.length, i + PREFETCHED_VIEWERS));
      serve(viewers[i]);
    }
  }

  /** Undefined if the row's viewer cannot be served, or this send has had a row for it already. */
  #viewerOf(
    report: Readonly<ViewerReport>,
    guess: Viewer | undefined,
    tick: number,
    choiceSends: number,
  ): Viewer | undefined {
    const { connection, view, entity, resolved } = report;
    const known = guess?.connection === connection ? guess : this.#byConnection.get(connection);
    if (known?.listedTick === tick) return undefined;
    if (known?.view === view && known.entity === entity) return known;
    // An aoi cannot take over a view that is under way. When no batches come, the gateway starts a new one.
    if (resolved !== 0) return undefined;
    // A second row for the connection could still find the old viewer by its guess.
    if (known) known.listedTick = tick;
    const viewer = new Viewer(connection, view, entity, (1 + (connection % choiceSends)) | 0);
    this.#byConnection.set(connection, viewer);
    this.viewers.push(viewer);
    return viewer;
  }

  /**
   * A viewer has left the CPU's cache by its next send. Misses that are asked for together overlap, where a send would
   * wait for them one by one, so this reads a word of all that some viewers will need. Each step finds the addresses
   * for the next.
   */
  #prefetch(from: number, to: number): void {
    const { viewers } = this;
    let bits = 0;
    for (let step = 0; step < Viewer.PREFETCH_STEPS; step++)
      for (let i = from; i < to; i++) bits |= viewers[i].prefetch(step);
    this.prefetched = bits & 1;
  }
}

function sortByPlace(viewers: Viewer[], { x, z }: Pick<EntityStore, 'x' | 'z'>): void {
  const unsorted = viewers.slice();
  // A key is the strip, the place along it, and the index. Each wraps, which can only put strangers side by side.
  const keys = Float64Array.from(unsorted, ({ slot }, index) => {
    const place = slot < 0 ? 0 : (((z[slot] / STRIP_M) & 0x3fff) << 16) | (x[slot] & 0xffff);
    return place * unsorted.length + index;
  });
  keys.sort().forEach((key, i) => (viewers[i] = unsorted[key % unsorted.length]));
}
