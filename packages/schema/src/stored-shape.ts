import { MalformedError } from './errors.ts';
import { AngleField } from './fields/angle.ts';
import { BytesField, StringField } from './fields/bytes.ts';
import { ChoiceField } from './fields/choice.ts';
import { DirectionField } from './fields/direction.ts';
import type { Field, OnLoss } from './fields/field.ts';
import { QuaternionField } from './fields/quaternion.ts';
import { EntityField, WideUintField } from './fields/wide.ts';

// Stored lanes come with their shape: the JSON of their field's `describe`. So what those give is a stored format.

/** Reads the lanes of a field that the game may no longer have. */
interface OldField {
  readonly laneCount: number;
  load(lanes: Int32Array, at: number): unknown;
}

const shapes = new WeakMap<Field, string>();

export function shapeOf(field: Field | undefined): string {
  if (!field) return '[]';
  const shape = shapes.get(field) ?? JSON.stringify(field.describe());
  shapes.set(field, shape);
  return shape;
}

/** Brings stored lanes to a field as it is now. Members are matched by name, and new ones get their defaults. */
export class Migration {
  /** Of the stored shape. */
  readonly laneCount: number;
  readonly #field: Field;
  readonly #onLoss: OnLoss;
  /** Undefined if nothing has changed. */
  readonly #old: OldField | undefined;

  /** Throws `MalformedError` if `shape` is none. */
  constructor(shape: string, field: Field, onLoss: OnLoss) {
    this.#field = field;
    this.#onLoss = onLoss;
    try {
      this.#old = shape === shapeOf(field) ? undefined : oldField(JSON.parse(shape));
    } catch (cause) {
      throw new MalformedError(`the stored shape ${shape.slice(0, 80)} cannot be read`, { cause });
    }
    this.laneCount = (this.#old ?? field).laneCount;
  }

  /** Gives the lanes of the value that starts at `at`. They may be a view into `stored`. */
  convert(stored: Int32Array, at: number): Int32Array {
    if (at + this.laneCount > stored.length) throw new MalformedError('the stored lanes are cut short');
    if (!this.#old) return stored.subarray(at, at + this.laneCount);
    const lanes = new Int32Array(this.#field.laneCount);
    this.#field.fit(this.#old.load(stored, at), lanes, 0, '', this.#onLoss);
    return lanes;
  }
}

/** A field's value as data for `JSON.stringify`, in which bytes are hex digits. `Field.fit` takes it back. */
export function toJson(value: unknown): unknown {
  if (value instanceof Uint8Array) return Array.from(value, (byte) => byte.toString(16).padStart(2, '0')).join('');
  if (Array.isArray(value)) return value.map(toJson);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, toJson(member)]));
}

/** The value of a field that is nearest to what `toJson` gave, perhaps for an earlier form of it. */
export function fromJson(field: Field | undefined, json: unknown, onLoss: OnLoss): unknown {
  const lanes = new Int32Array(field?.laneCount ?? 0);
  field?.fit(json, lanes, 0, '', onLoss);
  return field?.load(lanes, 0);
}

function oldField(description: unknown): OldField {
  const [sort, first, second, third] = description as unknown[];
  if (typeof sort !== 'string') return oldStruct(description as [string, unknown][]);
  switch (sort) {
    case 'integer':
    case 'float': {
      const [zeroSteps] = third as number[];
      return { laneCount: 1, load: (lanes, at) => ((lanes[at] + zeroSteps) * Number(first)) / Number(second) };
    }
    case 'array':
      return oldArray(Number(first), Number(second), oldField(third));
    case 'angle':
      return new AngleField({ bits: (first as number[])[0] });
    case 'quaternion':
      return new QuaternionField({ bits: (first as number[])[0] });
    case 'choice':
      return new ChoiceField(first as string[]);
    case 'string':
      return new StringField(Number(first));
    case 'bytes':
      return new BytesField(Number(first));
    case 'wide':
      return new WideUintField(Number(first));
    case 'entity':
      return new EntityField();
    case 'direction2':
      return new DirectionField();
    default:
      throw new MalformedError(`there is no sort of field named ${sort}`);
  }
}

function oldStruct(description: readonly [string, unknown][]): OldField {
  let laneCount = 0;
  const members = description.map(([name, shape]) => {
    const field = oldField(shape);
    return { name, field, at: (laneCount += field.laneCount) - field.laneCount };
  });
  return {
    laneCount,
    load: (lanes, base) =>
      Object.fromEntries(members.map(({ name, field, at }) => [name, field.load(lanes, base + at)])),
  };
}

function oldArray(min: number, max: number, item: OldField): OldField {
  return {
    laneCount: 1 + max * item.laneCount,
    load: (lanes, at) =>
      Array.from({ length: Math.min(max, min + lanes[at]) }, (_, i) => item.load(lanes, at + 1 + i * item.laneCount)),
  };
}
