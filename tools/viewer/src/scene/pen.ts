import type { Pen, PenStyle } from '@fraynet/client/browser';
import { FONT_FAMILY, TURN, type Camera, type Context, type Spot } from './canvas.ts';

const SHADE = 'rgb(3 10 16 / 75%)';
/** Bars are not drawn over entities that are smaller than this, as they would hide the crowd. */
const MIN_BARRED_RADIUS_PX = 4;
/** How far off the screen a bar or a text can still reach it from. */
const LABEL_REACH_PX = 200;

interface Surface {
  readonly camera: Camera;
  readonly context: Context;
  readonly markerRadiusPx: number;
}

/** Draws on a scene in metres, for a game's view and for the viewer itself. It leaves the context's styles changed. */
export class ScenePen implements Pen {
  readonly #scene: Surface;

  constructor(scene: Surface) {
    this.#scene = scene;
  }

  line(from: Spot, to: Spot, style: PenStyle): void {
    const { camera } = this.#scene;
    const context = this.#begin(style);
    context.moveTo(camera.screenX(from.x), camera.screenY(from.z));
    context.lineTo(camera.screenX(to.x), camera.screenY(to.z));
    context.stroke();
  }

  circle({ x, z }: Spot, radiusM: number, style: PenStyle): void {
    const { camera } = this.#scene;
    if (!(radiusM > 0 && camera.sees(x, z, radiusM))) return;
    const context = this.#begin(style);
    context.arc(camera.screenX(x), camera.screenY(z), radiusM * camera.pxPerM, 0, TURN);
    if (style.widthPx === undefined) context.fill();
    else context.stroke();
  }

  bar({ x, z }: Spot, share: number, style: PenStyle): void {
    const { camera, markerRadiusPx } = this.#scene;
    if (markerRadiusPx < MIN_BARRED_RADIUS_PX || !camera.sees(x, z, LABEL_REACH_PX / camera.pxPerM)) return;
    const [widthPx, heightPx] = [3 * markerRadiusPx, Math.max(2, markerRadiusPx / 3)];
    const [left, top] = [camera.screenX(x) - widthPx / 2, camera.screenY(z) - 2.2 * markerRadiusPx - heightPx];
    const context = this.#begin({ ...style, colour: SHADE });
    context.fillRect(left - 1, top - 1, widthPx + 2, heightPx + 2);
    context.fillStyle = style.colour;
    context.fillRect(left, top, widthPx * Math.min(1, Math.max(0, share)), heightPx);
  }

  text({ x, z }: Spot, text: string, style: PenStyle): void {
    const { camera, markerRadiusPx } = this.#scene;
    if (!camera.sees(x, z, LABEL_REACH_PX / camera.pxPerM)) return;
    const [xPx, yPx] = [camera.screenX(x), camera.screenY(z) - 2.6 * markerRadiusPx - 7];
    const context = this.#begin({ ...style, widthPx: 3 });
    context.font = `600 11px ${FONT_FAMILY}`;
    context.textAlign = 'center';
    context.lineJoin = 'round';
    context.strokeStyle = SHADE;
    context.strokeText(text, xPx, yPx);
    context.fillText(text, xPx, yPx);
  }

  #begin({ colour, opacity = 1, widthPx = 1 }: PenStyle): Context {
    const { context } = this.#scene;
    context.fillStyle = context.strokeStyle = colour;
    context.globalAlpha = Math.min(1, Math.max(0, opacity));
    context.lineWidth = widthPx;
    context.beginPath();
    return context;
  }
}
