import { InputCodec, InputMessage } from '@fraynet/replication';
import { component, defineGame, layoutOf, q } from '@fraynet/schema';
import { expect, test } from 'vitest';
import { SnapshotReader, SnapshotWriter } from '../stored/snapshot-io.ts';
import { InputRow } from './jitter-buffer.ts';
import { SessionRows } from './session-rows.ts';

const layout = layoutOf(
  defineGame({
    entities: { player: { body: component({ position: q.vec3({ step: 1 }) }, { upTo: 'far' }) } },
    input: { speed: q.uint({ max: 999 }), fire: q.press() },
    step: () => undefined,
  }),
);

function rowsFor(count: number): SessionRows {
  const rows = new SessionRows(layout, new InputCodec(layout));
  for (let i = 0; i < count; i++) rows.take(100 + i, i);
  return rows;
}

function give(rows: SessionRows, row: number, tick: number, speed: number): void {
  const message = Object.assign(new InputMessage(layout), { count: 1, newestTick: tick });
  message.inputs.put(tick, Int32Array.of(speed, 1));
  rows.inputs.add(row, message, tick);
}

test("a row keeps its inputs while the table grows, and a gap changes no other row's", () => {
  const rows = rowsFor(2);
  const views = [0, 1].map((row) => layout.makeInputView(new InputRow(rows.inputs, row)));
  give(rows, 0, 5, 10);
  give(rows, 0, 6, 11);
  give(rows, 1, 5, 20);
  for (let i = 2; i < 50; i++) rows.take(100 + i, i);
  for (const tick of [5, 6]) for (const row of rows.order) rows.inputs.take(row, tick);
  expect(views).toEqual([
    { speed: 11, fire: true },
    { speed: 20, fire: false },
  ]);
  expect([0, 1, 2].map((row) => rows.inputs.missed(row))).toEqual([0, 1, 0]);
});

test('a row that is used again has nothing of its last player, whose view stays as it was', () => {
  const rows = rowsFor(3);
  const inputRow = new InputRow(rows.inputs, 1);
  give(rows, 1, 5, 20);
  give(rows, 1, 6, 21);
  rows.inputs.take(1, 5);
  inputRow.detach(layout.input.laneCount);
  rows.release(1);
  expect(rows.take(200, 9)).toBe(1);
  expect(rows.order).toEqual([0, 2, 1]);
  expect(rows.inputs.has(1, 6)).toBe(false);
  expect(layout.makeInputView(new InputRow(rows.inputs, 1))).toEqual({ speed: 0, fire: false });
  expect(layout.makeInputView(inputRow)).toEqual({ speed: 20, fire: true });
});

test('it finds entities in any order, and none that has left', () => {
  const rows = rowsFor(3);
  expect([100, 101, 102, 100, 102, 101, 7].map((id) => rows.find(id))).toEqual([0, 1, 2, 0, 2, 1, undefined]);
  rows.release(2);
  expect([100, 102, 0].map((id) => rows.find(id))).toEqual([0, undefined, undefined]);
});

test('it says whether more than a share of the rows lack an input', () => {
  const rows = rowsFor(200);
  for (let row = 3; row < 200; row++) give(rows, row, 5, 1);
  expect(rows.lackInputs(5, 0.01)).toBe(true);
  give(rows, 0, 5, 1);
  expect([rows.lackInputs(5, 0.01), rows.lackInputs(5, 0), rows.lackInputs(6, 0.01)]).toEqual([false, true, true]);
});

test('a late press counts once, though no input has yet been in time', () => {
  const rows = rowsFor(1);
  const view = layout.makeInputView(new InputRow(rows.inputs, 0));
  for (const tick of [5, 6]) {
    const message = Object.assign(new InputMessage(layout), { count: 1, newestTick: tick });
    message.inputs.put(tick, Int32Array.of(0, 1));
    rows.inputs.add(0, message, 8);
  }
  expect([8, 9, 10].map((tick) => (rows.inputs.take(0, tick), view.fire))).toEqual([true, false, false]);
});

/** A row that has taken `takenTick`, if that is not 0, and holds a press that came just too late for tick 119. */
function withLatePress(takenTick: number): SessionRows {
  const rows = rowsFor(1);
  const message = Object.assign(new InputMessage(layout), { count: 1, newestTick: 100 });
  rows.inputs.add(0, message, 100);
  if (takenTick > 0) rows.inputs.take(0, takenTick);
  message.newestTick = 119;
  message.inputs.put(119, Int32Array.of(0, 1));
  rows.inputs.add(0, message, 120);
  return rows;
}

function firesIn({ inputs }: SessionRows, ticks: number[]): boolean[] {
  const view = layout.makeInputView(new InputRow(inputs, 0));
  return ticks.map((tick) => (inputs.take(0, tick), view.fire));
}

test.each([
  ['that keeps up', 119],
  ['that has been through a slow handoff', 100],
  ['that is new', 0],
])('the late press of a row %s counts, unless 250 ms of ticks are skipped first', (_, takenTick) => {
  const counts = [120, 127, 128, 200].map((tick) => firesIn(withLatePress(takenTick), [tick])[0]);
  expect(counts).toEqual([true, true, false, false]);
});

test.each([
  [120, 'as it is stored today'],
  [1, 'as version 1 stored it'],
])('a late press survives a snapshot with %i in its row, %s', (stored) => {
  const out = new SnapshotWriter();
  const varuint = out.varuint.bind(out);
  out.varuint = (value) => varuint(value === 120 ? stored : value);
  withLatePress(119).inputs.save(0, out);
  const restored = rowsFor(1);
  restored.inputs.load(0, new SnapshotReader(out.toBytes()));
  expect(firesIn(restored, [120, 121])).toEqual([true, false]);
});
