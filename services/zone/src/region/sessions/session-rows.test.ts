import { InputCodec, InputMessage } from '@fraynet/replication';
import { component, defineGame, layoutOf, q } from '@fraynet/schema';
import { expect, test } from 'vitest';
import { SnapshotReader, SnapshotWriter } from '../stored/snapshot-io.ts';
import { InputRow, SessionRows } from './session-rows.ts';

const layout = layoutOf(
  defineGame({
    entities: { player: { body: component({ position: q.vec3({ step: 1 }) }, { upTo: 'far' }) } },
    input: { speed: q.uint({ max: 999 }), fire: q.press() },
    step: () => undefined,
  }),
);

function seatsFor(count: number): SessionRows {
  const seats = new SessionRows(layout, new InputCodec(layout));
  for (let i = 0; i < count; i++) seats.take(100 + i, i);
  return seats;
}

function give(seats: SessionRows, seat: number, tick: number, speed: number): void {
  const message = Object.assign(new InputMessage(layout), { count: 1, newestTick: tick });
  message.inputs.put(tick, Int32Array.of(speed, 1));
  seats.inputs.add(seat, message, tick);
}

test("a seat keeps its inputs while the table grows, and a gap changes no other seat's", () => {
  const seats = seatsFor(2);
  const views = [0, 1].map((seat) => layout.makeInputView(new InputRow(seats.inputs, seat)));
  give(seats, 0, 5, 10);
  give(seats, 0, 6, 11);
  give(seats, 1, 5, 20);
  for (let i = 2; i < 50; i++) seats.take(100 + i, i);
  for (const tick of [5, 6]) for (const seat of seats.order) seats.inputs.take(seat, tick);
  expect(views).toEqual([
    { speed: 11, fire: true },
    { speed: 20, fire: false },
  ]);
  expect([0, 1, 2].map((seat) => seats.inputs.missed(seat))).toEqual([0, 1, 0]);
});

test('a seat that is used again has nothing of its last player, whose view stays as it was', () => {
  const seats = seatsFor(3);
  const row = new InputRow(seats.inputs, 1);
  give(seats, 1, 5, 20);
  give(seats, 1, 6, 21);
  seats.inputs.take(1, 5);
  row.detach(layout.input.laneCount);
  seats.release(1);
  expect(seats.take(200, 9)).toBe(1);
  expect(seats.order).toEqual([0, 2, 1]);
  expect(seats.inputs.has(1, 6)).toBe(false);
  expect(layout.makeInputView(new InputRow(seats.inputs, 1))).toEqual({ speed: 0, fire: false });
  expect(layout.makeInputView(row)).toEqual({ speed: 20, fire: true });
});

test('it finds entities in any order, and none that has left', () => {
  const seats = seatsFor(3);
  expect([100, 101, 102, 100, 102, 101, 7].map((id) => seats.find(id))).toEqual([0, 1, 2, 0, 2, 1, undefined]);
  seats.release(2);
  expect([100, 102, 0].map((id) => seats.find(id))).toEqual([0, undefined, undefined]);
});

test('it says whether more than a share of the seats lack an input', () => {
  const seats = seatsFor(200);
  for (let seat = 3; seat < 200; seat++) give(seats, seat, 5, 1);
  expect(seats.lackInputs(5, 0.01)).toBe(true);
  give(seats, 0, 5, 1);
  expect([seats.lackInputs(5, 0.01), seats.lackInputs(5, 0), seats.lackInputs(6, 0.01)]).toEqual([false, true, true]);
});

test('a late press counts once, though no input has yet been in time', () => {
  const seats = seatsFor(1);
  const view = layout.makeInputView(new InputRow(seats.inputs, 0));
  for (const tick of [5, 6]) {
    const message = Object.assign(new InputMessage(layout), { count: 1, newestTick: tick });
    message.inputs.put(tick, Int32Array.of(0, 1));
    seats.inputs.add(0, message, 8);
  }
  expect([8, 9, 10].map((tick) => (seats.inputs.take(0, tick), view.fire))).toEqual([true, false, false]);
});

/** A seat that has taken `takenTick`, if that is not 0, and holds a press that came just too late for tick 119. */
function withLatePress(takenTick: number): SessionRows {
  const seats = seatsFor(1);
  const message = Object.assign(new InputMessage(layout), { count: 1, newestTick: 100 });
  seats.inputs.add(0, message, 100);
  if (takenTick > 0) seats.inputs.take(0, takenTick);
  message.newestTick = 119;
  message.inputs.put(119, Int32Array.of(0, 1));
  seats.inputs.add(0, message, 120);
  return seats;
}

function firesIn({ inputs }: SessionRows, ticks: number[]): boolean[] {
  const view = layout.makeInputView(new InputRow(inputs, 0));
  return ticks.map((tick) => (inputs.take(0, tick), view.fire));
}

test.each([
  ['that keeps up', 119],
  ['that has been through a slow handoff', 100],
  ['that is new', 0],
])('the late press of a seat %s counts, unless 250 ms of ticks are skipped first', (_, takenTick) => {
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
  const restored = seatsFor(1);
  restored.inputs.load(0, new SnapshotReader(out.toBytes()));
  expect(firesIn(restored, [120, 121])).toEqual([true, false]);
});
