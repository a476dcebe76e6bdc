// What the Colyseus baseline's server and clients agree on.
import { schema, t, type SchemaType } from '@colyseus/schema';
import { bots } from '@fraynet/battle';
import { decodeArea, HALF_MAP_M, type Area } from '@fraynet/battle/area';
import { layoutOf } from '@fraynet/schema';
import { game } from '../../battle/game.ts';

export const ROOM = 'bench';

/** The finest that fits the map into 16 bits. */
const STEPS_PER_M = 2 ** 15 / HALF_MAP_M;
const TURN = 2 * Math.PI;

/** No height is sent, since a client can take it from the map. */
export const Unit = schema({ x: t.int16(), z: t.int16(), yaw: t.uint8() }, 'Unit');
export type Unit = SchemaType<typeof Unit>;

/** A player's key in `units` is its number. One patch serves every client. */
export const SharedState = schema({ tick: t.uint16(), units: t.map(Unit) }, 'SharedState');
/** Each client has a patch of its own, with the units in its StateView. */
export const ViewedState = schema({ tick: t.uint16(), units: t.map(Unit).view() }, 'ViewedState');
export type State = SchemaType<typeof SharedState>;

export const toSteps = (metres: number): number =>
  Math.max(-0x8000, Math.min(0x7fff, Math.round(metres * STEPS_PER_M)));
export const toMetres = (steps: number): number => steps / STEPS_PER_M;
export const toAngleSteps = (radians: number, bits: number): number =>
  Math.round((radians / TURN) * 2 ** bits) & (2 ** bits - 1);

/** An input is a message of this type with three bytes: `move.x` and `move.y` in 4 bits each, then 10 bits of yaw and fire. */
export const INPUT_TYPE = 0;
export const INPUT_BYTES = 3;
const YAW_BITS = 10;
const MOVE_STEPS = 7;

export interface Input {
  readonly move: { x: number; y: number };
  yaw: number;
  fire: boolean;
}

export function writeInput({ move, yaw, fire }: Readonly<Input>, bytes: Uint8Array, at: number): void {
  const steps = toAngleSteps(yaw, YAW_BITS);
  bytes[at] = (Math.round((move.x + 1) * MOVE_STEPS) << 4) | Math.round((move.y + 1) * MOVE_STEPS);
  bytes[at + 1] = steps;
  bytes[at + 2] = (steps >> 8) | (fire ? 0x80 : 0);
}

export function readInput(bytes: Uint8Array, input: Input): void {
  input.move.x = (bytes[0] >> 4) / MOVE_STEPS - 1;
  input.move.y = (bytes[0] & 15) / MOVE_STEPS - 1;
  input.yaw = ((bytes[1] | ((bytes[2] & 3) << 8)) * TURN) / 2 ** YAW_BITS;
  input.fire = bytes[2] >= 0x80;
}

/**
 * On a second port, one message a tick gives the clients' process the true positions, by which it steers and measures:
 * 32-bit floats, first the tick, then x, y, z and yaw for each player. x is NaN until the player has joined.
 */
export const truthAt = (player: number): number => 1 + 4 * player;

export const layout = layoutOf(game);

export interface Setting {
  readonly scenario: (typeof bots)['battle'];
  readonly area: Area;
  /** Whether the players are too far apart to see each other, so that each needs a StateView. */
  readonly hasViews: boolean;
}

export function settingOf(name: string): Setting {
  const scenario = bots[name as keyof typeof bots];
  const area = decodeArea(scenario.tokenData ?? new Uint8Array());
  return { scenario, area, hasViews: 2 * Math.SQRT2 * area.halfSideM > layout.interest.far.radiusM };
}
