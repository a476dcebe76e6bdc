import { expect, test } from 'vitest';
import { lanesAt, layout } from '../testing/track-game.ts';
import { TruePositions } from './true-positions.ts';

/** One bot, whose x is its tick. */
function heardAt(ticks: number[]): TruePositions {
  const truth = new TruePositions(layout, 1);
  for (const tick of ticks) truth.put(0, 7, tick, lanesAt({ x: tick }));
  return truth;
}

test('the error is the distance from the position between two ticks', () => {
  const truth = heardAt([10, 11]);
  expect(truth.errorM(0, 10.25, { x: 10.25, y: 0, z: 0 })).toBeCloseTo(0);
  expect(truth.errorM(0, 11, { x: 13, y: 3, z: 6 })).toBeCloseTo(7);
});

test('a few lost states are bridged, and a long outage is not', () => {
  const truth = heardAt([10, 14, 40]);
  expect(truth.errorM(0, 11.5, { x: 11.5, y: 0, z: 0 })).toBeCloseTo(0);
  expect(truth.errorM(0, 25, { x: 25, y: 0, z: 0 })).toBeNaN();
});

test('nothing is known of the future, or of a past that has been overwritten', () => {
  const truth = heardAt(Array.from({ length: 400 }, (_, i) => i + 1));
  expect(truth.errorM(0, 400.5, { x: 0, y: 0, z: 0 })).toBeNaN();
  expect(truth.errorM(0, 50, { x: 0, y: 0, z: 0 })).toBeNaN();
  expect(truth.errorM(0, 240, { x: 0, y: 0, z: 0 })).toBeCloseTo(240);
});

test('a bot is moving while its states differ', () => {
  const truth = heardAt([10]);
  expect(truth.isMoving[0]).toBe(0);
  truth.put(0, 7, 11, lanesAt({ x: 11 }));
  expect(truth.isMoving[0]).toBe(1);
  truth.put(0, 7, 12, lanesAt({ x: 11 }, 1));
  expect(truth.isMoving[0]).toBe(0);
});
