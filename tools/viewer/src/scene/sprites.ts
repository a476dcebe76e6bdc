import { offScreen, TURN } from './canvas.ts';

/** Past this, all are painted afresh. */
const MAX_SPRITES = 256;
/** From the middle of a sprite to its edge, in radii of the body. */
export const SPRITE_REACH = 2.4;

/** Pictures of entities that face up the screen, at the size in use: a player is a drop, and any other kind a diamond. */
export class Sprites {
  readonly #players = new Map<string, HTMLCanvasElement>();
  readonly #others = new Map<string, HTMLCanvasElement>();
  #radiusPx = 0;

  /** In the canvas's own pixels. */
  resize(radiusPx: number): void {
    const rounded = Math.ceil(radiusPx);
    if (rounded === this.#radiusPx && this.#players.size + this.#others.size <= MAX_SPRITES) return;
    this.#radiusPx = rounded;
    this.#players.clear();
    this.#others.clear();
  }

  of(kind: string, colour: string): HTMLCanvasElement {
    const sprites = kind === 'player' ? this.#players : this.#others;
    let sprite = sprites.get(colour);
    if (!sprite) sprites.set(colour, (sprite = this.#paint(kind === 'player', colour)));
    return sprite;
  }

  #paint(isPlayer: boolean, colour: string): HTMLCanvasElement {
    const context = offScreen(Math.ceil(2 * SPRITE_REACH * this.#radiusPx));
    const halfPx = context.canvas.width / 2;
    context.setTransform(halfPx / SPRITE_REACH, 0, 0, halfPx / SPRITE_REACH, halfPx, halfPx);
    const body = new Path2D(
      isPlayer ? 'M0 -1.9 L0.85 -0.53 A1 1 0 1 1 -0.85 -0.53 Z' : 'M0 -1.35 L1 0 L0 1.05 L-1 0 Z',
    );
    context.lineJoin = 'round';
    context.lineWidth = 0.45;
    context.strokeStyle = 'rgb(3 10 16 / 75%)';
    context.stroke(body);
    context.fillStyle = context.shadowColor = colour;
    context.shadowBlur = 0.7 * this.#radiusPx;
    context.fill(body);
    context.shadowBlur = 0;
    context.fillStyle = 'rgb(3 10 16 / 60%)';
    context.arc(0, 0, isPlayer ? 0.42 : 0.3, 0, TURN);
    context.fill();
    return context.canvas;
  }
}
