import { expect, test } from 'vitest';
import { MalformedRowsError, viewOf } from './packed-bytes.ts';
import { StateRowsReader, StateRowsWriter } from './state-rows.ts';

const ENTITY = { id: 2 ** 52 + 1, kind: 255, components: 2 ** 29 - 1, visibleTo: -1 };
const LANES = Int32Array.of(-(2 ** 31), 0, 2 ** 31 - 1);
const PLAYER = {
  entity: 7,
  inputTick: 2 ** 33,
  slackMs: -40,
  missedInputs: 3,
  groups: 1 << 31,
  promoted: [8, 2 ** 40],
};
const EVENT = { event: 2, tick: 2 ** 33, entity: 0, x: -0.1, y: 1e9, z: 3, visibleTo: 4 };

function written(): Uint8Array {
  const writer = new StateRowsWriter();
  writer.player(PLAYER);
  writer.entity(ENTITY.id, ENTITY.kind, ENTITY.components, ENTITY.visibleTo);
  writer.lanes(Int32Array.of(9, ...LANES), 1, 3);
  writer.event(EVENT);
  // As in a decoded message, the rows start at an odd place in their buffer.
  return Uint8Array.of(0, ...writer.take()).subarray(1);
}

function read(bytes: Uint8Array, lanes = new Int32Array(3)) {
  const reader = new StateRowsReader(bytes);
  const [player, entity] = [{ promoted: [1, 2, 3] }, {}];
  reader.player(player);
  reader.entity(entity);
  const changed = reader.lanes(lanes, 0, 3);
  return { player, entity, lanes, changed, event: reader.event(), isDone: reader.isDone };
}

test('each sort of row comes back, and lanes say whether they changed', () => {
  const rows = { player: PLAYER, entity: ENTITY, lanes: LANES, event: EVENT, isDone: true };
  expect(read(written())).toEqual({ ...rows, changed: true });
  expect(read(written(), LANES.slice())).toEqual({ ...rows, changed: false });
});

test('rows that are cut anywhere are malformed', () => {
  const bytes = written();
  for (let end = 0; end < bytes.length; end++) expect(() => read(bytes.subarray(0, end))).toThrow(MalformedRowsError);
});

test.each([
  ['an id of NaN', (view: DataView) => view.setFloat64(0, NaN, true)],
  ['a huge count', (view: DataView) => view.setInt32(28, 2 ** 31 - 1, true)],
  ['a negative count', (view: DataView) => view.setInt32(28, -1, true)],
])("a player's row with %s is malformed", (_name, damage) => {
  const bytes = written();
  damage(viewOf(bytes));
  expect(() => new StateRowsReader(bytes).player({ promoted: [] })).toThrow(MalformedRowsError);
});
