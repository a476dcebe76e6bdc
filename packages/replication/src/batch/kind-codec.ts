// How one kind's components are written and read in one tier. A position is handled apart from the rest, as a place in
// a box, and counts in the steps of that tier.
import {
  bitsOfPacking,
  joinPackings,
  packedWord,
  type BitReader,
  type BitWriter,
  type GameLayout,
  type GroundAt,
  type KindLayout,
  type NumberField,
  type Packing,
} from '@fraynet/schema';
import { lowestBit, pairMaskOf, type TierDetail } from './format.ts';

/** A tail of more bits than this is not compared. */
const MAX_TAIL_BITS = 24;

/** Where an entity is, in the steps of a tier. */
export class Pose {
  x = 0;
  y = 0;
  z = 0;
  /** Whether the ground under x and z tells its height as well as y would. */
  isGrounded = false;
}

/** Along one axis: `bits` bits say how far a place is above `low`. */
export class Range {
  low = 0;
  bits = 0;
  /** How many places that makes. */
  size = 1;

  set(low: number, bits: number): void {
    this.low = low;
    this.bits = bits;
    this.size = bits < 30 ? 1 << bits : 2 ** bits;
  }

  holds(place: number): boolean {
    return place >= this.low && place - this.low < this.size;
  }
}

/** The places that a context's window, or a page, can name. */
export class Box {
  readonly x = new Range();
  readonly y = new Range();
  readonly z = new Range();
  readonly ranges = [this.x, this.y, this.z];
  /** Whether heights are left out, because the entities stand on the ground. */
  isGrounded = false;

  holds({ x, y, z, isGrounded }: Readonly<Pose>): boolean {
    return this.x.holds(x) && this.z.holds(z) && (this.isGrounded ? isGrounded : this.y.holds(y));
  }

  /** Writes what `KindCodec.readPosition` reads. The box must hold the pose. */
  write(out: BitWriter, { x, y, z }: Readonly<Pose>): void {
    out.bits(x - this.x.low, this.x.bits);
    out.bits(z - this.z.low, this.z.bits);
    if (!this.isGrounded) out.bits(y - this.y.low, this.y.bits);
  }
}

export class KindCodec {
  readonly kind: KindLayout;
  readonly detail: TierDetail;
  /** How many components the tier has. */
  readonly count: number;
  readonly pairMask: number;
  /** By axis: the lowest place in the world, and the bits that name any place in it. */
  readonly lows: readonly number[];
  readonly widths: readonly number[];
  readonly stepM: number;
  /** Infinity unless its fields have fixed sizes. */
  readonly tailBits: number;
  /** Whether `tailOf` can tell one tail from another. */
  readonly hasShortTail: boolean;
  readonly #playerAxes: readonly NumberField[];
  readonly #groundAt: GroundAt;
  /** How many lanes a height may be from the ground, and still be as close to it as rounding would leave it. */
  readonly #groundSlack: number;
  /** By component, where its fields have fixed sizes. The anchor's is that of its tail. */
  readonly #packings: (Packing | undefined)[];

  constructor(layout: GameLayout, kind: KindLayout, detail: TierDetail) {
    const codes = kind.axes.map((axis) => axis.laneCodes(0, detail)[0]);
    const tail = kind.components[0].struct.members.slice(1);
    this.kind = kind;
    this.detail = detail;
    this.count = kind.countAt[detail];
    this.pairMask = pairMaskOf(kind, detail);
    this.lows = codes.map(({ low }) => low);
    this.widths = codes.map(({ bits }) => bits);
    this.stepM = kind.axes[0].stepAt(detail);
    this.#playerAxes = layout.player.axes;
    this.#groundAt = layout.groundAt;
    this.#groundSlack = codes[1].ratio / 2;
    this.#packings = kind.components.map(({ struct, at, index }) =>
      index > 0 ? struct.packing(at, detail) : joinPackings(tail.map(({ field, at }) => field.packing(at, detail))),
    );
    this.tailBits = bitsOfPacking(this.#packings[0]);
    this.hasShortTail = this.tailBits <= MAX_TAIL_BITS;
  }

  /** Fills in `pose` from an entity's row. */
  locate(lanes: Int32Array, base: number, pose: Pose): void {
    const { detail } = this;
    const { axes } = this.kind;
    pose.x = axes[0].coarsen(lanes[base], detail);
    pose.y = axes[1].coarsen(lanes[base + 1], detail);
    pose.z = axes[2].coarsen(lanes[base + 2], detail);
    const groundLane = this.#groundLane(axes[0].refine(pose.x, detail), axes[2].refine(pose.z, detail));
    pose.isGrounded = Math.abs(groundLane - lanes[base + 1]) <= this.#groundSlack;
  }

  /** The bits of a short tail. */
  tailOf(lanes: Int32Array, base: number): number {
    const packing = this.#packings[0];
    return packing ? packedWord(packing, lanes, base) : 0;
  }

  /** Makes `box` a window of `bits` bits around a player's position. Where the world is no wider, it is the world. */
  aim(box: Box, playerLanes: Int32Array, bits: number): void {
    for (let i = 0; i < 3; i += box.isGrounded ? 2 : 1) {
      const axis = this.kind.axes[i];
      const playerAxis = this.#playerAxes[i];
      const lane = axis === playerAxis ? playerLanes[i] : axis.toLane(playerAxis.toValue(playerLanes[i]), 'clamp');
      if (bits >= this.widths[i]) box.ranges[i].set(this.lows[i], this.widths[i]);
      else box.ranges[i].set(axis.coarsen(lane, this.detail) - (1 << (bits - 1)), bits);
    }
  }

  /** Writes the components in `mask`, all but the position. */
  write(out: BitWriter, mask: number, lanes: Int32Array, base: number): void {
    for (let left = mask; left !== 0; left &= left - 1) {
      const index = lowestBit(left);
      const packing = this.#packings[index];
      const { struct, at } = this.kind.components[index];
      if (packing) out.packed(packing, lanes, base);
      else if (index > 0) struct.write(out, lanes, base + at, this.detail);
      else for (const member of struct.members.slice(1)) member.field.write(out, lanes, base + member.at, this.detail);
    }
  }

  /** Reads what `write` wrote. */
  read(input: BitReader, mask: number, lanes: Int32Array): void {
    for (let left = mask; left !== 0; left &= left - 1) {
      const { struct, at, index } = this.kind.components[lowestBit(left)];
      const { members } = struct;
      if (index > 0) struct.read(input, lanes, at, this.detail);
      else for (let i = 1; i < members.length; i++) members[i].field.read(input, lanes, members[i].at, this.detail);
    }
  }

  /** Reads x, z, and then y unless the box is grounded. */
  readPosition(input: BitReader, box: Box, lanes: Int32Array): void {
    const { axes } = this.kind;
    lanes[0] = this.#readLane(input, axes[0], box.x);
    lanes[2] = this.#readLane(input, axes[2], box.z);
    lanes[1] = box.isGrounded ? this.#groundLane(lanes[0], lanes[2]) : this.#readLane(input, axes[1], box.y);
  }

  #readLane(input: BitReader, axis: NumberField, { low, bits }: Range): number {
    return axis.refine(low + input.bits(bits), this.detail);
  }

  #groundLane(xLane: number, zLane: number): number {
    const { axes } = this.kind;
    return axes[1].toLane(this.#groundAt(axes[0].toValue(xLane), axes[2].toValue(zLane)), 'clamp');
  }
}

/** By kind. */
export function codecsOf(layout: GameLayout, detail: TierDetail): KindCodec[] {
  return layout.kinds.list.map((kind) => new KindCodec(layout, kind, detail));
}
