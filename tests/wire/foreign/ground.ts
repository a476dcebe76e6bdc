import type { Ground } from './schema.ts';

export function heightAt(ground: Ground | undefined, x: number, z: number): number {
  if (!ground) return 0;
  const { heights, columns, sizeM, centre } = ground;
  const rows = heights.length / columns;
  const h = (c: number, r: number): number => Math.fround(heights[r * columns + c] + centre.y);
  const along = (metres: number, axis: 'x' | 'z', last: number): number =>
    Math.max(0, Math.min(last, (metres - (centre[axis] - sizeM[axis] / 2)) * (last / sizeM[axis])));
  const [u, v] = [along(x, 'x', columns - 1), along(z, 'z', rows - 1)];
  const [c, r] = [Math.min(Math.floor(u), columns - 2), Math.min(Math.floor(v), rows - 2)];
  const [a, b] = [u - c, v - r];
  return a > b
    ? h(c, r) + (h(c + 1, r) - h(c, r)) * a + (h(c + 1, r + 1) - h(c + 1, r)) * b
    : h(c, r) + (h(c, r + 1) - h(c, r)) * b + (h(c + 1, r + 1) - h(c, r + 1)) * a;
}
