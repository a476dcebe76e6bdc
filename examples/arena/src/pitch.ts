import type { Vec3 } from 'fraynet';
import { createPhysics, type StaticShape } from 'fraynet/rapier';
import { vec } from './vectors.ts';

export const TEAMS = ['blue', 'orange'] as const;
export type Team = (typeof TEAMS)[number];
/** The way along z that each team attacks. */
export const ATTACK: Readonly<Record<Team, number>> = { blue: 1, orange: -1 };

/** The pitch is centred on the origin, with a goal set into each end. */
export const HALF_WIDTH_M = 20;
export const HALF_LENGTH_M = 30;
export const HEIGHT_M = 16;
const GOAL = vec(14, 5, 5);
const WALL_M = 4;
const CORNER_M = 8;
/** No body's centre can be further along z. */
export const REACH_M = HALF_LENGTH_M + GOAL.z;

export const BALL_RADIUS_M = 0.9;
export const CAR_SIZE = vec(1.6, 0.8, 3);

const EIGHTH_TURN = { x: 0, y: Math.SQRT2 - 1, z: 0, w: 1 };
const SIGNS = [-1, 1];

/** The box that has these two opposite corners. */
function between(a: Vec3, b: Vec3): StaticShape {
  return {
    box: vec(Math.abs(a.x - b.x), Math.abs(a.y - b.y), Math.abs(a.z - b.z)),
    centre: vec((a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2),
  };
}

function enclosure(): StaticShape[] {
  const [x, z] = [HALF_WIDTH_M + WALL_M, REACH_M + WALL_M];
  return [
    between(vec(-x, -WALL_M, -z), vec(x, 0, z)),
    between(vec(-x, HEIGHT_M, -z), vec(x, HEIGHT_M + WALL_M, z)),
    ...SIGNS.map((side) => between(vec(side * HALF_WIDTH_M, 0, -z), vec(side * x, HEIGHT_M, z))),
    ...SIGNS.flatMap((end) => [
      // The back of the goal, the wall above it, and to either side a wall and a cut corner.
      between(vec(-x, 0, end * REACH_M), vec(x, HEIGHT_M, end * z)),
      between(vec(-x, GOAL.y, end * HALF_LENGTH_M), vec(x, HEIGHT_M, end * z)),
      ...SIGNS.flatMap((side) => [
        between(vec((side * GOAL.x) / 2, 0, end * HALF_LENGTH_M), vec(side * x, HEIGHT_M, end * z)),
        {
          box: vec(CORNER_M, HEIGHT_M, CORNER_M),
          centre: vec(side * HALF_WIDTH_M, HEIGHT_M / 2, end * HALF_LENGTH_M),
          rotation: EIGHTH_TURN,
        },
      ]),
    ]),
  ];
}

export const physics = await createPhysics({
  shapes: enclosure(),
  bodies: {
    // A car is a box that slides; its tyres are in driving.ts.
    player: { box: CAR_SIZE, massKg: 180, friction: 0.05 },
    ball: { sphere: { radiusM: BALL_RADIUS_M }, massKg: 30, bounce: 0.6, drag: 0.1 },
  },
});
