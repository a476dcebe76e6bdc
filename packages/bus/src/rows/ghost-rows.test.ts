import { expect, test } from 'vitest';
import { GhostRowsReader, GhostRowsWriter } from './ghost-rows.ts';
import { MalformedRowsError, viewOf } from './packed-bytes.ts';

const ENTITY = { id: 2 ** 52 + 1, kind: 255, components: 2 ** 29 - 1, visibleTo: -1 };
const LANES = Int32Array.of(-(2 ** 31), 0, 2 ** 31 - 1);

function written(): Uint8Array {
  const writer = new GhostRowsWriter();
  writer.entity(ENTITY.id, ENTITY.kind, ENTITY.components, ENTITY.visibleTo);
  writer.lanes(Int32Array.of(9, ...LANES), 1, 3);
  // As in a decoded message, the rows start at an odd place in their buffer.
  return Uint8Array.of(0, ...writer.take()).subarray(1);
}

function read(bytes: Uint8Array, lanes = new Int32Array(3)) {
  const reader = new GhostRowsReader(bytes);
  const entity = {};
  reader.entity(entity);
  const changed = reader.lanes(lanes, 0, 3);
  return { entity, lanes, changed, isDone: reader.isDone };
}

test('a row comes back, and its lanes say whether they changed', () => {
  const rows = { entity: ENTITY, lanes: LANES, isDone: true };
  expect(read(written())).toEqual({ ...rows, changed: true });
  expect(read(written(), LANES.slice())).toEqual({ ...rows, changed: false });
});

test('a row that is cut anywhere, or whose id is NaN, is malformed', () => {
  const bytes = written();
  for (let end = 0; end < bytes.length; end++) expect(() => read(bytes.subarray(0, end))).toThrow(MalformedRowsError);
  viewOf(bytes).setFloat64(0, NaN, true);
  expect(() => read(bytes)).toThrow(MalformedRowsError);
});
