import { offScreen, TURN, type Context } from './canvas.ts';

/** With more sheets than this, all are thrown away and painted again. */
const MAX_SHEETS = 128;
/** From the middle of a sprite to its edge, in radii of the body. */
const REACH = 2.2;
/**
 * Without a GPU, to turn a sprite costs twice as much as to copy it. So those that are small, and may be on the screen
 * in thousands, are painted ahead at each of a square of headings.
 */
const SMALL_RADIUS_PX = 12;
const SHEET_COLUMNS = 7;

/** Pictures of entities, at the size in use: a player is a drop, and any other kind a diamond. Pixels are the canvas's own. */
export class Sprites {
  readonly #players = new Map<string, HTMLCanvasElement>();
  readonly #others = new Map<string, HTMLCanvasElement>();
  #sidePx = 0;
  #columns = 1;

  resize(radiusPx: number): void {
    const sidePx = Math.round(2 * REACH * radiusPx);
    if (sidePx === this.#sidePx && this.#players.size + this.#others.size <= MAX_SHEETS) return;
    this.#sidePx = sidePx;
    this.#columns = radiusPx <= SMALL_RADIUS_PX ? SHEET_COLUMNS : 1;
    this.#players.clear();
    this.#others.clear();
  }

  /** The context must have no transform. */
  draw(context: Context, kind: string, colour: string, xPx: number, yPx: number, yaw: number): void {
    const sheet = this.#sheetOf(kind === 'player', colour);
    const side = this.#sidePx;
    const columns = this.#columns;
    if (columns === 1) {
      context.setTransform(Math.cos(yaw), Math.sin(yaw), -Math.sin(yaw), Math.cos(yaw), xPx, yPx);
      context.drawImage(sheet, -side / 2, -side / 2);
      context.resetTransform();
      return;
    }
    const turns = yaw / TURN;
    const cell = Math.round((turns - Math.floor(turns)) * columns ** 2) % columns ** 2;
    const [cellX, cellY] = [(cell % columns) * side, Math.floor(cell / columns) * side];
    context.drawImage(sheet, cellX, cellY, side, side, xPx - side / 2, yPx - side / 2, side, side);
  }

  #sheetOf(isPlayer: boolean, colour: string): HTMLCanvasElement {
    const sheets = isPlayer ? this.#players : this.#others;
    let sheet = sheets.get(colour);
    if (sheet) return sheet;
    const side = this.#sidePx;
    const columns = this.#columns;
    const context = offScreen(side * columns);
    for (let cell = 0; cell < columns ** 2; cell++) {
      const radiusPx = side / (2 * REACH);
      const [xPx, yPx] = [((cell % columns) + 0.5) * side, (Math.floor(cell / columns) + 0.5) * side];
      context.setTransform(radiusPx, 0, 0, radiusPx, xPx, yPx);
      context.rotate((TURN * cell) / columns ** 2);
      paint(context, isPlayer, colour);
    }
    sheets.set(colour, (sheet = context.canvas));
    return sheet;
  }
}

/** At the origin, with a radius of 1, and facing up. */
function paint(context: Context, isPlayer: boolean, colour: string): void {
  const body = new Path2D(isPlayer ? 'M0 -1.85 L0.85 -0.53 A1 1 0 1 1 -0.85 -0.53 Z' : 'M0 -1.35 L1 0 L0 1.05 L-1 0 Z');
  context.lineJoin = 'round';
  context.lineWidth = 0.5;
  context.strokeStyle = context.fillStyle = 'rgb(3 10 16 / 65%)';
  context.stroke(body);
  context.save();
  context.fillStyle = colour;
  context.fill(body);
  context.restore();
  context.beginPath();
  context.arc(0, 0, isPlayer ? 0.42 : 0.3, 0, TURN);
  context.fill();
}
