import { InputCodec, InputMessage } from '@fraynet/replication';
import { component, defineGame, layoutOf, q } from '@fraynet/schema';
import { expect, test } from 'vitest';
import { InputRow, Seats } from './seats.ts';

const layout = layoutOf(
  defineGame({
    entities: { player: { body: component({ position: q.vec3({ step: 1 }) }, { upTo: 'far' }) } },
    input: { speed: q.uint({ max: 999 }), fire: q.press() },
    step: () => undefined,
  }),
);

function seatsFor(count: number): Seats {
  const seats = new Seats(layout, new InputCodec(layout));
  for (let i = 0; i < count; i++) seats.take(100 + i, i);
  return seats;
}

function give(seats: Seats, seat: number, tick: number, speed: number): void {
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

test.each([
  [8, true],
  [15, true],
  [16, false],
  [80, false],
])('a press that missed tick 7 counts in tick %i, if that runs next: %s', (nextTick, counts) => {
  const seats = seatsFor(1);
  const view = layout.makeInputView(new InputRow(seats.inputs, 0));
  give(seats, 0, 6, 0);
  for (const tick of [6, 7]) seats.inputs.take(0, tick);
  const message = Object.assign(new InputMessage(layout), { count: 1, newestTick: 7 });
  message.inputs.put(7, Int32Array.of(0, 1));
  seats.inputs.add(0, message, 8);
  expect([nextTick, nextTick + 1].map((tick) => (seats.inputs.take(0, tick), view.fire))).toEqual([counts, false]);
});
