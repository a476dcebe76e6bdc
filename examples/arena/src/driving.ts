import type { BodyState } from 'fraynet/rapier';
import { CAR_SIZE, physics } from './pitch.ts';
import { axesOf, clamp, dot, lengthOf, plus, scaled, vec, type Axes } from './vectors.ts';

export const FULL_TANK = 720;
/** A tick's boost burns this much, and a tick without refills 1. */
const BOOST_FUEL = 3;

/** In metres a second. */
const TOP_SPEED = 16;
const TOP_BOOSTED_SPEED = 26;
const JUMP_SPEED = 6;
/** In metres a second squared. */
const ENGINE = 14;
const BRAKES = 28;
const COASTING = 3;
const BOOST = 16;
/** In radians a second. */
const TOP_TURN_RATE = 2.6;
const RIGHTING_RATE = 5;

const TURN_RADIUS_M = 3;
/** The wheels reach this far below the car's middle. */
const WHEEL_REACH_M = CAR_SIZE.y / 2 + 0.1;
/** How quickly, a second, the tyres stop a sideways slide and a car in the air takes up its righting spin. */
const GRIP = 12;

export interface Controls {
  readonly throttle: number;
  readonly steer: number;
  readonly jump: boolean;
  readonly boost: boolean;
}

/** Changes a car's velocity and spin. The physics step then moves it. */
export function drive(body: BodyState, tank: { fuel: number }, controls: Controls, dt: number): void {
  const axes = axesOf(body.rotation);
  const isOnWheels =
    axes.up.y > 0.7 && physics.raycast(body.position, scaled(axes.up, -1), WHEEL_REACH_M) !== undefined;
  if (isOnWheels) roll(body, axes, controls, dt);
  else rightItself(body, axes, dt);

  if (!controls.boost) {
    tank.fuel++;
  } else if (tank.fuel >= BOOST_FUEL) {
    tank.fuel -= BOOST_FUEL;
    if (dot(body.velocity, axes.forward) < TOP_BOOSTED_SPEED)
      body.velocity = plus(body.velocity, axes.forward, BOOST * dt);
  }
}

function roll(body: BodyState, { side, forward }: Axes, { throttle, steer, jump }: Controls, dt: number): void {
  const speed = dot(body.velocity, forward);
  const gripped = plus(body.velocity, side, -dot(body.velocity, side) * GRIP * dt);
  body.velocity = plus(gripped, forward, speedGain(speed, throttle, dt));
  body.spin.y = steer * clamp(speed / TURN_RADIUS_M, TOP_TURN_RATE);
  if (jump) body.velocity.y = Math.max(body.velocity.y, JUMP_SPEED);
}

function speedGain(speed: number, throttle: number, dt: number): number {
  if (throttle === 0) return clamp(-speed, COASTING * dt);
  if (throttle * speed < 0) return throttle * BRAKES * dt;
  return Math.abs(speed) < TOP_SPEED ? throttle * ENGINE * dt : 0;
}

/** Turns the roof toward the sky, so that no car is left on its back. */
function rightItself(body: BodyState, { up, forward }: Axes, dt: number): void {
  const tilt = vec(-up.z, 0, up.x);
  const length = lengthOf(tilt);
  const axis = up.y > 0 ? tilt : length > 0.2 ? scaled(tilt, 1 / length) : forward;
  body.spin = plus(scaled(body.spin, 1 - GRIP * dt), axis, RIGHTING_RATE * GRIP * dt);
}
