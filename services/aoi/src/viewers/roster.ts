import { readReportRows, type ViewerReport } from '@fraynet/bus';
import { Viewer } from './viewer.ts';

/** Enough for their cache misses to overlap, and few enough for all their memory to stay in the nearest cache. */
const PREFETCHED_VIEWERS = 8;

/** The viewers of one gateway. */
export class Roster {
  /** Keeps the reads of `#prefetch` from being optimized away. */
  prefetched = 0;
  readonly #byConnection = new Map<number, Viewer>();
  /** By row of the reports. Their order seldom changes, so the last send's saves most look-ups. */
  readonly #byRow: (Viewer | undefined)[] = [];

  get viewers(): Iterable<Viewer> {
    return this.#byConnection.values();
  }

  /**
   * Calls `serve` once for each viewer that the reports list, and drops the others. A new viewer has its tiers chosen again
   * within `choiceSends`.
   */
  forEachListed(
    reports: Uint8Array,
    tick: number,
    choiceSends: number,
    serve: (viewer: Viewer, report: Readonly<ViewerReport>) => void,
  ): void {
    const byRow = this.#byRow;
    let row = 0;
    let listed = 0;
    readReportRows(reports, (report) => {
      if (row % PREFETCHED_VIEWERS === 0) this.#prefetch(row, Math.min(byRow.length, row + PREFETCHED_VIEWERS));
      const viewer = (byRow[row] = this.#viewerOf(report, byRow.at(row++), tick, choiceSends));
      if (!viewer) return;
      viewer.listedTick = tick;
      listed++;
      serve(viewer, report);
    });
    byRow.length = row;
    if (listed === this.#byConnection.size) return;
    for (const { connection, listedTick } of this.viewers)
      if (listedTick !== tick) this.#byConnection.delete(connection);
  }

  /** Undefined if the row's viewer cannot be served, or this send has had it already. */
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
    return viewer;
  }

  /**
   * A viewer has left the CPU's cache by its next send. Misses that are asked for together overlap, where a send would
   * wait for them one by one, so this reads a word of all that some viewers will need. Each loop finds the addresses
   * for the next.
   */
  #prefetch(from: number, to: number): void {
    const byRow = this.#byRow;
    let bits = 0;
    for (let step = 0; step < Viewer.PREFETCH_STEPS; step++)
      for (let row = from; row < to; row++) bits |= byRow[row]?.prefetch(step) ?? 0;
    this.prefetched = bits & 1;
  }
}
