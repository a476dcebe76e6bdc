import type { WorldSketch } from '../world-sketch.ts';
import { drawBorders } from './borders.ts';
import { drawBoxes } from './boxes.ts';
import { Camera, type Spot } from './camera.ts';
import { contextOf, fitCanvas, type Context } from './canvas.ts';
import { Sprites } from './sprites.ts';
import { Terrain } from './terrain.ts';

/** A body is drawn this wide, and a few pixels more so that it shows from any height. */
const BODY_RADIUS_M = 0.4;
const EXTRA_RADIUS_PX = 2;

/** An entity as it is to be drawn. */
export interface Marker extends Spot {
  /** Radians from +z toward +x; NaN if it faces nowhere. */
  readonly yaw: number;
  readonly kind: string;
  /** Any CSS colour. */
  readonly colour: string;
  readonly opacity?: number;
}

/**
 * Draws a world from above, on a canvas that CSS gives its size. For each frame: move the `camera`, call `begin`, then
 * `mark` each entity. Anything else can be drawn on `context` in between, in CSS pixels.
 */
export class Scene {
  readonly camera = new Camera();
  readonly context: Context;
  readonly #sketch: WorldSketch;
  readonly #terrain: Terrain;
  readonly #sprites = new Sprites();
  #density = 1;

  constructor(canvas: HTMLCanvasElement, sketch: WorldSketch) {
    this.context = contextOf(canvas, { alpha: false });
    this.#sketch = sketch;
    this.#terrain = new Terrain(sketch);
    const measure = (): void => {
      this.camera.widthPx = Math.max(1, canvas.clientWidth);
      this.camera.heightPx = Math.max(1, canvas.clientHeight);
    };
    measure();
    new ResizeObserver(measure).observe(canvas);
  }

  get markerRadiusPx(): number {
    return BODY_RADIUS_M * this.camera.pxPerM + EXTRA_RADIUS_PX;
  }

  /** Starts a frame with all that stands still: the ground, the borders of regions, and boxes. */
  begin(): void {
    const { context, camera } = this;
    this.#density = fitCanvas(context, camera.widthPx, camera.heightPx);
    this.#sprites.resize(this.markerRadiusPx * this.#density);
    this.#terrain.draw(context, camera);
    drawBorders(context, camera, this.#sketch);
    drawBoxes(context, camera, this.#sketch.boxes);
  }

  /** Each marker is read before the next is asked for, so one object can serve for all. */
  mark(markers: Iterable<Marker>): void {
    const { context, camera } = this;
    const density = this.#density;
    const reachM = (2 * this.markerRadiusPx) / camera.pxPerM;
    context.save();
    context.resetTransform();
    for (const { x, z, yaw, kind, colour, opacity = 1 } of markers) {
      if (!camera.sees(x, z, reachM)) continue;
      if (context.globalAlpha !== opacity) context.globalAlpha = opacity;
      this.#sprites.draw(context, kind, colour, density * camera.screenX(x), density * camera.screenY(z), yaw || 0);
    }
    context.restore();
  }
}
