import type { WorldSketch } from '../world-sketch.ts';
import type { Camera } from './camera.ts';
import type { Context } from './canvas.ts';

const BORDER_COLOUR = '#ff7ab8';
const DASHES_PX = [12, 8];
const PERIOD_PX = DASHES_PX[0] + DASHES_PX[1];

/** Draws where regions meet, and the band in which each sees the other's entities. */
export function drawBorders(context: Context, camera: Camera, { borders, borderM }: WorldSketch): void {
  const { widthPx, heightPx } = camera;
  const bandPx = borderM * camera.pxPerM;
  const [bands, lines] = [new Path2D(), new Path2D()];
  // Dashes start from the origin, so that they stay on the ground as the camera moves.
  for (const x of borders.x.filter((at) => camera.sees(at, camera.z, borderM))) {
    bands.rect(camera.screenX(x) - bandPx, 0, 2 * bandPx, heightPx);
    lines.moveTo(camera.screenX(x), (camera.screenY(0) % PERIOD_PX) - PERIOD_PX);
    lines.lineTo(camera.screenX(x), heightPx);
  }
  for (const z of borders.z.filter((at) => camera.sees(camera.x, at, borderM))) {
    bands.rect(0, camera.screenY(z) - bandPx, widthPx, 2 * bandPx);
    lines.moveTo((camera.screenX(0) % PERIOD_PX) - PERIOD_PX, camera.screenY(z));
    lines.lineTo(widthPx, camera.screenY(z));
  }
  context.save();
  context.fillStyle = context.strokeStyle = BORDER_COLOUR;
  context.globalAlpha = 0.05;
  context.fill(bands);
  context.globalAlpha = 0.8;
  context.lineWidth = 1.5;
  context.setLineDash(DASHES_PX);
  context.stroke(lines);
  context.restore();
}
