import { bytesOf, CELL_COUNT, CellGrid, CellSet, type AoiBeacon, type Reports } from '@fraynet/bus';
import { TIER_REACH } from '@fraynet/replication';
import type { EntityId, GameLayout } from '@fraynet/schema';
import type { Mirror } from './mirror.ts';

/** A place is asked for from this far before anything in it can come into view. */
const LEAD_M = 20;
/** A cell or a region that no viewer has needed for this long is let go. */
export const UNNEEDED_MS = 3000;
/** The most entities that an aoi asks for by id. Viewers' own come first. */
const MAX_PINS = 16_384;
/** Makes one key of a cell's column and row. */
const ROW_STRIDE = 2 ** 26;

/** A box round the viewers in one cell. */
type Box = Record<'minX' | 'maxX' | 'minZ' | 'maxZ', number>;

export interface Viewers {
  /** Calls `visit` with each viewer's own entity. */
  forEachEntity(visit: (entity: EntityId) => void): void;
}

interface Review {
  readonly regions: Set<number>;
  /** Whether the request has gained a cell or a pin. */
  readonly hasGrown: boolean;
  /** Whether there were more pins than it may ask for. */
  readonly hasExcessPins: boolean;
}

/**
 * Works out how much of the world an aoi needs: the regions and the cells that its viewers can see or hear into, and its
 * pins. A pin asks for one entity wherever it is, such as a viewer that has yet to be found, or one that is promoted.
 */
export class Coverage {
  /** For the aoi's beacons. */
  request: Pick<AoiBeacon, 'cells' | 'pins'> = { cells: new CellSet().bytes, pins: new Uint8Array(0) };
  readonly #layout: GameLayout;
  readonly #grid: CellGrid;
  readonly #reachM: number;
  /** By cell: when a viewer last needed it. */
  readonly #neededMs = new Float64Array(CELL_COUNT).fill(-Infinity);
  /** By gateway: the promotions in its last reports, such as those of parties. */
  readonly #parties = new Map<string, { readonly promotions: Reports['promotions']; readonly heardMs: number }>();
  #cells = new CellSet();
  #pins = new Set<EntityId>();

  constructor(layout: GameLayout) {
    const { interest, events } = layout;
    const earshotsM = events.list.map(({ audience }) => (typeof audience === 'object' ? audience.withinM : 0));
    this.#layout = layout;
    this.#grid = new CellGrid(interest.far.radiusM);
    this.#reachM = Math.max(interest.far.radiusM * TIER_REACH, ...earshotsM) + LEAD_M;
  }

  noteParties(gateway: string, promotions: Reports['promotions'], heardMs: number): void {
    if (promotions?.length) this.#parties.set(gateway, { promotions, heardMs });
    else this.#parties.delete(gateway);
  }

  /** Brings `request` up to date. */
  review(mirror: Mirror, viewers: Viewers, nowMs: number): Review {
    const { store, players } = mirror;
    const regions = new Set<number>();
    const pins = new Set<EntityId>();
    const promoted = this.#partyMembers(nowMs);
    const boxes = new Map<number, Box>();
    viewers.forEachEntity((entity) => {
      const slot = store.slotOf(entity);
      const region = slot === undefined ? undefined : mirror.regionAt(slot);
      if (region === undefined) pins.add(entity);
      else regions.add(region);
      if (slot === undefined) return;
      this.#enclose(boxes, store.x[slot], store.z[slot]);
      for (const id of players.promotedAt(slot)) promoted.push(id);
    });
    for (const box of boxes.values()) {
      this.#layout.regions.collect(box, this.#reachM, regions);
      this.#grid.forEachNear(box, this.#reachM, (cell) => (this.#neededMs[cell] = nowMs));
    }

    const cells = new CellSet();
    let hasGrown = false;
    for (let cell = 0; cell < CELL_COUNT; cell++) {
      if (nowMs - this.#neededMs[cell] > UNNEEDED_MS) continue;
      cells.add(cell);
      hasGrown ||= !this.#cells.has(cell);
    }
    for (const id of promoted) {
      const slot = store.slotOf(id);
      if (slot === undefined || !cells.has(this.#grid.cellAt(store.x[slot], store.z[slot]))) pins.add(id);
    }
    const ids = [...pins].filter((id) => Number.isSafeInteger(id) && id > 0).slice(0, MAX_PINS);
    hasGrown ||= ids.some((id) => !this.#pins.has(id));
    this.#cells = cells;
    this.#pins = pins;
    this.request = { cells: cells.bytes, pins: bytesOf(Float64Array.from(ids).sort()) };
    return { regions, hasGrown, hasExcessPins: pins.size > MAX_PINS };
  }

  #partyMembers(nowMs: number): EntityId[] {
    for (const [gateway, { heardMs }] of this.#parties)
      if (nowMs - heardMs > UNNEEDED_MS) this.#parties.delete(gateway);
    return [...this.#parties.values()].flatMap(({ promotions = [] }) => promotions.flatMap(({ entities }) => entities));
  }

  #enclose(boxes: Map<number, Box>, x: number, z: number): void {
    const key = this.#grid.lineAt(z) * ROW_STRIDE + this.#grid.lineAt(x);
    const box = boxes.get(key);
    if (!box) {
      boxes.set(key, { minX: x, maxX: x, minZ: z, maxZ: z });
      return;
    }
    box.minX = Math.min(box.minX, x);
    box.maxX = Math.max(box.maxX, x);
    box.minZ = Math.min(box.minZ, z);
    box.maxZ = Math.max(box.maxZ, z);
  }
}
