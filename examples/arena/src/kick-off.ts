import type { BodyState } from 'fraynet/rapier';
import { FULL_TANK } from './driving.ts';
import { ATTACK, BALL_RADIUS_M, CAR_SIZE, type Team } from './pitch.ts';
import { vec } from './vectors.ts';

/** By a car's number in its team: how far to the side of the centre spot it starts, and how far back. */
export const STARTS = [
  [0, 14],
  [-8, 18],
  [8, 18],
  [0, 26],
];
const STILL = { velocity: vec(0, 0, 0), spin: vec(0, 0, 0) };
const FACING = { blue: { x: 0, y: 0, z: 0, w: 1 }, orange: { x: 0, y: 1, z: 0, w: 0 } };

interface Car {
  readonly body: BodyState;
  readonly car: { fuel: number };
  readonly seat: { readonly team: Team; readonly number: number };
}

export function placeBall(body: BodyState): void {
  Object.assign(body, STILL, { position: vec(0, BALL_RADIUS_M, 0) });
}

export function lineUp({ body, car, seat: { team, number } }: Car): void {
  const [sideM, backM] = STARTS[number];
  const position = vec(sideM * ATTACK[team], CAR_SIZE.y / 2, -backM * ATTACK[team]);
  Object.assign(body, STILL, { position, rotation: FACING[team] });
  car.fuel = FULL_TANK;
}
