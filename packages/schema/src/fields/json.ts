// The values of fields as stored JSON, which a build with other fields may have written.
import { bytesToHex } from '@noble/hashes/utils.js';
import { isRecord } from '../checks.ts';
import { MalformedError } from '../errors.ts';
import { ArrayField } from './array.ts';
import type { Field, OnMisfit } from './field.ts';
import { StructField } from './struct.ts';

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

/**
 * What a stored value holds beyond the fields that this build has. It is set aside as the value is read, and put back
 * as the value is written, so that the build which wrote it finds it again. It is itself stored as JSON.
 */
export interface UnknownFields {
  /** Of a struct: the members that its field lacks, and what is unknown inside the others. */
  readonly own?: Readonly<Record<string, unknown>>;
  readonly inside?: Readonly<Record<string, UnknownFields>>;
  /** Of an array: each item, with its known part to find it by. */
  readonly items?: readonly { readonly known: unknown; readonly unknown?: UnknownFields }[];
}

/** Undefined if `field` has a place for all of `json`. */
export function unknownFieldsOf(field: Field, json: unknown): UnknownFields | undefined {
  if (field instanceof ArrayField && Array.isArray(json)) {
    const unknowns = json.map((item) => unknownFieldsOf(field.item, item));
    if (!unknowns.some(Boolean)) return undefined;
    const knownOf = (item: unknown): unknown => toJson(fromJson(field.item, item, '', () => undefined));
    return { items: unknowns.map((unknown, i) => ({ known: knownOf(json[i]), unknown })) };
  }
  if (!(field instanceof StructField) || !isRecord(json)) return undefined;
  const own: [string, unknown][] = [];
  const inside: [string, UnknownFields][] = [];
  for (const [name, value] of Object.entries(json)) {
    const member = field.member(name);
    const unknown = member && unknownFieldsOf(member.field, value);
    if (!member) own.push([name, value]);
    else if (unknown) inside.push([name, unknown]);
  }
  if (own.length + inside.length === 0) return undefined;
  return { own: Object.fromEntries(own), inside: Object.fromEntries(inside) };
}

/** `json` is the value as it is now, which the game may have changed. */
export function withUnknownFields(json: unknown, unknown: UnknownFields | undefined): unknown {
  if (!unknown) return json;
  const { own, inside = {}, items } = unknown;
  if (Array.isArray(json)) return items ? withUnknownItems(json, items) : json;
  if (!isRecord(json)) return json;
  const known = Object.entries(json).map(([name, value]): [string, unknown] => [
    name,
    Object.hasOwn(inside, name) ? withUnknownFields(value, inside[name]) : value,
  ]);
  return { ...Object.fromEntries(known), ...own };
}

/**
 * A game assigns an array whole, so nothing says which item is which. An item is taken to be the earlier one that is the
 * same in every known field, wherever it has moved; or else one with the same first field, which usually says what it is;
 * or else the one whose place it has taken.
 */
function withUnknownItems(now: readonly unknown[], before: NonNullable<UnknownFields['items']>): unknown[] {
  const sources: (number | undefined)[] = now.map(() => undefined);
  const free = new Set(before.keys());
  const take = (index: number, source: number | undefined): void => {
    if (sources[index] === undefined && source !== undefined && free.delete(source)) sources[index] = source;
  };
  const matchBy = (keyOf: (item: unknown) => string): void => {
    const [oldKeys, keys] = [before.map(({ known }) => keyOf(known)), now.map(keyOf)];
    keys.forEach((key, i) => take(i, oldKeys.at(i) === key ? i : undefined));
    const byKey = new Map<string, number[]>();
    for (const i of [...free].reverse()) if (!byKey.get(oldKeys[i])?.push(i)) byKey.set(oldKeys[i], [i]);
    keys.forEach((key, i) => take(i, sources[i] === undefined ? byKey.get(key)?.pop() : undefined));
  };
  matchBy((item) => JSON.stringify(item));
  matchBy((item) => JSON.stringify(isRecord(item) ? Object.entries(item).slice(0, 1) : null));
  now.forEach((_, i) => {
    const previous = i === 0 ? -1 : sources[i - 1];
    if (previous !== undefined) take(i, previous + 1);
  });
  return sources.map((source, i) =>
    source === undefined ? now[i] : withUnknownFields(now[i], before[source].unknown),
  );
}
