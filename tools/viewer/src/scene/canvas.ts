// What both pages draw with: elements, canvases, and a camera that turns metres into pixels.
export type Context = CanvasRenderingContext2D;

export const TURN = 2 * Math.PI;
export const FONT_FAMILY = 'system-ui, "Segoe UI", Roboto, "DejaVu Sans", sans-serif';
const MIN_PX_PER_M = 0.25;
const MAX_PX_PER_M = 64;
/** A notch of a wheel is about 100. */
const ZOOM_PER_WHEEL_PX = 0.0015;

/** Makes an element. A string among `children` becomes a text node, and is never read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string>> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function contextOf(canvas: HTMLCanvasElement, settings?: CanvasRenderingContext2DSettings): Context {
  const context = canvas.getContext('2d', settings);
  if (!context) throw new Error('this browser gives no 2D canvas');
  return context;
}

export function offScreen(sidePx: number, settings?: CanvasRenderingContext2DSettings): Context {
  return contextOf(Object.assign(document.createElement('canvas'), { width: sidePx, height: sidePx }), settings);
}

/** Gives a canvas the pixels for its size on the page, and a transform in CSS pixels. Returns the pixel density. */
export function fitCanvas(context: Context, widthPx: number, heightPx: number): number {
  // A density above 2 would cost more time than it adds detail.
  const density = Math.min(2, devicePixelRatio);
  const { canvas } = context;
  const [width, height] = [Math.round(widthPx * density), Math.round(heightPx * density)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(density, 0, 0, density, 0, 0);
  return density;
}

/** A place as seen from above, in metres. */
export interface Spot {
  readonly x: number;
  readonly z: number;
}

/** Looks straight down, with +x to the right and +z up the screen. Pixels are CSS pixels. */
export class Camera {
  /** The place that is in the middle of the screen. */
  x = 0;
  z = 0;
  pxPerM = 8;
  widthPx = 1;
  heightPx = 1;

  screenX(x: number): number {
    return this.widthPx / 2 + (x - this.x) * this.pxPerM;
  }

  screenY(z: number): number {
    return this.heightPx / 2 - (z - this.z) * this.pxPerM;
  }

  spotAt(xPx: number, yPx: number): Spot {
    return { x: this.x + (xPx - this.widthPx / 2) / this.pxPerM, z: this.z - (yPx - this.heightPx / 2) / this.pxPerM };
  }

  /** Whether anything within `reachM` of a place is on the screen. */
  sees(x: number, z: number, reachM: number): boolean {
    return (
      (Math.abs(x - this.x) - reachM) * this.pxPerM < this.widthPx / 2 &&
      (Math.abs(z - this.z) - reachM) * this.pxPerM < this.heightPx / 2
    );
  }

  zoomTo(pxPerM: number): void {
    this.pxPerM = Math.min(MAX_PX_PER_M, Math.max(MIN_PX_PER_M, pxPerM));
  }

  zoomOnWheel(element: HTMLElement): void {
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      const px = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 33 * event.deltaY;
      this.zoomTo(this.pxPerM * Math.exp(-px * ZOOM_PER_WHEEL_PX));
    };
    element.addEventListener('wheel', onWheel, { passive: false });
  }

  /** Lets the user drag the view. It is for a camera that follows nobody. */
  panOnDrag(element: HTMLElement): void {
    element.addEventListener('pointerdown', ({ pointerId }) => element.setPointerCapture(pointerId));
    element.addEventListener('pointermove', ({ pointerId, movementX, movementY }) => {
      if (!element.hasPointerCapture(pointerId)) return;
      this.x -= movementX / this.pxPerM;
      this.z += movementY / this.pxPerM;
    });
  }
}
