import { expect, test } from 'vitest';
import { CELL_COUNT, CellGrid, CellSet } from './cells.ts';
import { MalformedRowsError } from './rows/packed-bytes.ts';

const grid = new CellGrid(250);

function near(x: number, z: number, reachM: number): Set<number> {
  const cells = new Set<number>();
  grid.forEachNear({ minX: x, maxX: x, minZ: z, maxZ: z }, reachM, (cell) => cells.add(cell));
  return cells;
}

test.each([0, -130, 3999, 8000, -1e9])('the cells near %d hold every point within reach, and not the corners', (at) => {
  const cells = near(at, at + 7, 320);
  for (let angle = 0; angle < 7; angle += 0.05)
    for (const m of [0, 150, 319.9])
      expect(cells).toContain(grid.cellAt(at + m * Math.cos(angle), at + 7 + m * Math.sin(angle)));
  expect(cells).not.toContain(grid.cellAt(at + 350, at + 357));
});

test('a reach that wraps round takes every cell', () => {
  expect(near(0, 0, 1e7).size).toBe(CELL_COUNT);
});

test('a set tells which cells differ, and must have its full size', () => {
  const [one, other, differing] = [new CellSet(), new CellSet(), new CellSet()];
  for (const cell of [0, 9]) one.add(cell);
  for (const cell of [9, CELL_COUNT - 1]) other.add(cell);
  differing.addDifference(one, new CellSet(other.bytes));
  expect([0, 9, CELL_COUNT - 1].map((cell) => differing.has(cell))).toEqual([true, false, true]);
  expect(() => new CellSet(new Uint8Array(3))).toThrow(MalformedRowsError);
});
