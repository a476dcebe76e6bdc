import type { WorldSketch } from '../world-sketch.ts';
import type { Camera } from './camera.ts';
import type { Context } from './canvas.ts';

/** Metres across the screen for each metre of height: of a shadow, and of the top, as if seen a little from the south. */
const SHADOW_SLANT = 0.5;
const TOP_SLANT = 0.16;
/** A tower is drawn no taller than this, or it would hide what is behind it. */
const MAX_HEIGHT_M = 6;
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

type Point = readonly [xPx: number, yPx: number];

/** Draws a map's boxes, with their shadows. */
export function drawBoxes(context: Context, camera: Camera, boxes: WorldSketch['boxes']): void {
  const [shadows, sides, tops] = [new Path2D(), new Path2D(), new Path2D()];
  for (const { centre, sizeM, yaw } of boxes) {
    if (!camera.sees(centre.x, centre.z, sizeM.x + sizeM.z + MAX_HEIGHT_M)) continue;
    const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
    const base = CORNERS.map(([right, ahead]): Point => {
      const [u, v] = [(right * sizeM.x) / 2, (ahead * sizeM.z) / 2];
      return [camera.screenX(centre.x + u * cos + v * sin), camera.screenY(centre.z + v * cos - u * sin)];
    });
    const heightPx = Math.min(sizeM.y, MAX_HEIGHT_M) * camera.pxPerM;
    sweep(shadows, base, SHADOW_SLANT * heightPx, SHADOW_SLANT * heightPx);
    outline(tops, sweep(sides, base, 0, -TOP_SLANT * heightPx));
  }
  context.fillStyle = 'rgb(2 8 14 / 38%)';
  context.fill(shadows);
  context.fillStyle = '#3b4a55';
  context.fill(sides);
  context.fillStyle = '#8797a1';
  context.fill(tops);
  context.strokeStyle = '#b4c2ca';
  context.lineWidth = Math.min(1, camera.pxPerM / 6);
  context.stroke(tops);
}

/** Adds what the leading edges of a shape cover as it moves, and returns where it ends. */
function sweep(path: Path2D, shape: readonly Point[], byX: number, byY: number): Point[] {
  const moved = shape.map(([x, y]): Point => [x + byX, y + byY]);
  outline(path, shape);
  shape.forEach(([x, y], i) => {
    const next = (i + 1) % shape.length;
    const isLeading = (shape[next][0] - x) * byY - (shape[next][1] - y) * byX > 0;
    if (isLeading) outline(path, [shape[i], moved[i], moved[next], shape[next]]);
  });
  return moved;
}

function outline(path: Path2D, points: readonly Point[]): void {
  path.moveTo(...points[0]);
  for (const point of points.slice(1)) path.lineTo(...point);
  path.closePath();
}
