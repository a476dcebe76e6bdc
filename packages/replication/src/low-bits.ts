import {
  bitsFor,
  Detail,
  joinPackings,
  type BitReader,
  type BitWriter,
  type GameLayout,
  type KindLayout,
  type NumberField,
  type Packing,
} from '@fraynet/schema';

// Ticks and positions travel as their low bits alone. The reader knows roughly what the value is, and takes the nearest
// one that has those bits. Ticks never wrap in memory.

/** An entity is only ever sent in a tier while it is within this many times the tier's radius. */
export const TIER_REACH = 1.2;

export function writeTick(out: BitWriter, tick: number, bits: number): void {
  out.bits(tick % (1 << bits), bits);
}

/** `nearTick` may be a clock's reading, between two ticks. */
export function readTick(input: BitReader, nearTick: number, bits: number): number {
  return nearestWithLowBits(input.bits(bits), Math.floor(nearTick), bits);
}

/** The number closest to `near` whose low `bits` bits are `low`. */
function nearestWithLowBits(low: number, near: number, bits: number): number {
  const unused = 32 - bits;
  return near + (((low - near) << unused) >> unused);
}

/**
 * Writes and reads positions as their low bits. An entity in a tier is known to be close to its viewer, so those bits
 * and the viewer's own position, which heads each batch, say where it is. The bits are the same for every viewer, so
 * all share one record, however large the world.
 */
export class PositionWindow {
  /** The same bits as `write` gives, unless an axis is too wide for a packing. */
  readonly packing: Packing | undefined;
  readonly #axes: readonly NumberField[];
  readonly #detail: Detail;
  /** By axis: how many low bits are sent, or 0 where the whole value is no longer. */
  readonly bits: readonly number[];
  /** The viewer's place that `read` was last given, and that place in the steps of this detail. */
  readonly #originM = new Float64Array(3).fill(NaN);
  readonly #origin = new Int32Array(3);

  constructor(layout: GameLayout, kind: KindLayout, detail: Detail, radiusM: number) {
    this.#axes = kind.axes;
    this.#detail = detail;
    this.bits = kind.axes.map((axis, index) => {
      const reachM = radiusM * TIER_REACH + layout.player.axes[index].stepAt(Detail.far);
      // Rounding the origin and the entity may each add a step.
      const span = 2 * (Math.ceil(reachM / axis.stepAt(detail)) + 2);
      return span < 2 ** 31 && bitsFor(span) < axis.bitsAt(detail) ? bitsFor(span) : 0;
    });
    this.packing = joinPackings(
      kind.axes.map((axis, i) =>
        this.bits[i] === 0 ? axis.packing(i, detail) : axis.lowBitsPacking(i, detail, this.bits[i]),
      ),
    );
  }

  write(out: BitWriter, lanes: Int32Array, at: number): void {
    if (this.packing) {
      out.packed(this.packing, lanes, at);
      return;
    }
    for (let i = 0; i < 3; i++) {
      if (this.bits[i] === 0) this.#axes[i].write(out, lanes, at + i, this.#detail);
      else out.bits(this.#axes[i].coarsen(lanes[at + i], this.#detail), this.bits[i]);
    }
  }

  read(input: BitReader, lanes: Int32Array, originM: Float64Array): void {
    for (let i = 0; i < 3; i++) {
      const axis = this.#axes[i];
      const bits = this.bits[i];
      if (bits === 0) {
        axis.read(input, lanes, i, this.#detail);
        continue;
      }
      if (originM[i] !== this.#originM[i]) {
        this.#originM[i] = originM[i];
        this.#origin[i] = axis.coarsen(axis.toLane(originM[i], 'clamp'), this.#detail);
      }
      lanes[i] = axis.refine(nearestWithLowBits(input.bits(bits), this.#origin[i], bits), this.#detail);
    }
  }
}
