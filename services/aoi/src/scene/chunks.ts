import { CHUNK_BITS, CHUNK_SIZE } from '@fraynet/replication';
import { Detail } from '@fraynet/schema';
import { firstSlot, groupsFor, grown, VISIBLE_TO_ALL, type EntityStore } from '@fraynet/world';

// A chunk's masks, each with a bit for a slot, and its kind:  | reaches far | is moving | is hidden from some | kind |
const FAR = 0;
const MOVING = 1;
const HIDDEN = 2;
const KIND = 3;
const MASKS_SHIFT = 2;
/** The kind of a chunk whose far entities are of more than one. */
const MIXED = -1;

// A ball around its far entities:  | x | y | z | radius |
export const BALL_X = 0;
export const BALL_Y = 1;
export const BALL_Z = 2;
export const BALL_RADIUS = 3;
export const BALL_SHIFT = 2;

/** The most of the far radius that a chunk of scenery's ball may have. */
const SCENERY_SHARE = 0.25;

/** Band numbers wrap at this count, which can only add candidates. */
const BANDS = 32;
/** A band is this many times the far radius wide, so that rounding cannot lose an entity. */
const BAND_WIDTH = 1.01;

/**
 * What the far tier needs to know of each chunk of 32 slots, so that a viewer can deal with a whole chunk at once.
 * A chunk of handles on the wire is the same as a group of slots in the store.
 *
 * Entities that come to the mirror together get their slots by place. So a chunk of scenery has a small ball around it,
 * and most viewers pass over it. A chunk of wanderers has a large one. For those, the map is cut along each axis into
 * bands as wide as the far radius, and a chunk has a mask for each band.
 */
export class Chunks {
  count = 0;
  /** It is replaced when it grows. */
  balls = new Float64Array(0);
  readonly #store: EntityStore;
  readonly #farM: number;
  readonly #bandsPerM: number;
  #masks = new Int32Array(0);
  #newsTicks = new Float64Array(0);
  /** By chunk: a number that changes whenever anything in it does. */
  #editions = new Int32Array(0);
  /** By chunk: the masks of the bands along x, and then of those along z. */
  #bands = new Int32Array(0);

  constructor(store: EntityStore, farM: number) {
    this.#store = store;
    this.#farM = farM;
    this.#bandsPerM = 1 / (farM * BAND_WIDTH);
  }

  /** Makes room for all of the store's slots. */
  cover(): void {
    const count = (this.count = groupsFor(this.#store.slotLimit));
    this.balls = grown(this.balls, count << BALL_SHIFT);
    this.#masks = grown(this.#masks, count << MASKS_SHIFT);
    this.#newsTicks = grown(this.#newsTicks, count);
    this.#editions = grown(this.#editions, count);
    this.#bands = grown(this.#bands, 2 * BANDS * count);
  }

  /** Reads a chunk's entities afresh. */
  load(chunk: number, moving: number): void {
    const { ids, kinds, reaches, visibleTo, slotLimit } = this.#store;
    let far = 0;
    let hidden = 0;
    let kind = 0;
    for (let slot = chunk << CHUNK_BITS, end = Math.min(slotLimit, slot + CHUNK_SIZE); slot < end; slot++) {
      if (ids[slot] === 0 || reaches[slot] !== Detail.far) continue;
      kind = far === 0 || kind === kinds[slot] ? kinds[slot] : MIXED;
      far |= 1 << slot;
      if (visibleTo[slot] !== VISIBLE_TO_ALL) hidden |= 1 << slot;
    }
    const at = chunk << MASKS_SHIFT;
    this.#masks[at + FAR] = far;
    this.#masks[at + MOVING] = moving;
    this.#masks[at + HIDDEN] = hidden;
    this.#masks[at + KIND] = kind;
    this.#editions[chunk]++;
    this.#locate(chunk, far);
  }

  /** Something that bare pages do not carry has happened to one of the chunk's entities. */
  noteNews(chunk: number, tick: number): void {
    this.#newsTicks[chunk] = tick;
  }

  newsTickOf(chunk: number): number {
    return this.#newsTicks[chunk];
  }

  editionOf(chunk: number): number {
    return this.#editions[chunk];
  }

  /** Whether it is full of far entities that are all at rest, and close together. */
  isScenery(chunk: number): boolean {
    const isCompact = this.balls[(chunk << BALL_SHIFT) + BALL_RADIUS] <= SCENERY_SHARE * this.#farM;
    return isCompact && this.movingIn(chunk) === 0 && this.#masks[(chunk << MASKS_SHIFT) + FAR] === -1;
  }

  movingIn(chunk: number): number {
    return this.#masks[(chunk << MASKS_SHIFT) + MOVING];
  }

  isMoving(slot: number): boolean {
    return (this.movingIn(slot >> CHUNK_BITS) & (1 << slot)) !== 0;
  }

  /** The entities that reach the far tier, and that a player in these visibility groups may see. */
  shownTo(chunk: number, groups: number): number {
    const { visibleTo } = this.#store;
    let shown = this.#masks[(chunk << MASKS_SHIFT) + FAR];
    for (let left = this.#masks[(chunk << MASKS_SHIFT) + HIDDEN]; left !== 0; left &= left - 1)
      if ((visibleTo[firstSlot(chunk, left)] & groups) === 0) shown ^= left & -left;
    return shown;
  }

  /** Those of `members` that are of the first one's kind. */
  ofFirstKind(chunk: number, members: number): number {
    if (this.#masks[(chunk << MASKS_SHIFT) + KIND] !== MIXED) return members;
    const { kinds } = this.#store;
    const kind = kinds[firstSlot(chunk, members)];
    let same = 0;
    for (let left = members; left !== 0; left &= left - 1)
      if (kinds[firstSlot(chunk, left)] === kind) same |= left & -left;
    return same;
  }

  /** The first chunk from `from` on whose ball comes within the far radius of a point on the ground, or `to`. */
  nextInReach(from: number, to: number, x: number, z: number): number {
    const { balls } = this;
    const farM = this.#farM;
    for (let chunk = from; chunk < to; chunk++) {
      const at = chunk << BALL_SHIFT;
      const dx = balls[at + BALL_X] - x;
      const dz = balls[at + BALL_Z] - z;
      const reachM = farM + balls[at + BALL_RADIUS];
      if (dx * dx + dz * dz <= reachM * reachM) return chunk;
    }
    return to;
  }

  /** A mask that has all of the chunk's far entities within the far radius of a point, and some beyond. */
  around(chunk: number, x: number, z: number): number {
    const at = 2 * BANDS * chunk;
    return this.#inOrBeside(at, this.#bandOf(x)) & this.#inOrBeside(at + BANDS, this.#bandOf(z));
  }

  /** A chunk with no far entity gets a ball that is nowhere. */
  #locate(chunk: number, far: number): void {
    const { x, y, z } = this.#store;
    const bands = this.#bands;
    const at = 2 * BANDS * chunk;
    let minX = Infinity;
    let minY = Infinity;
    let minZ = Infinity;
    let maxX = -Infinity;
    let maxY = -Infinity;
    let maxZ = -Infinity;
    bands.fill(0, at, at + 2 * BANDS);
    for (let left = far; left !== 0; left &= left - 1) {
      const slot = firstSlot(chunk, left);
      bands[at + this.#bandOf(x[slot])] |= 1 << slot;
      bands[at + BANDS + this.#bandOf(z[slot])] |= 1 << slot;
      minX = Math.min(minX, x[slot]);
      minY = Math.min(minY, y[slot]);
      minZ = Math.min(minZ, z[slot]);
      maxX = Math.max(maxX, x[slot]);
      maxY = Math.max(maxY, y[slot]);
      maxZ = Math.max(maxZ, z[slot]);
    }
    const ball = chunk << BALL_SHIFT;
    this.balls[ball + BALL_X] = (minX + maxX) / 2;
    this.balls[ball + BALL_Y] = (minY + maxY) / 2;
    this.balls[ball + BALL_Z] = (minZ + maxZ) / 2;
    this.balls[ball + BALL_RADIUS] = Math.sqrt((maxX - minX) ** 2 + (maxY - minY) ** 2 + (maxZ - minZ) ** 2) / 2;
  }

  #bandOf(metres: number): number {
    return Math.floor(metres * this.#bandsPerM) & (BANDS - 1);
  }

  #inOrBeside(at: number, band: number): number {
    const bands = this.#bands;
    return bands[at + ((band - 1) & (BANDS - 1))] | bands[at + band] | bands[at + ((band + 1) & (BANDS - 1))];
  }
}
