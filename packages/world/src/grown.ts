type Column = Uint8Array | Uint16Array | Int16Array | Int32Array | Float32Array | Float64Array;

/** `column` if it has room for `length` items, or else a copy with at least twice the room. */
export function grown<C extends Column>(column: C, length: number): C {
  if (length <= column.length) return column;
  const larger = new (column.constructor as new (length: number) => C)(Math.max(length, column.length * 2));
  larger.set(column);
  return larger;
}
