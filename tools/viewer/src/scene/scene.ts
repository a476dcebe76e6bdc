import type { WorldSketch } from '../world-sketch.ts';
import { Camera, contextOf, fitCanvas, type Context, type Spot } from './canvas.ts';
import { ScenePen } from './pen.ts';
import { Sprites } from './sprites.ts';
import { Terrain } from './terrain.ts';

/** A body is drawn this wide, and a few pixels more so that it shows from any height. */
const BODY_RADIUS_M = 0.4;
const EXTRA_RADIUS_PX = 2;
const BORDER_COLOUR = '#ff7ab8';
const DASHES_PX = [12, 8];
const PERIOD_PX = DASHES_PX[0] + DASHES_PX[1];
/** How far a box's shadow and its top are shifted for each metre of height, as if seen a little from the south. */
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
 * Draws a world from above, on a canvas that CSS gives its size. For each frame: move the `camera`, call `begin`, and
 * then `mark` the entities. Anything else can be drawn in between, with the `pen` or on `context` in CSS pixels.
 */
export class Scene {
  readonly camera = new Camera();
  readonly context: Context;
  readonly pen = new ScenePen(this);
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

/** Draws where regions meet, and the band in which each sees the other's entities. */
function drawBorders(context: Context, camera: Camera, { borders, borderM }: WorldSketch): void {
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

type Point = readonly [xPx: number, yPx: number];

/** Draws a map's boxes, with their shadows. */
function drawBoxes(context: Context, camera: Camera, boxes: WorldSketch['boxes']): void {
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
