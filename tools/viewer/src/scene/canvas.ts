export type Context = CanvasRenderingContext2D;

export const TURN = 2 * Math.PI;
export const FONT_FAMILY = 'system-ui, "Segoe UI", Roboto, "DejaVu Sans", sans-serif';

export function contextOf(canvas: HTMLCanvasElement, settings?: CanvasRenderingContext2DSettings): Context {
  const context = canvas.getContext('2d', settings);
  if (!context) throw new Error('this browser gives no 2D canvas');
  return context;
}

export function offScreen(sidePx: number, settings?: CanvasRenderingContext2DSettings): Context {
  return contextOf(Object.assign(document.createElement('canvas'), { width: sidePx, height: sidePx }), settings);
}

/** Gives a canvas the pixels for its size on the page, and a transform in CSS pixels. Returns how many make one. */
export function fitCanvas(context: Context, widthPx: number, heightPx: number): number {
  // More than two would cost more than it shows.
  const density = Math.min(2, devicePixelRatio);
  const { canvas } = context;
  const [width, height] = [Math.round(widthPx * density), Math.round(heightPx * density)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(density, 0, 0, density, 0, 0);
  return density;
}
