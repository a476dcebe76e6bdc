import { BitReader, BitWriter } from '../bits.ts';
import { Detail } from '../fields/detail.ts';
import type { Field, Overflow } from '../fields/field.ts';

/** Lanes that held something else before, as a reused row does. */
export function dirtyLanes(field: Field): Int32Array {
  return new Int32Array(field.laneCount).fill(0x55555555);
}

export function lanesOf(field: Field, value: unknown, overflow: Overflow = 'clamp'): Int32Array {
  const lanes = dirtyLanes(field);
  field.store(value, lanes, 0, overflow);
  return lanes;
}

/** What the field keeps of `value`. */
export function kept<Value>(field: Field<Value>, value: unknown, overflow: Overflow = 'clamp'): Value {
  return field.load(lanesOf(field, value, overflow), 0);
}

/** What a client gets of `value`. Throws unless the reader uses up all that was written. */
export function sent<Value>(field: Field<Value>, value: unknown, detail: Detail = Detail.owner): Value {
  const out = new BitWriter();
  field.write(out, lanesOf(field, value), 0, detail);
  const input = new BitReader().reset(out.toBytes());
  const lanes = dirtyLanes(field);
  field.read(input, lanes, 0, detail);
  input.end();
  return field.load(lanes, 0);
}

export function blended<Value>(field: Field<Value>, from: unknown, to: unknown, t: number): Value {
  const out = new Float64Array(field.laneCount);
  field.blend(lanesOf(field, from), lanesOf(field, to), t, out, 0);
  return field.load(out, 0);
}
