import { nearest, round, times, width, type Bits } from './bits.ts';
import type { Member, NumberType, Type } from './schema.ts';

const TURN = 2 * Math.PI;
const PARTS = ['x', 'y', 'z', 'w'];

export const struct = (members: Member[]): Type => ({ type: 'struct', members });
export const clamp = (type: NumberType, lane: number): number => Math.max(type.minLane, Math.min(type.maxLane, lane));
export const zeros = (type: Type): number[] => times(laneCount(type), () => 0);
const limit = (bits: number): number => 2 ** (bits - 1) - 1;
const padded = (type: Type, lanes: number[]): number[] => zeros(type).map((_, i) => lanes[i] ?? 0);
const wideLanes = (value: number): number[] => [value % 2 ** 30, Math.floor(value / 2 ** 30)];

function laneCount(type: Type): number {
  if (type.type === 'struct') return type.members.flatMap(zeros).length;
  if (type.type === 'array') return 1 + type.max * laneCount(type.item);
  if (type.type === 'bytes' || type.type === 'string') return 1 + Math.ceil(type.max / 4);
  return type.type === 'quaternion' ? 4 : ['direction2', 'wide', 'entity'].includes(type.type) ? 2 : 1;
}

function byteLanes(type: Type, bytes: Buffer): number[] {
  const room = Buffer.concat([bytes], 4 * laneCount(type));
  return [bytes.length, ...times(laneCount(type) - 1, (i) => room.readInt32LE(4 * i))];
}

export function readLanes(bits: Bits, type: Type, detail: number): number[] {
  switch (type.type) {
    case 'integer':
    case 'float': {
      const code = type.codes[detail];
      return [clamp(type, (bits.take(code.bits) + code.low) * code.ratio)];
    }
    case 'angle':
      return [nearest(bits.take(type.bits[detail]) * 2 ** (type.bits[0] - type.bits[detail]), type.bits[0], 0)];
    case 'quaternion': {
      const [fine, coarse] = [limit(type.bits[0]), limit(type.bits[detail])];
      return [bits.take(2), ...times(3, () => round(((bits.take(type.bits[detail]) - coarse) * fine) / coarse))];
    }
    case 'direction2':
      return times(2, () => bits.take(8) - 127);
    case 'bool':
    case 'press':
      return [bits.take(1)];
    case 'enum':
      return [bits.take(width(type.names.length - 1))];
    case 'wide':
    case 'entity':
      return wideLanes(bits.varuint());
    case 'bytes':
    case 'string':
      return byteLanes(type, bits.bytes(bits.take(width(type.max))));
    case 'array': {
      const extra = bits.take(width(type.max - type.min));
      return padded(type, [extra, ...times(type.min + extra, () => readLanes(bits, type.item, detail)).flat()]);
    }
    case 'struct':
      return type.members.flatMap((member) => readLanes(bits, member, detail));
  }
}

export function valueOf(type: Type, lanes: number[]): unknown {
  const [first, ...rest] = lanes;
  switch (type.type) {
    case 'integer':
    case 'float':
      return ((first + type.zero) * type.numerator) / type.denominator;
    case 'angle':
      return (first / 2 ** type.bits[0]) * TURN;
    case 'quaternion': {
      const scale = Math.SQRT1_2 / limit(type.bits[0]);
      const squares = rest.reduce((sum, lane) => sum + lane * lane, 0);
      const parts = rest.map((lane) => lane * scale);
      parts.splice(3 - first, 0, Math.sqrt(Math.max(0, 1 - squares * scale * scale)));
      return Object.fromEntries(PARTS.map((name, i) => [name, parts[i]]));
    }
    case 'direction2': {
      const length = Math.max(127, Math.sqrt(first * first + rest[0] * rest[0]));
      return { x: first / length, y: rest[0] / length };
    }
    case 'bool':
    case 'press':
      return first === 1;
    case 'enum':
      return type.names[first];
    case 'wide':
    case 'entity':
      return first + rest[0] * 2 ** 30 || (type.type === 'wide' ? 0 : null);
    case 'bytes':
    case 'string':
      return Buffer.from(Int32Array.from(rest).buffer, 0, first).toString(type.type === 'bytes' ? 'hex' : 'utf8');
    case 'array':
      return times(type.min + first, () => valueOf(type.item, rest.splice(0, laneCount(type.item))));
    case 'struct': {
      const left = [...lanes];
      return Object.fromEntries(type.members.map((it) => [it.name, valueOf(it, left.splice(0, laneCount(it)))]));
    }
  }
}

export function quantize(type: Type, value: unknown): number[] {
  const number = Number(value);
  const record = value as Record<string, number>;
  switch (type.type) {
    case 'integer':
    case 'float':
      return [clamp(type, round((number * type.denominator) / type.numerator) - type.zero)];
    case 'angle':
      return [nearest(round(((number % TURN) / TURN) * 2 ** type.bits[0]), type.bits[0], 0)];
    case 'quaternion': {
      const [largest] = ['w', 'x', 'y', 'z'].sort((a, b) => Math.abs(record[b]) - Math.abs(record[a]));
      const parts = PARTS.map((name) => record[name] / record[largest]);
      const length = Math.sqrt(parts.reduce((sum, part) => sum + part * part, 0));
      const kept = parts.toSpliced(PARTS.indexOf(largest), 1);
      const scale = limit(type.bits[0]) / Math.SQRT1_2 / length;
      return [3 - PARTS.indexOf(largest), ...kept.map((part) => round(part * scale))];
    }
    case 'direction2': {
      const [x, y] = [record.x, record.y].map((part) => part / Math.max(1, Math.abs(record.x), Math.abs(record.y)));
      return [x, y].map((part) => round(part * (127 / Math.max(1, Math.sqrt(x * x + y * y)))));
    }
    case 'bool':
    case 'press':
      return [number];
    case 'enum':
      return [type.names.indexOf(String(value))];
    case 'wide':
    case 'entity':
      return wideLanes(number);
    case 'bytes':
    case 'string':
      return byteLanes(type, Buffer.from(String(value), type.type === 'bytes' ? 'hex' : 'utf8'));
    case 'array': {
      const items = value as unknown[];
      return padded(type, [items.length - type.min, ...items.flatMap((item) => quantize(type.item, item))]);
    }
    case 'struct':
      return type.members.flatMap((member) => quantize(member, record[member.name]));
  }
}

export function readValue(bits: Bits, type: Type, detail = 0): unknown {
  return valueOf(type, readLanes(bits, type, detail));
}
