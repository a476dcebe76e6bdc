import type { Controls } from '@fraynet/client/browser';
import type { Camera, Spot } from '../scene/canvas.ts';

/** Keys go by their place, so WASD is where it should be on any layout. */
export class KeyboardAndMouse {
  readonly #held = new Set<string>();
  /** A tap that is over before the next frame still counts for that frame. */
  #tapped = new Set<string>();
  #pointer: { readonly xPx: number; readonly yPx: number } | undefined;

  constructor(canvas: HTMLElement) {
    const press = (code: string): void => {
      this.#held.add(code);
      this.#tapped.add(code);
    };
    addEventListener('keydown', ({ code, target, ctrlKey, metaKey }) => {
      // A slider that has the focus keeps the arrows, and the name's field keeps everything.
      const isTyped = target instanceof HTMLInputElement && (target.type === 'text' || code.startsWith('Arrow'));
      if (!isTyped && !ctrlKey && !metaKey) press(code);
    });
    addEventListener('keyup', ({ code }) => this.#held.delete(code));
    canvas.addEventListener('mousedown', ({ button }) => press(`Mouse${button}`));
    addEventListener('mouseup', ({ button }) => this.#held.delete(`Mouse${button}`));
    canvas.addEventListener('mousemove', ({ clientX, clientY }) => (this.#pointer = { xPx: clientX, yPx: clientY }));
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    // What is let go in another window is never reported.
    addEventListener('blur', () => this.#held.clear());
  }

  /** Call once a frame. */
  read(camera: Camera, player: Spot): Controls {
    const tapped = this.#tapped;
    this.#tapped = new Set();
    const isDown = (code: string): boolean => this.#held.has(code) || tapped.has(code);
    const either = (key: string, arrow: string): number => Number(isDown(key) || isDown(arrow));
    const aim = this.#pointer ? camera.spotAt(this.#pointer.xPx, this.#pointer.yPx) : player;
    const x = either('KeyD', 'ArrowRight') - either('KeyA', 'ArrowLeft');
    const y = either('KeyW', 'ArrowUp') - either('KeyS', 'ArrowDown');
    const length = Math.max(1, Math.hypot(x, y));
    return { move: { x: x / length, y: y / length }, yaw: Math.atan2(aim.x - player.x, aim.z - player.z), isDown };
  }
}
