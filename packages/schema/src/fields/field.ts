// What every type of field does. A new type is a subclass of `Field` in a file of its own in this folder, a function in
// q.ts that makes it, and a case in each switch of shapes.ts. docs/wire.md then says how it is sent.
import {
  packingOf,
  unpackingOf,
  type BitReader,
  type BitWriter,
  type LaneCode,
  type Packing,
  type Unpacking,
} from '../bits.ts';
import { DefinitionError, FieldError, shown } from '../errors.ts';
import type { Detail } from './detail.ts';

/**
 * A value is kept quantized, as a fixed number of 32-bit lanes, where all zeros is the field's default.
 * Only what a client draws has fractions in its lanes.
 */
export type Lanes = Int32Array | Float64Array;

/** 16 MiB of lanes: far more than any message that fits the wire needs, unless its limits are loose. */
const MAX_LANES = 1 << 22;

/** More than the coarsest rotation, or a struct of rounded floats, is off by. */
const LENGTH_TOLERANCE = 0.25;

export function checkLaneCount(what: string, laneCount: number): number {
  if (laneCount > MAX_LANES) throw new DefinitionError(`${what} can need over 16 MiB; lower its limits`);
  return laneCount;
}

/**
 * What a number outside its range does:
 * - `clamp`: it stops at the limit, as in state and input.
 * - `throw`: it is refused, as in a message, and so is a fraction for a whole number.
 * - `throw-if-whole`: a whole number is refused, and any other stops at the limit. This is for transfers of goods.
 * - `throw-if-outside`: it is refused, but a fraction may be rounded. This is for stored values.
 */
export type Overflow = 'clamp' | 'throw' | 'throw-if-whole' | 'throw-if-outside';

/** A stored value that its field cannot hold. */
export interface Misfit {
  readonly path: string;
  readonly value: unknown;
  /** Such as `must be a whole number from 0 to 9, not 12`. Undefined if the game has no field of that name. */
  readonly problem: string | undefined;
}

export type OnMisfit = (misfit: Misfit) => void;

/** Lanes with a meaning that code outside the field acts on. */
export type LaneRole =
  /** The first lane of an entity reference, which is blanked for those who may not see the entity. */
  | 'reference'
  /** A press, which a repeated input leaves out. */
  | 'press'
  /** A held control, which is let go when a player's inputs stop. */
  | 'held';

/** The type, range and precision of one value. Made by `q`. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- a game's types are inferred from it
export abstract class Field<Value = unknown> {
  abstract readonly laneCount: number;
  /** The most that it takes on the wire. */
  abstract readonly maxBits: number;
  /** Whether its precision depends on the tier. */
  readonly isTiered: boolean = false;

  /** Everything that decides its meaning on the wire, as JSON. Checkpoints hold it; see shapes.ts. */
  abstract describe(): unknown;
  /** Fills all of its lanes, or throws `FieldError`. */
  abstract store(value: unknown, lanes: Int32Array, at: number, overflow: Overflow): void;
  abstract load(lanes: Lanes, at: number): Value;
  abstract write(out: BitWriter, lanes: Int32Array, at: number, detail: Detail): void;
  /** Fills all of its lanes with a value that is in range, or throws `MalformedError`. */
  abstract read(input: BitReader, lanes: Int32Array, at: number, detail: Detail): void;

  /**
   * Stores a value that was saved as JSON, perhaps under another form of the field. Its lanes must be zeros. Each part
   * that it cannot hold is reported, and if `onMisfit` returns, the nearest value takes that part's place.
   */
  fit(value: unknown, lanes: Int32Array, at: number, path: string, onMisfit: OnMisfit): void {
    const problem = this.problemOfStoring(value, lanes, at, 'throw-if-outside') ?? this.distortionOf?.(value);
    if (problem === undefined) return;
    onMisfit({ path, value, problem });
    if (this.problemOfStoring(value, lanes, at, 'clamp') !== undefined) lanes.fill(0, at, at + this.laneCount);
  }

  /** For a field that always takes the same bits: how each lane is sent, if the first lies `at` lanes into a row. */
  laneCodes?(at: number, detail: Detail): LaneCode[] | undefined;

  /** For such a field, a faster way to the same bits as `write` gives. */
  packing(at: number, detail: Detail): Packing | undefined {
    return packingOf(this.laneCodes?.(at, detail));
  }

  /** For such a field, a faster way to the same lanes as `read` gives. */
  unpacking(at: number, detail: Detail): Unpacking | undefined {
    return unpackingOf(this.laneCodes?.(at, detail));
  }

  /** Writes the value a fraction `t` of the way between two, or beyond. What cannot blend changes at the end. */
  blend(from: Int32Array, to: Int32Array, t: number, out: Float64Array, at: number): void {
    const source = t < 1 ? from : to;
    for (let i = at; i < at + this.laneCount; i++) out[i] = source[i];
  }

  /** Moves `out` by a share of the way from one value to another. Only what can blend has this. */
  displace?(from: Float64Array, to: Float64Array, share: number, out: Float64Array, at: number): void;

  /** The offsets of its lanes that have `role`. */
  lanesWith(role: LaneRole): number[] {
    return role === this.role() ? [0] : [];
  }

  /** For a field that takes any value, by wrapping or scaling it: why a stored one would not be itself afterwards. */
  protected distortionOf?(value: unknown): string | undefined;

  /** As `store`, but it returns what that would throw. */
  protected problemOfStoring(value: unknown, lanes: Int32Array, at: number, overflow: Overflow): string | undefined {
    try {
      this.store(value, lanes, at, overflow);
      return undefined;
    } catch (error) {
      if (error instanceof FieldError) return error.problem;
      throw error;
    }
  }

  protected role(): LaneRole | undefined {
    return undefined;
  }
}

/** A field whose value is an object of numbers that depend on each other, so it is set whole. */
export abstract class CompoundField<Part extends string> extends Field<Readonly<Record<Part, number>>> {
  abstract readonly parts: readonly Part[];
  /** The least that a value's length may be. The most is 1. */
  protected abstract readonly minLength: number;

  abstract loadPart(part: number, lanes: Lanes, at: number): number;

  load(lanes: Lanes, at: number): Readonly<Record<Part, number>> {
    const entries = this.parts.map((name, part) => [name, this.loadPart(part, lanes, at)] as const);
    return Object.freeze(Object.fromEntries(entries) as Record<Part, number>);
  }

  protected override distortionOf(value: unknown): string | undefined {
    const unknown = Object.keys(value as object).find((name) => !this.parts.some((part) => part === name));
    if (unknown !== undefined) return `must have only ${this.parts.join(', ')}, and has ${shown(unknown)}`;
    const length = Math.hypot(...this.parts.map((part) => this.partOf(value, part)));
    if (length > this.minLength - LENGTH_TOLERANCE && length < 1 + LENGTH_TOLERANCE) return undefined;
    return `must have a length of ${this.minLength < 1 ? 'at most ' : ''}1, not ${length}`;
  }

  protected partOf(value: unknown, name: Part): number {
    if (typeof value !== 'object' || value === null) {
      throw new FieldError(`must be an object with ${this.parts.join(', ')}, not ${shown(value)}`);
    }
    return finite((value as Record<Part, unknown>)[name], name);
  }
}

export function finite(value: unknown, path?: string): number {
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  throw new FieldError(`must be a finite number, not ${shown(value)}`, path);
}

export type Fields = Readonly<Record<string, Field>>;
// eslint-disable-next-line @typescript-eslint/no-generated-empty-object-type -- it must have no keys
export type None = Record<never, never>;
export type ValueOf<F> = F extends Field<infer Value> ? Value : never;
export type Values<F extends Fields> = { -readonly [Name in keyof F]: ValueOf<F[Name]> };
export type DeepReadonly<T> = T extends Uint8Array ? T : { readonly [K in keyof T]: DeepReadonly<T[K]> };
export type DeepPartial<T> = T extends Uint8Array | readonly unknown[]
  ? T
  : { readonly [K in keyof T]?: DeepPartial<T[K]> };
