// Fields as plain data. A shape is the JSON of a field's `describe`, and is stored with the field's lanes, so it is a
// stored format. A schema says the same with names, for a client in another language; docs/wire.md explains it.
import { bitsFor } from '../bits.ts';
import { MalformedError, shown } from '../errors.ts';
import { ArrayField } from './array.ts';
import type { Field } from './field.ts';
import { NumberField } from './number.ts';
import { q } from './q.ts';
import { StructField } from './struct.ts';
import { WideUintField } from './wide.ts';

/** A number at one detail: it is sent as `round(lane / ratio) - low`, which is at most `span`. */
export interface NumberCode {
  readonly ratio: number;
  readonly low: number;
  readonly span: number;
  readonly bits: number;
}

export interface NumberSchema {
  readonly type: 'integer' | 'float';
  readonly numerator: number;
  readonly denominator: number;
  readonly zero: number;
  readonly minLane: number;
  readonly maxLane: number;
  readonly codes: readonly NumberCode[];
}

export type MemberSchema = { readonly name: string } & FieldSchema;

/** Each list that is named `codes` or `bits` is by detail. */
export type FieldSchema =
  | NumberSchema
  | { readonly type: 'angle' | 'quaternion'; readonly bits: readonly number[] }
  | { readonly type: 'bool' | 'press' | 'direction2' | 'entity' }
  | { readonly type: 'enum'; readonly names: readonly string[] }
  | { readonly type: 'string' | 'bytes' | 'wide'; readonly max: number }
  | { readonly type: 'array'; readonly min: number; readonly max: number; readonly item: FieldSchema }
  | { readonly type: 'struct'; readonly members: readonly MemberSchema[] };

/** In a path through fields, this stands for each item of an array. */
export const EACH_ITEM = '[]';

/** Types with the same name here can take each other's values. */
const SORT_NAMES: Partial<Record<FieldSchema['type'], string>> = {
  array: 'an array',
  struct: 'a struct',
  enum: 'an enum',
  bool: 'a bool',
  press: 'a bool',
};

const shapes = new WeakMap<Field, string>();

/** It is made from what the schema hash covers, so two fields with the same hash have the same schema. */
export function fieldSchema(field: Field): FieldSchema {
  return fromShape(field.describe());
}

/** The schemas of a struct's members. An empty payload has none. */
export function memberSchemas(struct: Field | undefined): readonly MemberSchema[] {
  return membersOf(struct?.describe() ?? []);
}

function membersOf(shape: unknown): MemberSchema[] {
  return (shape as [string, unknown][]).map(([name, member]) => ({ name, ...fromShape(member) }));
}

/** What `describe` gives is a list: the name of a type and its settings, or for a struct the pairs of its members. */
function fromShape(shape: unknown): FieldSchema {
  const [type, first, second, third, fourth] = shape as unknown[];
  if (typeof type !== 'string') return { type: 'struct', members: membersOf(shape) };
  switch (type) {
    case 'integer':
    case 'float': {
      const [zero, minLane, maxLane] = third as number[];
      const codes = (fourth as number[]).map((ratio) => codeOf(minLane, maxLane, ratio));
      return { type, numerator: Number(first), denominator: Number(second), zero, minLane, maxLane, codes };
    }
    case 'angle':
    case 'quaternion':
      return { type, bits: first as number[] };
    case 'choice':
      if (!second) return { type: 'enum', names: first as string[] };
      return { type: second === 'press' ? 'press' : 'bool' };
    case 'string':
    case 'bytes':
    case 'wide':
      return { type, max: Number(first) };
    case 'array':
      return { type, min: Number(first), max: Number(second), item: fromShape(third) };
    case 'direction2':
    case 'entity':
      return { type };
    default:
      throw new MalformedError(`there is no type of field named ${type}`);
  }
}

function codeOf(minLane: number, maxLane: number, ratio: number): NumberCode {
  const low = Math.round(minLane / ratio) | 0;
  const span = Math.round(maxLane / ratio) - low;
  return { ratio, low, span, bits: bitsFor(span) };
}

export function shapeOf(field: Field | undefined): string {
  if (!field) return '[]';
  const shape = shapes.get(field) ?? JSON.stringify(field.describe());
  shapes.set(field, shape);
  return shape;
}

/** A field that reads lanes of that shape, which the game may no longer have. Throws `MalformedError`. */
export function fieldOfShape(shape: string): Field {
  try {
    return fieldOfSchema(fromShape(JSON.parse(shape)));
  } catch (cause) {
    throw new MalformedError(`the stored shape ${shape.slice(0, 80)} cannot be read`, { cause });
  }
}

function fieldOfSchema(schema: FieldSchema): Field {
  switch (schema.type) {
    case 'integer':
    case 'float': {
      const { zero, minLane, maxLane } = schema;
      const step = schema.numerator / schema.denominator;
      // A quarter of a step to spare keeps the rounding of these products from moving either end.
      const min = Math.max(Number.MIN_SAFE_INTEGER, (zero + minLane - 0.25) * step);
      const max = Math.min(Number.MAX_SAFE_INTEGER, (zero + maxLane + 0.25) * step);
      return new NumberField('a number', { min, max, step }, schema.type === 'integer');
    }
    case 'struct': {
      const fields = Object.fromEntries(schema.members.map((member) => [member.name, fieldOfSchema(member)]));
      const names = schema.members.map(({ name }) => name);
      return new StructField('a struct', fields, names);
    }
    case 'array':
      return new ArrayField(fieldOfSchema(schema.item), schema.min, schema.max);
    case 'angle':
    case 'quaternion':
      return q[schema.type]({ bits: schema.bits[0] });
    case 'enum':
      return q.enum(schema.names);
    case 'string':
    case 'bytes':
      return q[schema.type]({ max: schema.max });
    case 'wide':
      return new WideUintField(schema.max);
    default:
      return q[schema.type]();
  }
}

/** The fields directly inside a struct or an array, by their step in a path. */
export function partsOf(field: Field): [step: string, part: Field][] {
  if (field instanceof ArrayField) return [[EACH_ITEM, field.item]];
  return field instanceof StructField ? field.members.map(({ name, field: part }) => [name, part]) : [];
}

export function fieldAt(root: Field | undefined, path: readonly string[]): Field | undefined {
  return path.reduce((field, step) => field && partsOf(field).find(([name]) => name === step)?.[1], root);
}

/** What `old` can hold that `next` cannot, in words, leaving aside the fields inside them. Undefined if nothing. */
export function narrowingOf(old: Field, next: Field): string | undefined {
  const [was, is] = [old, next].map(capacityOf);
  if (was.sort !== is.sort) return `was ${was.sort}, and is now ${is.sort}`;
  const gone = was.choices?.filter((choice) => !is.choices?.includes(choice)) ?? [];
  if (gone.length > 0) return `no longer has ${gone.map(shown).join(', ')}`;
  if ((is.max ?? 0) < (was.max ?? 0)) return `had a max of ${String(was.max)}, and now has ${String(is.max)}`;
  if ((is.min ?? 0) > (was.min ?? 0)) return `had a min of ${String(was.min)}, and now has ${String(is.min)}`;
  return undefined;
}

function capacityOf(field: Field): { sort: string; min?: number; max?: number; choices?: readonly string[] } {
  const schema = fieldSchema(field);
  if (field instanceof NumberField && 'minLane' in schema)
    return { sort: 'a number', min: field.toValue(schema.minLane), max: field.toValue(schema.maxLane) };
  if (schema.type === 'wide') return { sort: 'a number', min: 0, max: schema.max };
  return {
    sort: SORT_NAMES[schema.type] ?? `a q.${schema.type}`,
    max: 'max' in schema ? schema.max : undefined,
    choices: 'names' in schema ? schema.names : undefined,
  };
}
