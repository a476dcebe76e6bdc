import type { Controls } from '@fraynet/client/browser';
import type { GameLayout } from '@fraynet/schema';

const BUTTONS = ['Mouse0', 'Space', 'ShiftLeft', 'KeyE', 'KeyQ'];

/** Input for a game that gives none: its first stick moves, its first angle aims, and its buttons are `BUTTONS`. */
export function defaultInput({ input }: GameLayout): (controls: Controls) => Record<string, unknown> {
  const atRest: Record<string, unknown> = input.load(new Int32Array(input.laneCount), 0);
  const ofType = (type: string): string[] =>
    input.members.filter(({ field }) => (field.describe() as unknown[])[0] === type).map(({ name }) => name);
  const [stick, angle] = [ofType('direction2').at(0), ofType('angle').at(0)];
  const buttons = Object.keys(atRest).filter((name) => atRest[name] === false);
  return (controls) => ({
    ...atRest,
    ...(stick && { [stick]: controls.move }),
    ...(angle && { [angle]: controls.yaw }),
    ...Object.fromEntries(buttons.slice(0, BUTTONS.length).map((name, i) => [name, controls.isDown(BUTTONS[i])])),
  });
}
