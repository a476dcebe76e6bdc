import { expect, test } from 'vitest';
import { MalformedRowsError, viewOf } from './packed-bytes.ts';
import { RowFlag, StateRowsReader, StateRowsWriter } from './state-rows.ts';

const TICK = 2 ** 33;
const ENTITY = { slot: 70_000, flags: RowFlag.introduced, components: 2 ** 29 - 1 };
const IDENTITY = { id: 2 ** 52 + 1, kind: 255, visibleTo: -1, weight: 0.125 };
/** The edges of each size of number. */
const LANES = Int32Array.from(
  [5, 13, 21, 29, 31].flatMap((bits) => [2 ** bits - 1, 2 ** bits, -(2 ** bits), ~(2 ** bits)]),
);
const TIMING = { inputTick: TICK - 2, slackMs: -40, missedInputs: 3 };
const PLAYER = { slot: 7, isOutside: true, ...TIMING, groups: (1 << 31) | 5, promoted: [8, 2 ** 40] };
const PLAIN_PLAYER = { ...PLAYER, slot: 8, isOutside: false, groups: 1 << 31, promoted: [] };
const EVENT = { event: 2, tick: TICK, entity: 0, x: -0.1, y: 1e9, z: 3, visibleTo: 4 };

function written(): Uint8Array {
  const writer = new StateRowsWriter();
  writer.player(PLAYER, TICK);
  writer.entity(ENTITY.slot, ENTITY.flags, ENTITY.components);
  writer.introduce(IDENTITY.id, IDENTITY.kind, IDENTITY.visibleTo, IDENTITY.weight);
  writer.lanes(Int32Array.of(9, ...LANES), 1, LANES.length);
  writer.event(EVENT);
  writer.player(PLAIN_PLAYER, TICK);
  // As in a decoded message, the rows start at an odd place in their buffer.
  return Uint8Array.of(0, ...writer.finish()).subarray(1);
}

function read(bytes: Uint8Array, lanes = new Int32Array(LANES.length)) {
  const reader = new StateRowsReader(bytes);
  const [player, plain, entity] = [{ promoted: [1, 2, 3] }, { promoted: [1] }, {}];
  reader.player(player, TICK);
  reader.entity(entity);
  const changed = reader.lanes(lanes, 0, lanes.length);
  const event = reader.event();
  reader.player(plain, TICK);
  if (!reader.isDone) reader.skipLanes(1);
  return { player, entity, lanes, changed, event, plain };
}

test('each sort of row comes back, and lanes say whether they changed', () => {
  const rows = { player: PLAYER, entity: { ...ENTITY, ...IDENTITY }, lanes: LANES, event: EVENT, plain: PLAIN_PLAYER };
  expect(read(written())).toEqual({ ...rows, changed: true });
  expect(read(written(), LANES.slice())).toEqual({ ...rows, changed: false });
});

test('a list stays as it was while later ones make the writer grow', () => {
  const writer = new StateRowsWriter();
  writer.player(PLAYER, TICK);
  const first = writer.finish();
  const copy = first.slice();
  expect(writer.finish()).toHaveLength(0);
  writer.lanes(new Int32Array(10_000), 0, 10_000);
  writer.finish();
  writer.player(PLAYER, TICK);
  expect([first, writer.finish()]).toEqual([copy, copy]);
});

test('rows that are cut anywhere are malformed', () => {
  const bytes = written();
  for (let end = 0; end < bytes.length; end++) expect(() => read(bytes.subarray(0, end))).toThrow(MalformedRowsError);
});

test.each([
  ['a slot below zero', (view: DataView) => view.setUint8(0, 1 << 2)],
  ['an id of NaN', (view: DataView) => view.setFloat64(8, NaN, true)],
  ['a huge count', (view: DataView) => view.setUint8(7, 62 << 2)],
  ['a negative count', (view: DataView) => view.setUint8(7, 1 << 2)],
])("a player's row with %s is malformed", (_name, damage) => {
  const bytes = written();
  damage(viewOf(bytes));
  expect(() => new StateRowsReader(bytes).player({ promoted: [] }, TICK)).toThrow(MalformedRowsError);
});
