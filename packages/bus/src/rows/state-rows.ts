import { MalformedRowsError, PackedBytes, viewOf } from './packed-bytes.ts';

/*
 * The rows of a RegionState. A row names its entity by the entity's slot in the zone, as a step from the slot of the
 * row before. Lanes are a game's quantized values; how many follow is for the reader to work out from the game's layout.
 *
 *   entities   | slot | flags | components | if introduced: id, kind, visibleTo, weight | lanes of each component |
 *   players    | slot | flags | missedInputs | if timed: inputTick - tick, slackMs | if hooked: groups, count, ids |
 *   events     | event | tick | entity | x | y | z | visibleTo | lanes of the payload | visibleTo of each entity it names |
 *
 * Ids, an event's tick and metres are little-endian f64. All else is a 32-bit number in 1 to 4 bytes, whose lowest two
 * bits count the bytes after the first. So it is written with one store and read with one load, and no branch depends on
 * its size. That load may reach past the number, so three bytes of padding end the rows. A signed number is first
 * zigzagged (0, -1, 1, -2, ... become 0, 1, 2, 3, ...). One that needs over 30 bits follows `ESCAPE` as an i32.
 */
const PADDING_BYTES = 3;
/** Zero in four bytes, which is never written as a number. */
const ESCAPE = 3;
const MAX_NUMBER_BYTES = 8;
const FLOAT_BYTES = 8;
/** No zone has a slot this high. It bounds the tables that a reader keeps by slot. */
const SLOT_LIMIT = 1 << 20;
/** A weight travels as a whole number of these parts of 1. */
export const WEIGHT_STEPS = 16;

/** The flags of an entity's row. Six fit in a byte. */
export const RowFlag = {
  /** The row says which entity has the slot. It has every component, or none if the entity is also outside. */
  introduced: 1,
  /** The entity is outside what the aoi has asked for, so its further changes are not sent. */
  outside: 2,
} as const;

const TIMED = 1;
const HOOKED = 2;
const OUTSIDE = 4;
/** The groups of a player whose row is not hooked: the top bit, which is everyone's. */
const UNHOOKED_GROUPS = 1 << 31;

export interface EntityRow {
  slot: number;
  flags: number;
  /** A mask of the components whose lanes follow. */
  components: number;
  /** These four are read only if the row is introduced. */
  id: number;
  kind: number;
  visibleTo: number;
  weight: number;
}

export interface PlayerRow {
  slot: number;
  /** Whether the player stands outside the cells that the aoi has asked for, so that its surroundings are not sent. */
  isOutside: boolean;
  /** The newest input of a message that arrived since the last state, or 0 if none did. */
  inputTick: number;
  /** How much later that message could have arrived with all its news still in time. Negative if some was late. */
  slackMs: number;
  /** How many ticks have run without this player's input. */
  missedInputs: number;
  groups: number;
  promoted: number[];
}

export interface EventRow {
  event: number;
  tick: number;
  /** The entity that the audience is measured from, or 0, with its place and visibility when it was emitted. */
  entity: number;
  x: number;
  y: number;
  z: number;
  visibleTo: number;
}

/** Writes lists of rows, one after another. Each list that `finish` returns is valid until `clear`. */
export class StateRowsWriter {
  readonly #out = new PackedBytes();
  #start = 0;
  #slot = 0;

  /** An introduced row goes on with `introduce`. Then come its lanes. */
  entity(slot: number, flags: number, components: number): void {
    const at = this.#beginRow(slot, flags, 1);
    this.#out.length = put(this.#out.view, at, components);
  }

  introduce(id: number, kind: number, visibleTo: number, weight: number): void {
    this.#float(id);
    this.#signed(kind);
    this.#signed(visibleTo);
    this.#signed(weight * WEIGHT_STEPS);
  }

  /** `tick` is that of the state. */
  player(row: Readonly<PlayerRow>, tick: number): void {
    const { slot, isOutside, inputTick, slackMs, missedInputs, groups, promoted } = row;
    const isHooked = groups !== UNHOOKED_GROUPS || promoted.length > 0;
    const flags = (inputTick === 0 ? 0 : TIMED) | (isHooked ? HOOKED : 0) | (isOutside ? OUTSIDE : 0);
    let at = this.#beginRow(slot, flags, 3);
    const { view } = this.#out;
    at = put(view, at, missedInputs);
    if (inputTick !== 0) at = put(view, put(view, at, zigzag(inputTick - tick)), zigzag(slackMs));
    this.#out.length = at;
    if (!isHooked) return;
    this.#signed(groups ^ UNHOOKED_GROUPS);
    this.#signed(promoted.length);
    for (const id of promoted) this.#float(id);
  }

  /** Its lanes follow. */
  event({ event, tick, entity, x, y, z, visibleTo }: Readonly<EventRow>): void {
    this.#signed(event);
    for (const value of [tick, entity, x, y, z]) this.#float(value);
    this.#signed(visibleTo);
  }

  lanes(lanes: Int32Array, from: number, count: number): void {
    const out = this.#out;
    let at = out.append(count * MAX_NUMBER_BYTES);
    const { view } = out;
    for (let i = 0; i < count; i++) at = put(view, at, zigzag(lanes[from + i]));
    out.length = at;
  }

  /** Ends a list. */
  finish(): Uint8Array {
    const out = this.#out;
    const start = this.#start;
    if (out.length > start) {
      const at = out.append(PADDING_BYTES);
      out.bytes.fill(0, at, out.length);
    }
    this.#start = out.length;
    this.#slot = 0;
    return out.bytes.subarray(start, out.length);
  }

  clear(): void {
    this.#out.length = this.#start = this.#slot = 0;
  }

  /** Makes room for `numbers` more after the slot and the flags, and returns where they go. */
  #beginRow(slot: number, flags: number, numbers: number): number {
    const at = this.#out.append((2 + numbers) * MAX_NUMBER_BYTES);
    const { view } = this.#out;
    const step = zigzag(slot - this.#slot);
    this.#slot = slot;
    return put(view, put(view, at, step), flags);
  }

  #signed(value: number): void {
    const at = this.#out.append(MAX_NUMBER_BYTES);
    this.#out.length = put(this.#out.view, at, zigzag(value));
  }

  #float(value: number): void {
    const at = this.#out.append(FLOAT_BYTES);
    this.#out.view.setFloat64(at, value, true);
  }
}

/** Reads one list of rows. Each method throws `MalformedRowsError`. */
export class StateRowsReader {
  readonly #view: DataView;
  readonly #end: number;
  #at = 0;
  #slot = 0;

  constructor(rows: Uint8Array) {
    this.#view = viewOf(rows);
    this.#end = rows.length === 0 ? 0 : rows.length - PADDING_BYTES;
    if (rows.length > 0 && this.#end <= 0) throw this.#cutShort();
  }

  get isDone(): boolean {
    return this.#at === this.#end;
  }

  entity(row: EntityRow): void {
    row.slot = this.#nextSlot();
    row.flags = this.#number();
    row.components = this.#number();
    if ((row.flags & RowFlag.introduced) === 0) return;
    row.id = this.#float();
    row.kind = this.#signed();
    row.visibleTo = this.#signed();
    row.weight = this.#signed() / WEIGHT_STEPS;
    if (row.weight <= 0) throw new MalformedRowsError(`entity ${row.id} has a weight of ${row.weight}`);
  }

  /** `tick` is that of the state. */
  player(row: PlayerRow, tick: number): void {
    row.slot = this.#nextSlot();
    const flags = this.#number();
    row.isOutside = (flags & OUTSIDE) !== 0;
    row.missedInputs = this.#number();
    row.inputTick = flags & TIMED ? tick + this.#signed() : 0;
    row.slackMs = flags & TIMED ? this.#signed() : 0;
    row.groups = flags & HOOKED ? this.#signed() ^ UNHOOKED_GROUPS : UNHOOKED_GROUPS;
    if (row.promoted.length > 0) row.promoted.length = 0;
    // A negative count runs past the end, like any other that is too large.
    for (let left = flags & HOOKED ? this.#signed() : 0; left !== 0; left--) row.promoted.push(this.#float());
  }

  event(): EventRow {
    return {
      event: this.#signed(),
      tick: this.#float(),
      entity: this.#float(),
      x: this.#float(),
      y: this.#float(),
      z: this.#float(),
      visibleTo: this.#signed(),
    };
  }

  /** Reads `count` lanes into place, and returns whether any of them changed. */
  lanes(lanes: Int32Array, to: number, count: number): boolean {
    let difference = 0;
    for (let i = to; i < to + count; i++) {
      const lane = this.#signed();
      difference |= lane ^ lanes[i];
      lanes[i] = lane;
    }
    return difference !== 0;
  }

  skipLanes(count: number): void {
    for (let i = 0; i < count; i++) this.#number();
  }

  #nextSlot(): number {
    const slot = (this.#slot += this.#signed());
    if (slot < 0 || slot >= SLOT_LIMIT) throw new MalformedRowsError(`no zone has a slot ${slot}`);
    return slot;
  }

  #signed(): number {
    const value = this.#number();
    return (value >>> 1) ^ -(value & 1);
  }

  #number(): number {
    const at = this.#at;
    if (at >= this.#end) throw this.#cutShort();
    const word = this.#view.getInt32(at, true);
    const spareBits = 24 - 8 * (word & 3);
    this.#at = at + 1 + (word & 3);
    return word === ESCAPE ? this.#view.getInt32(this.#advance(4), true) : (word << spareBits) >>> (spareBits + 2);
  }

  #float(): number {
    const value = this.#view.getFloat64(this.#advance(FLOAT_BYTES), true);
    if (!Number.isFinite(value)) throw new MalformedRowsError(`the number before byte ${this.#at} is ${value}`);
    return value;
  }

  #advance(bytes: number): number {
    const at = this.#at;
    if (at + bytes > this.#end) throw this.#cutShort();
    this.#at += bytes;
    return at;
  }

  #cutShort(): MalformedRowsError {
    return new MalformedRowsError(`the state's rows are cut short at byte ${this.#at}`);
  }
}

function zigzag(value: number): number {
  return (value << 1) ^ (value >> 31);
}

/** Writes a number where there is room for `MAX_NUMBER_BYTES`, and returns where it ends. */
function put(view: DataView, at: number, value: number): number {
  if (value >>> 30 !== 0) {
    view.setInt32(at, ESCAPE, true);
    view.setInt32(at + 4, value, true);
    return at + MAX_NUMBER_BYTES;
  }
  const moreBytes = (33 - Math.clz32(value)) >> 3;
  view.setInt32(at, (value << 2) | moreBytes, true);
  return at + 1 + moreBytes;
}
