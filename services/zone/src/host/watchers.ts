import { CellSet, wholeNumbersOf, type AoiBeacon } from '@fraynet/bus';
import { Membership, type Member } from '@fraynet/cluster';
import type { EntityId } from '@fraynet/schema';
import { equalBytes } from '@noble/ciphers/utils.js';

/** An aoi is sent states for this long after its last beacon. */
const WATCHERS = { maxMembers: 256, silentAfterMs: 2000 };

/** An aoi, with what its last beacon asked for. `cells` and `pins` are the very same objects until they change. */
export interface Watcher extends Member {
  readonly regions: ReadonlySet<number>;
  /** Two aoi processes that ask for the same cells share one set. */
  readonly cells: CellSet;
  /** The entities that it wants wherever they are. */
  readonly pins: ReadonlySet<EntityId>;
}

/** The aoi processes that a zone has heard, and what each of them wants of the world. */
export class Watchers extends Membership<Watcher & { readonly pinBytes: Uint8Array }> {
  constructor() {
    super(WATCHERS);
  }

  /** Returns false if there is no room for a newcomer. Throws `MalformedRowsError`. */
  receiveBeacon(id: string, beacon: AoiBeacon, heardMs: number): boolean {
    const last = this.get(id);
    if (!last) this.forgetSilent(heardMs);
    const alike = [...this.all()].find(({ cells }) => equalBytes(cells.bytes, beacon.cells));
    const cells = alike?.cells ?? new CellSet(beacon.cells);
    const { pins, pinBytes } =
      last && equalBytes(last.pinBytes, beacon.pins)
        ? last
        : { pins: new Set(wholeNumbersOf(beacon.pins, 1)), pinBytes: new Uint8Array(beacon.pins) };
    return this.hear({ id, heardMs, regions: new Set(beacon.regions), cells, pins, pinBytes });
  }

  /** The live ones that follow a region. */
  of(region: number, nowMs: number): Watcher[] {
    const watchers: Watcher[] = [];
    for (const watcher of this.all())
      if (watcher.regions.has(region) && this.isLive(watcher, nowMs)) watchers.push(watcher);
    return watchers;
  }
}
