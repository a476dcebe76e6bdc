// A field as plain data, for a client in another language. docs/wire.md says what each number means.
import { bitsFor } from './bits.ts';
import type { Field } from './fields/field.ts';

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

/** It is made from what the schema hash covers, so two fields with the same hash have the same schema. */
export function fieldSchema(field: Field): FieldSchema {
  return fromShape(field.describe());
}

/** Of a struct; none for an empty payload. */
export function memberSchemas(struct: Field | undefined): readonly MemberSchema[] {
  return membersOf(struct?.describe() ?? []);
}

function membersOf(shape: unknown): MemberSchema[] {
  return (shape as [string, unknown][]).map(([name, member]) => ({ name, ...fromShape(member) }));
}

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
      if (second === undefined) return { type: 'enum', names: first as string[] };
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
      throw new Error(`a field of the type ${type} has no schema`);
  }
}

function codeOf(minLane: number, maxLane: number, ratio: number): NumberCode {
  const low = Math.round(minLane / ratio) | 0;
  const span = Math.round(maxLane / ratio) - low;
  return { ratio, low, span, bits: bitsFor(span) };
}
