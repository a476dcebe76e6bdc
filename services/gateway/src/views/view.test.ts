import { expect, test } from 'vitest';
import { RegionDwell } from './view.ts';

/** The seconds, of the first 200, at which a viewer that began in region 0 is due. */
function dueSeconds(regionAt: (second: number) => number, isStray = false): number[] {
  const dwell = new RegionDwell();
  dwell.begin(0, 0, isStray);
  return Array.from({ length: 200 }, (_, i) => i + 1).filter((second) => dwell.isDue(regionAt(second), 1000 * second));
}

test('a viewer is due as soon as its login is handed on, and then once a minute', () => {
  expect(dueSeconds(() => 3)).toEqual([1, 61, 121, 181]);
});

test('a later crossing counts after a minute, and going to and fro never does', () => {
  expect(dueSeconds((second) => (second < 30 ? 0 : 1))).toEqual([90, 150]);
  expect(dueSeconds((second) => Math.floor(second / 50) % 2)).toEqual([]);
});

test('a stray is due soon, and then less and less often', () => {
  expect(dueSeconds(() => 0, true)).toEqual([2, 6, 14, 30, 62, 122, 182]);
});
