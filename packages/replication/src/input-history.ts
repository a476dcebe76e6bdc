import {
  Detail,
  MalformedError,
  type BitReader,
  type BitWriter,
  type GameLayout,
  type Packing,
  type StructField,
  type Unpacking,
} from '@fraynet/schema';
import { readTick, writeTick } from './ticks.ts';
import { MAX_SHOTS_BYTES, readClaim, writeClaim, type ViewClaim } from './view-claim.ts';

/*
 * A client's unreliable message, in bits:
 *
 *   | messages received (varuint) | count (6) | newest tick (24) | inputs, oldest first | claims (1) | if so: claim |
 *
 * With a count of zero it ends there. Each input is a difference from the one before, and the first from all zeros:
 *
 *   | changed (1) | if so, for each field: changed (1), and if so its value |
 */
const COUNT_BITS = 6;
const TICK_BITS = 24;
const MAX_INPUTS = 32;
/** What the inputs of one message may take when every one differs. */
const MAX_INPUT_BITS = 880 * 8;
/** A player whose inputs stop keeps running for this long, which hides a short burst of loss. */
const HOLD_MS = 250;

type InputLayout = Pick<GameLayout, 'input' | 'tickMs'>;

/**
 * Inputs by tick. The ring's size is a power of two, and a tick overwrites the one that many before it. Several players
 * may share a ring, each in a slot, and their inputs for a tick then lie side by side.
 */
export class InputRing {
  readonly size: number;
  readonly lanes: Int32Array;
  readonly #laneCount: number;
  readonly #slots: number;

  constructor(layout: InputLayout, atLeastTicks: number, slots = 1) {
    this.size = 2 ** Math.ceil(Math.log2(atLeastTicks));
    this.#laneCount = layout.input.laneCount;
    this.#slots = slots;
    this.lanes = new Int32Array(this.size * slots * this.#laneCount);
  }

  indexOf(tick: number): number {
    return tick & (this.size - 1);
  }

  /** Where the tick's input starts in `lanes`. */
  at(tick: number, slot = 0): number {
    return (this.indexOf(tick) * this.#slots + slot) * this.#laneCount;
  }

  put(tick: number, input: Int32Array, slot = 0): void {
    const at = this.at(tick, slot);
    for (let i = 0; i < this.#laneCount; i++) this.lanes[at + i] = input[i];
  }

  copyTo(tick: number, input: Int32Array, slot = 0): void {
    const at = this.at(tick, slot);
    for (let i = 0; i < this.#laneCount; i++) input[i] = this.lanes[at + i];
  }
}

/** A field of the input, with what coding it needs copied out, since asking one of many classes of field is slow. */
interface InputMember {
  readonly field: StructField['members'][number]['field'];
  readonly at: number;
  readonly laneCount: number;
  readonly packing: Packing | undefined;
  readonly unpacking: Unpacking | undefined;
}

/** Writes and reads input messages, and fills the gaps between them the same way on both sides. */
export class InputCodec {
  /** The most inputs in one message. */
  readonly maxCount: number;
  readonly pressLanes: readonly number[];
  readonly #members: readonly InputMember[];
  readonly #heldLanes: readonly number[];
  readonly holdTicks: number;
  /** With more inputs than this, a message has no room for shots. */
  readonly #maxCountWithShots: number;
  readonly #zeros: Int32Array;
  readonly #current: Int32Array;

  constructor(layout: InputLayout) {
    const struct = layout.input;
    this.#members = struct.members.map(({ field, at }) => ({
      field,
      at,
      laneCount: field.laneCount,
      packing: field.packing(0, Detail.owner),
      unpacking: field.unpacking(0, Detail.owner),
    }));
    const inputBits = 1 + struct.members.length + struct.maxBits;
    this.maxCount = Math.min(MAX_INPUTS, Math.floor(MAX_INPUT_BITS / inputBits));
    this.#maxCountWithShots = Math.floor((MAX_INPUT_BITS - 8 * MAX_SHOTS_BYTES) / inputBits);
    this.pressLanes = struct.lanesWith('press');
    this.#heldLanes = struct.lanesWith('held');
    this.holdTicks = Math.ceil(HOLD_MS / layout.tickMs);
    this.#zeros = new Int32Array(struct.laneCount);
    this.#current = new Int32Array(struct.laneCount);
  }

  /** Turns the last input into a stand-in for the next, which is the `gapTicks`th in a row to be missing. */
  fillGap(input: Int32Array, gapTicks: number, at = 0): void {
    for (const lane of this.pressLanes) input[at + lane] = 0;
    if (gapTicks > this.holdTicks) for (const lane of this.#heldLanes) input[at + lane] = 0;
  }

  /** Writes the `count` inputs that end with `newestTick`. */
  write(
    out: BitWriter,
    received: number,
    ring: InputRing,
    newestTick: number,
    count: number,
    slot = 0,
    claim?: ViewClaim,
  ): void {
    out.varuint(received);
    out.bits(count, COUNT_BITS);
    if (count === 0) return;
    writeTick(out, newestTick, TICK_BITS);
    this.writeRun(out, ring, newestTick, count, slot);
    out.flag(claim !== undefined);
    if (claim) writeClaim(out, claim, newestTick, count > this.#maxCountWithShots ? 0 : count);
  }

  /** Writes only the inputs, for a message that says in its own way which they are. */
  writeRun(out: BitWriter, ring: InputRing, newestTick: number, count: number, slot: number): void {
    const { lanes } = ring;
    let before = this.#zeros;
    let beforeAt = 0;
    for (let age = count - 1; age >= 0; age--) {
      const at = ring.at(newestTick - age, slot);
      const changed = differs(lanes, at, before, beforeAt, this.#zeros.length);
      out.flag(changed);
      if (changed) {
        for (const { field, at: offset, laneCount, packing } of this.#members) {
          const fieldChanged = differs(lanes, at + offset, before, beforeAt + offset, laneCount);
          out.flag(fieldChanged);
          if (!fieldChanged) continue;
          if (packing) out.packed(packing, lanes, at + offset);
          else field.write(out, lanes, at + offset, Detail.owner);
        }
      }
      before = lanes;
      beforeAt = at;
    }
  }

  /** Reads a whole message into `into`, which is of no use if this throws. */
  read(input: BitReader, nearTick: number, into: InputMessage): void {
    into.received = input.varuint();
    into.count = input.bits(COUNT_BITS);
    if (into.count > this.maxCount) throw new MalformedError(`${into.count} inputs are more than ${this.maxCount}`);
    if (into.count > 0) into.newestTick = readTick(input, nearTick, TICK_BITS);
    this.readRun(input, into.inputs, into.newestTick, into.count, 0);
    into.claim = into.count > 0 && input.flag() ? readClaim(input, into.newestTick) : undefined;
    input.end();
  }

  readRun(input: BitReader, ring: InputRing, newestTick: number, count: number, slot: number): void {
    const current = this.#current;
    for (let i = 0; i < current.length; i++) current[i] = 0;
    for (let age = count - 1; age >= 0; age--) {
      if (input.flag()) this.#readChanges(input, current);
      ring.put(newestTick - age, current, slot);
    }
  }

  #readChanges(input: BitReader, lanes: Int32Array): void {
    for (const { field, at, unpacking } of this.#members) {
      if (!input.flag()) continue;
      if (unpacking) input.unpack(unpacking, lanes, at);
      else field.read(input, lanes, at, Detail.owner);
    }
  }
}

/** A decoded message, refilled by each read. */
export class InputMessage {
  /** How many of the zone's reliable messages the client has, with none missing. */
  received = 0;
  count = 0;
  newestTick = 0;
  readonly inputs: InputRing;
  claim: ViewClaim | undefined;

  constructor(layout: GameLayout) {
    this.inputs = new InputRing(layout, MAX_INPUTS);
  }
}

export function differs(a: Int32Array, aAt: number, b: Int32Array, bAt: number, count: number): boolean {
  for (let i = 0; i < count; i++) if (a[aAt + i] !== b[bAt + i]) return true;
  return false;
}
