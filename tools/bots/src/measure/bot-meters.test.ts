import { expect, test } from 'vitest';
import { InputWaits, MAX_WAITING_INPUTS } from './bot-meters.ts';

function joinedAt(tick: number): { inputs: InputWaits; waitsMs: number[] } {
  const waitsMs: number[] = [];
  const inputs = new InputWaits(2, (waitMs) => waitsMs.push(waitMs));
  inputs.noteState(1, tick, 0);
  return { inputs, waitsMs };
}

test('each input waits for the first state of its tick or later', () => {
  const { inputs, waitsMs } = joinedAt(1000);
  inputs.noteSent(1, 1001, 10);
  inputs.noteSent(1, 1002, 60);
  inputs.noteSent(1, 1004, 160);
  inputs.noteState(1, 1001, 90);
  inputs.noteState(1, 1003, 200);
  expect(waitsMs).toEqual([80, 140, 40]);
});

test('ticks that the server passed before their input was sent take no sample', () => {
  const { inputs, waitsMs } = joinedAt(1000);
  inputs.noteSent(1, 1001, 10);
  inputs.noteState(1, 1010, 500);
  inputs.noteSent(1, 1011, 510);
  inputs.noteState(1, 1011, 530);
  expect(waitsMs).toEqual([490, 20]);
});

test('in a long outage the oldest input counts with its wait so far', () => {
  const { inputs, waitsMs } = joinedAt(1000);
  for (let i = 1; i <= MAX_WAITING_INPUTS + 1; i++) inputs.noteSent(1, 1000 + i, 50 * i);
  inputs.noteState(1, 1002, 20_000);
  expect(waitsMs).toEqual([50 * MAX_WAITING_INPUTS, 19_900]);
});

test("one bot's inputs do not disturb another's", () => {
  const { inputs, waitsMs } = joinedAt(1000);
  inputs.noteState(0, 1000, 0);
  inputs.noteSent(1, 1001, 10);
  inputs.noteSent(0, 1002, 30);
  inputs.noteState(1, 1002, 100);
  inputs.noteState(0, 1002, 200);
  expect(waitsMs).toEqual([90, 170, 170]);
});
