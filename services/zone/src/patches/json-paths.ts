// Reads and changes JSON by paths of names. Nothing is changed in place.
import { EACH_ITEM, isRecord } from '@fraynet/schema';
import type { Path } from './stored-schema.ts';

export function valueAt(json: unknown, path: Path): unknown {
  return path.reduce((node, name) => (isRecord(node) && Object.hasOwn(node, name) ? node[name] : undefined), json);
}

/** With undefined it takes the value out, and with it each struct around it that is then empty, but for `json` itself. */
export function withValueAt(json: unknown, [name, ...rest]: Path, value: unknown): unknown {
  const inner = rest.length > 0 ? withValueAt(valueAt(json, [name]), rest, value) : value;
  const isGone = value === undefined && (rest.length === 0 || isEmpty(inner));
  if (!isRecord(json)) return isGone ? json : { [name]: inner };
  return isGone ? Object.fromEntries(Object.entries(json).filter(([key]) => key !== name)) : { ...json, [name]: inner };
}

/** Replaces the value at a path, which may pass through each item of an array. It is undefined where there is none. */
export function changeAt(json: unknown, path: Path, change: (value: unknown) => unknown): unknown {
  const arrayLength = path.indexOf(EACH_ITEM);
  const head = arrayLength < 0 ? path : path.slice(0, arrayLength);
  const before = valueAt(json, head);
  const changeItem = (item: unknown): unknown => changeAt(item, path.slice(arrayLength + 1), change);
  const after = arrayLength < 0 ? change(before) : Array.isArray(before) ? before.map(changeItem) : before;
  if (after === before) return json;
  return head.length === 0 ? after : withValueAt(json, head, isEmpty(after) ? undefined : after);
}

function isEmpty(json: unknown): boolean {
  return json === undefined || (isRecord(json) && Object.keys(json).length === 0);
}
