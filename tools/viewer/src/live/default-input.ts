import type { Controls } from '@fraynet/client/browser';
import type { GameLayout } from '@fraynet/schema';

const BUTTONS = [
  { code: 'Mouse0', label: 'Click' },
  { code: 'Space', label: 'Space' },
  { code: 'ShiftLeft', label: 'Shift' },
  { code: 'KeyE', label: 'E' },
  { code: 'KeyQ', label: 'Q' },
];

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
