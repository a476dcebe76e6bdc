import { shown, type KindLayout } from '@fraynet/schema';
import { grown, SlotList } from '@fraynet/world';
import { OWN, type EntityHandle } from '../entities/entities.ts';
import type { RegionState } from '../region-state.ts';

const MAX_RADIUS_M = 10_000;
/** Players are grouped into squares of at least this size, and each group costs one search. */
const MIN_SQUARE_M = 16;
/** Squares that are this many apart share a key, which only widens their search. */
const SQUARES_A_SIDE = 1 << 15;

/** The players in one square, and the bounds that they fill. */
interface Crowd {
  readonly slots: number[];
  minX: number;
  maxX: number;
  minZ: number;
  maxZ: number;
}

/** Finds a region's own entities that have a player near, without visiting those that are far from all. */
export class NearPlayers {
  readonly #state: RegionState;
  readonly #candidates = new SlotList();
  /** By slot. All zeros between calls. */
  #isFound = new Uint8Array(0);

  constructor(state: RegionState) {
    this.#state = state;
  }

  find(kind: KindLayout, radiusM: number): EntityHandle[] {
    this.#checkRadius(radiusM);
    const { entities } = this.#state;
    entities.locateMoved();
    this.#isFound = grown(this.#isFound, entities.store.slotLimit);
    const found: number[] = [];
    for (const crowd of this.#crowds(Math.max(MIN_SQUARE_M, radiusM / 2))) this.#search(crowd, kind, radiusM, found);
    for (const slot of found) this.#isFound[slot] = 0;
    // They are sorted by age, since the order of their slots changes in a restore.
    const { orders } = entities;
    return found.sort((a, b) => orders[a] - orders[b]).map((slot) => entities.at(slot));
  }

  #checkRadius(radiusM: number): void {
    const { count, playerBorderM } = this.#state.layout.regions;
    if (typeof radiusM !== 'number' || !(radiusM >= 0 && radiusM <= MAX_RADIUS_M))
      throw new RangeError(`nearPlayers: radiusM must be from 0 to ${MAX_RADIUS_M}, not ${shown(radiusM)}`);
    if (count > 1 && radiusM > playerBorderM) {
      throw new RangeError(
        `nearPlayers: players are known ${playerBorderM} m across a border, not ${radiusM}; raise regions.playerBorderM`,
      );
    }
  }

  #crowds(squareM: number): Iterable<Crowd> {
    const { entities, ghosts, layout } = this.#state;
    const { store } = entities;
    const crowds = new Map<number, Crowd>();
    const squareOf = (metres: number): number => Math.floor(metres / squareM) & (SQUARES_A_SIDE - 1);
    const add = (slot: number | undefined): void => {
      if (slot === undefined || store.kinds[slot] !== layout.player.index) return;
      const x = store.x[slot];
      const z = store.z[slot];
      const key = squareOf(x) * SQUARES_A_SIDE + squareOf(z);
      const crowd = crowds.get(key) ?? { slots: [], minX: x, maxX: x, minZ: z, maxZ: z };
      if (crowd.slots.push(slot) === 1) crowds.set(key, crowd);
      crowd.minX = Math.min(crowd.minX, x);
      crowd.maxX = Math.max(crowd.maxX, x);
      crowd.minZ = Math.min(crowd.minZ, z);
      crowd.maxZ = Math.max(crowd.maxZ, z);
    };
    for (const player of entities.byKind[layout.player.index]) add(entities.slotOf(player));
    for (const { slot } of ghosts.all()) add(slot);
    return crowds.values();
  }

  #search({ slots, minX, maxX, minZ, maxZ }: Crowd, kind: KindLayout, radiusM: number, found: number[]): void {
    const { store, owners } = this.#state.entities;
    const candidates = this.#candidates;
    const squared = radiusM * radiusM;
    const reachM = radiusM + Math.hypot(maxX - minX, maxZ - minZ) / 2;
    store.collect((minX + maxX) / 2, (minZ + maxZ) / 2, reachM, candidates, kind.index);
    for (let i = 0; i < candidates.length; i++) {
      const slot = candidates.items[i];
      if (this.#isFound[slot] === 1 || owners[slot] !== OWN) continue;
      const x = store.x[slot];
      const z = store.z[slot];
      if (Math.max(minX - x, 0, x - maxX) ** 2 + Math.max(minZ - z, 0, z - maxZ) ** 2 > squared) continue;
      if (!slots.some((player) => store.squaredDistance(player, x, store.y[slot], z) <= squared)) continue;
      this.#isFound[slot] = 1;
      found.push(slot);
    }
  }
}
