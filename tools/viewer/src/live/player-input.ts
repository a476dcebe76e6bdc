// Reads the keyboard and the mouse, and maps them to the input of a game whose view has no `input` of its own.
import type { Controls } from '@fraynet/client/browser';
import type { GameLayout } from '@fraynet/schema';
import type { Camera, Spot } from '../scene/canvas.ts';

const BUTTONS = [
  { code: 'Mouse0', label: 'Click' },
  { code: 'Space', label: 'Space' },
  { code: 'ShiftLeft', label: 'Shift' },
  { code: 'KeyE', label: 'E' },
  { code: 'KeyQ', label: 'Q' },
];

/** Keys are known by their place on the keyboard, so WASD is where it should be on any layout. */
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
    // A key that is released while another window has the focus is never reported.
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

/** A field of the input, and the control that sets it. */
interface Binding {
  readonly name: string;
  readonly label: string;
  read(controls: Controls): unknown;
}

function restingInput({ input }: GameLayout): Record<string, unknown> {
  return input.load(new Int32Array(input.laneCount), 0);
}

/** The first stick moves, the first angle aims, and the buttons are `BUTTONS`. */
function bindingsOf(layout: GameLayout): Binding[] {
  const atRest = restingInput(layout);
  const first = (type: string, label: string, read: Binding['read']): Binding[] => {
    const member = layout.input.members.find(({ field }) => (field.describe() as unknown[])[0] === type);
    return member ? [{ name: member.name, label, read }] : [];
  };
  const buttons = Object.keys(atRest).filter((name) => atRest[name] === false);
  return [
    ...first('direction2', 'WASD', ({ move }) => move),
    ...first('angle', 'Mouse', ({ yaw }) => yaw),
    ...BUTTONS.slice(0, buttons.length).map(({ code, label }, i): Binding => {
      return { name: buttons[i], label, read: (controls) => controls.isDown(code) };
    }),
  ];
}

/** Input for a game that gives none. */
export function defaultInput(layout: GameLayout): (controls: Controls) => Record<string, unknown> {
  const atRest = restingInput(layout);
  const bindings = bindingsOf(layout);
  return (controls) => ({ ...atRest, ...Object.fromEntries(bindings.map((one) => [one.name, one.read(controls)])) });
}

/** The field that each control of `defaultInput` sets. */
export function defaultKeys(layout: GameLayout): Record<string, string> {
  return Object.fromEntries(bindingsOf(layout).map(({ label, name }) => [label, name]));
}
