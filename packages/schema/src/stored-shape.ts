// Stored lanes come with their shape: the JSON of their field's `describe`. So what those give is a stored format.
import { bytesToHex } from '@noble/hashes/utils.js';
import { MalformedError, shown } from './errors.ts';
import { AngleField } from './fields/angle.ts';
import { ArrayField } from './fields/array.ts';
import { BytesField, StringField } from './fields/bytes.ts';
import { ChoiceField } from './fields/choice.ts';
import { DirectionField } from './fields/direction.ts';
import type { Field, OnMisfit } from './fields/field.ts';
import { NumberField } from './fields/number.ts';
import { QuaternionField } from './fields/quaternion.ts';
import { StructField } from './fields/struct.ts';
import { EntityField, WideUintField } from './fields/wide.ts';

/** In a path through fields, this stands for each item of an array. */
export const EACH_ITEM = '[]';

const shapes = new WeakMap<Field, string>();

export function shapeOf(field: Field | undefined): string {
  if (!field) return '[]';
  const shape = shapes.get(field) ?? JSON.stringify(field.describe());
  shapes.set(field, shape);
  return shape;
}

/** A field that reads lanes of that shape, which the game may no longer have. Throws `MalformedError`. */
export function fieldOfShape(shape: string): Field {
  try {
    return describedField(JSON.parse(shape));
  } catch (cause) {
    throw new MalformedError(`the stored shape ${shape.slice(0, 80)} cannot be read`, { cause });
  }
}

/** A field's value as data for `JSON.stringify`, in which bytes are hex digits. `Field.fit` takes it back. */
export function toJson(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Uint8Array) return bytesToHex(value);
  if (Array.isArray(value)) return value.map(toJson);
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, toJson(member)]));
}

/** What `toJson` gives for the value at `at`. Throws `MalformedError` if the lanes hold none. */
export function jsonOfLanes(field: Field, lanes: Int32Array, at = 0): unknown {
  try {
    if (at + field.laneCount > lanes.length) throw new RangeError('they are cut short');
    return toJson(field.load(lanes, at));
  } catch (cause) {
    throw new MalformedError('the stored lanes do not match their shape', { cause });
  }
}

/** The lanes of what `toJson` gave, perhaps for another form of the field. See `Field.fit`. */
export function lanesOfJson(field: Field | undefined, json: unknown, path: string, onMisfit: OnMisfit): Int32Array {
  const lanes = new Int32Array(field?.laneCount ?? 0);
  field?.fit(json, lanes, 0, path, onMisfit);
  return lanes;
}

/** As `lanesOfJson`, but it gives the value. */
export function fromJson(field: Field | undefined, json: unknown, path: string, onMisfit: OnMisfit): unknown {
  return field?.load(lanesOfJson(field, json, path, onMisfit), 0);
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

function capacityOf(field: Field): { sort: string; min?: number; max?: number; choices?: readonly unknown[] } {
  const [sort, first, second, third] = field.describe() as unknown[];
  if (field instanceof NumberField) {
    const [, minLane, maxLane] = third as number[];
    return { sort: 'a number', min: field.toValue(minLane), max: field.toValue(maxLane) };
  }
  if (field instanceof WideUintField) return { sort: 'a number', min: 0, max: Number(first) };
  if (field instanceof ArrayField) return { sort: 'an array', max: Number(second) };
  if (field instanceof StructField) return { sort: 'a struct' };
  if (field instanceof ChoiceField) {
    const choices = first as unknown[];
    return { sort: typeof choices[0] === 'string' ? 'an enum' : 'a bool', choices };
  }
  return { sort: `a q.${String(sort)}`, max: typeof first === 'number' ? first : undefined };
}

function describedField(description: unknown): Field {
  const [sort, first, second, third] = description as unknown[];
  if (typeof sort !== 'string') {
    const members = (description as [string, unknown][]).map(([name, part]) => [name, describedField(part)] as const);
    const names = members.map(([name]) => name);
    return new StructField('a struct', Object.fromEntries(members), names);
  }
  switch (sort) {
    case 'integer':
    case 'float': {
      const [zero, minLane, maxLane] = third as number[];
      const step = Number(first) / Number(second);
      // A quarter of a step to spare keeps the rounding of these products from moving either end.
      const min = Math.max(Number.MIN_SAFE_INTEGER, (zero + minLane - 0.25) * step);
      const max = Math.min(Number.MAX_SAFE_INTEGER, (zero + maxLane + 0.25) * step);
      return new NumberField('a number', { min, max, step }, sort === 'integer');
    }
    case 'array':
      return new ArrayField(describedField(third), Number(first), Number(second));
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
