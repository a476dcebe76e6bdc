import type { BitReader, BitWriter, LaneCode, Packing, Unpacking } from '../bits.ts';
import { checkName, checkRecord, isRecord } from '../checks.ts';
import { DefinitionError, FieldError, shown } from '../errors.ts';
import type { Detail } from './detail.ts';
import {
  checkLaneCount,
  Field,
  type Fields,
  type LaneRole,
  type Lanes,
  type OnMisfit,
  type Overflow,
  type Values,
} from './field.ts';
import type { NumberField } from './number.ts';

export interface Member {
  readonly name: string;
  readonly field: Field;
  /** Where its lanes start, from the start of the struct's. */
  readonly at: number;
}

/** Named fields, one after another. */
export class StructField<F extends Fields = Fields> extends Field<Values<F>> {
  readonly members: readonly Member[];
  readonly laneCount: number;
  readonly maxBits: number;
  override readonly isTiered: boolean;
  /** By detail, once it has been asked for; null if there is none. */
  readonly #packings: (Packing | null | undefined)[] = [undefined, undefined, undefined, undefined];
  readonly #unpackings: (Unpacking | null | undefined)[] = [undefined, undefined, undefined, undefined];

  /** The names in `leading` come first. An object's own order cannot say so, as it puts keys like `1` before all. */
  constructor(what: string, fields: F, leading: readonly string[] = []) {
    super();
    checkRecord(what, fields);
    let laneCount = 0;
    this.members = [...new Set([...leading, ...Object.keys(fields)])].map((name) => {
      checkName(what, name);
      const field = fields[name];
      if (!(field instanceof Field)) {
        throw new DefinitionError(`${what}: ${name} must be a field such as q.uint({ max: 9 }), not ${shown(field)}`);
      }
      laneCount = checkLaneCount(`${what}: ${name}`, laneCount + field.laneCount);
      return { name, field, at: laneCount - field.laneCount };
    });
    this.laneCount = laneCount;
    this.maxBits = this.members.reduce((sum, { field }) => sum + field.maxBits, 0);
    this.isTiered = this.members.some(({ field }) => field.isTiered);
  }

  member(name: string): Member | undefined {
    return this.members.find((candidate) => candidate.name === name);
  }

  describe(): unknown {
    return this.members.map(({ name, field }) => [name, field.describe()]);
  }

  store(value: unknown, lanes: Int32Array, at: number, overflow: Overflow): void {
    const record = this.#record(value);
    for (const member of this.members) {
      try {
        member.field.store(record[member.name], lanes, at + member.at, overflow);
      } catch (error) {
        throw FieldError.within(member.name, error);
      }
    }
  }

  /** Stores the members that `value` has, at any depth, and leaves the others as they are. */
  patch(value: unknown, lanes: Int32Array, at: number, overflow: Overflow = 'clamp'): void {
    const record = this.#record(value);
    for (const name in record) {
      const member = this.member(name);
      if (!member) throw new FieldError(`is not one of ${this.members.map((m) => m.name).join(', ')}`, name);
      if (record[name] === undefined) continue;
      try {
        if (member.field instanceof StructField) member.field.patch(record[name], lanes, at + member.at, overflow);
        else member.field.store(record[name], lanes, at + member.at, overflow);
      } catch (error) {
        throw FieldError.within(name, error);
      }
    }
  }

  /** Members are matched by name, and those that `value` lacks keep their defaults. */
  override fit(value: unknown, lanes: Int32Array, at: number, path: string, onMisfit: OnMisfit): void {
    if (!isRecord(value)) {
      super.fit(value, lanes, at, path, onMisfit);
      return;
    }
    for (const [name, given] of Object.entries(value)) {
      const member = this.member(name);
      if (member) member.field.fit(given, lanes, at + member.at, `${path}.${name}`, onMisfit);
      else onMisfit({ path: `${path}.${name}`, value: given, problem: undefined });
    }
  }

  load(lanes: Lanes, at: number): Values<F> {
    const value: Record<string, unknown> = {};
    for (const member of this.members) value[member.name] = member.field.load(lanes, at + member.at);
    return Object.freeze(value) as Values<F>;
  }

  write(out: BitWriter, lanes: Int32Array, at: number, detail: Detail): void {
    if (this.#packings[detail] === undefined) this.#packings[detail] = this.packing(0, detail) ?? null;
    const packing = this.#packings[detail];
    if (packing) out.packed(packing, lanes, at);
    else for (const member of this.members) member.field.write(out, lanes, at + member.at, detail);
  }

  override laneCodes(at: number, detail: Detail): LaneCode[] | undefined {
    const members = this.members.map((member) => member.field.laneCodes?.(at + member.at, detail));
    return members.every((codes) => codes !== undefined) ? members.flat() : undefined;
  }

  read(input: BitReader, lanes: Int32Array, at: number, detail: Detail): void {
    if (this.#unpackings[detail] === undefined) this.#unpackings[detail] = this.unpacking(0, detail) ?? null;
    const unpacking = this.#unpackings[detail];
    if (unpacking) input.unpack(unpacking, lanes, at);
    else for (const member of this.members) member.field.read(input, lanes, at + member.at, detail);
  }

  override blend(from: Int32Array, to: Int32Array, t: number, out: Float64Array, at: number): void {
    for (const member of this.members) member.field.blend(from, to, t, out, at + member.at);
  }

  override displace(from: Float64Array, to: Float64Array, share: number, out: Float64Array, at: number): void {
    for (const member of this.members) member.field.displace?.(from, to, share, out, at + member.at);
  }

  override lanesWith(role: LaneRole): number[] {
    return this.members.flatMap(({ field, at }) => field.lanesWith(role).map((offset) => at + offset));
  }

  #record(value: unknown): Readonly<Record<string, unknown>> {
    if (isRecord(value)) return value;
    throw new FieldError(`must be an object with ${this.members.map((m) => m.name).join(', ')}, not ${shown(value)}`);
  }
}

export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

export type Axes = readonly [NumberField, NumberField, NumberField];

export class Vec3Field extends StructField<Record<keyof Vec3, NumberField>> {
  readonly axes: Axes;

  constructor(x: NumberField, y: NumberField, z: NumberField) {
    super('q.vec3', { x, y, z });
    this.axes = [x, y, z];
  }
}
