import { checkInteger, checkKeys, checkNumber } from '../checks.ts';
import { DefinitionError } from '../errors.ts';

const MAX_SIDE = 32;
/** An entity is handed off once it is this far outside its region, so one that walks along a border stays put. */
export const HANDOFF_MARGIN_M = 3;

/** How the map is cut into regions, each simulated by one zone. @example regions: { columns: 2, rows: 2, sizeM: 500 } */
export interface RegionOptions {
  /** Along x and along z, up to 32 each. The grid is centred on the origin, and its outer regions have no end. */
  readonly columns: number;
  readonly rows: number;
  /** The side of a region. */
  readonly sizeM: number;
  /** The longest reach of anything that one entity does to another. @defaultValue 50 */
  readonly borderM?: number;
  /** How far across a border players are known, for `world.nearPlayers`. @defaultValue `borderM` */
  readonly playerBorderM?: number;
}

export interface Bounds {
  readonly minX: number;
  readonly maxX: number;
  readonly minZ: number;
  readonly maxZ: number;
}

/** How far a point is outside, along the axis where that is most; negative inside. */
export function distanceOutside({ minX, maxX, minZ, maxZ }: Bounds, x: number, z: number): number {
  return Math.max(minX - x, x - maxX, minZ - z, z - maxZ);
}

/** Regions are numbered along x, then along z. */
export class RegionGrid {
  readonly count: number;
  readonly borderM: number;
  /** How far outside itself a region keeps ghosts: an entity on each side may have crossed by the handoff margin. */
  readonly ghostM: number;
  /** The same two, for players. */
  readonly playerBorderM: number;
  readonly playerGhostM: number;
  readonly #columns: number;
  readonly #rows: number;
  readonly #sizeM: number;

  constructor(options: RegionOptions = { columns: 1, rows: 1, sizeM: 1000 }) {
    checkKeys('regions', options, ['columns', 'rows', 'sizeM', 'borderM', 'playerBorderM']);
    this.#columns = checkInteger('regions.columns', options.columns, 1, MAX_SIDE);
    this.#rows = checkInteger('regions.rows', options.rows, 1, MAX_SIDE);
    this.#sizeM = checkNumber('regions.sizeM', options.sizeM, 1, 1e7);
    this.borderM = checkNumber('regions.borderM', options.borderM ?? 50, 0, 1e7);
    this.ghostM = this.borderM + 2 * HANDOFF_MARGIN_M;
    this.playerBorderM = checkNumber('regions.playerBorderM', options.playerBorderM ?? this.borderM, this.borderM, 1e7);
    this.playerGhostM = this.playerBorderM + 2 * HANDOFF_MARGIN_M;
    this.count = this.#columns * this.#rows;
    const leastM = this.playerGhostM + HANDOFF_MARGIN_M;
    if (this.count > 1 && this.#sizeM < leastM) {
      const reach = this.playerBorderM > this.borderM ? 'playerBorderM' : 'borderM';
      throw new DefinitionError(`regions.sizeM is ${this.#sizeM}; with this ${reach} it must be at least ${leastM}`);
    }
  }

  describe(): unknown {
    return [this.#columns, this.#rows, this.#sizeM, this.borderM];
  }

  regionAt(x: number, z: number): number {
    return this.#cellOf(z, this.#rows) * this.#columns + this.#cellOf(x, this.#columns);
  }

  /** A region from `count` on is left over from a larger grid. It has no land, so every point is outside it. */
  boundsOf(region: number): Bounds {
    if (region >= this.count) return { minX: Infinity, maxX: -Infinity, minZ: Infinity, maxZ: -Infinity };
    const column = region % this.#columns;
    const row = Math.floor(region / this.#columns);
    return {
      minX: this.#edge(column, this.#columns),
      maxX: this.#edge(column + 1, this.#columns),
      minZ: this.#edge(row, this.#rows),
      maxZ: this.#edge(row + 1, this.#rows),
    };
  }

  /** Adds the regions that come within `reachM` of some bounds to `regions`. */
  collect({ minX, maxX, minZ, maxZ }: Bounds, reachM: number, regions: Set<number>): Set<number> {
    const lastColumn = this.#cellOf(maxX + reachM, this.#columns);
    for (let row = this.#cellOf(minZ - reachM, this.#rows); row <= this.#cellOf(maxZ + reachM, this.#rows); row++) {
      for (let column = this.#cellOf(minX - reachM, this.#columns); column <= lastColumn; column++)
        regions.add(row * this.#columns + column);
    }
    return regions;
  }

  /** Those that touch it, if only at a corner. */
  neighboursOf(region: number): number[] {
    if (region >= this.count) return [];
    return [...this.collect(this.boundsOf(region), this.#sizeM / 2, new Set())].filter((other) => other !== region);
  }

  #cellOf(metres: number, count: number): number {
    return Math.min(count - 1, Math.max(0, Math.floor(metres / this.#sizeM + count / 2)));
  }

  #edge(cell: number, count: number): number {
    return cell === 0 ? -Infinity : cell === count ? Infinity : (cell - count / 2) * this.#sizeM;
  }
}
