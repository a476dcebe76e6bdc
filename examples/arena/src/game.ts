import { component, defineGame, event, q } from 'fraynet';
import { drive, FULL_TANK } from './driving.ts';
import { lineUp, placeBall, STARTS } from './kick-off.ts';
import { HALF_WIDTH_M, HEIGHT_M, physics, REACH_M, TEAMS } from './pitch.ts';
import { vec } from './vectors.ts';

/** A car must be off the ball for this many ticks before its next contact is a new touch. */
const TOUCH_GAP_TICKS = 24;

/** All that the physics knows of a body, so the steps are fine enough for what one tick adds. */
const Body = component(
  {
    position: q.vec3({ step: 0.0001, min: vec(-HALF_WIDTH_M, 0, -REACH_M), max: vec(HALF_WIDTH_M, HEIGHT_M, REACH_M) }),
    rotation: q.quaternion({ bits: 16 }),
    velocity: q.vec3({ step: 0.001, max: 60 }),
    spin: q.vec3({ step: 0.001, max: 60 }),
  },
  { interpolate: true },
);

const Car = component({ fuel: q.uint({ max: FULL_TANK }), touchTicks: q.uint({ max: TOUCH_GAP_TICKS }) });
const Seat = component({ team: q.enum(TEAMS), number: q.uint({ max: STARTS.length - 1 }) });

const kickOffTick = q.uint({ max: Number.MAX_SAFE_INTEGER });
/** The ball is in play once it has had the kick-off that the scoreboard names. */
const Play = component({ kickOffTick });
const goals = q.uint({ max: 9999 });
const Score = component({ position: q.vec3({ step: 1, max: 1 }), blue: goals, orange: goals, kickOffTick });
const pedal = q.float({ step: 1 / 16, max: 1 });

export const game = defineGame({
  name: 'arena',
  tickHz: 120,
  sendHz: 60,
  map: physics,
  // Only the near tier is predicted, so it covers the pitch.
  interest: { near: { radiusM: 100 }, viewDegrees: 360 },
  entities: {
    player: { body: Body, car: Car, seat: Seat },
    ball: { body: Body, play: Play },
    scoreboard: { score: Score },
  },
  predict: ['player', 'ball'],
  input: {
    /** Below 0 it brakes, then reverses. */
    throttle: pedal,
    /** Above 0, a car that faces +z turns toward +x. */
    steer: pedal,
    jump: q.press(),
    boost: q.bool(),
  },
  events: {
    touched: event({ by: q.entity() }, { audience: { withinM: 100 }, predicted: true }),
    goal: event({ team: q.enum(TEAMS) }, { audience: 'everyone', reliable: true }),
  },

  step({ body, car }, controls, dt) {
    drive(body, car, controls, dt);
    car.touchTicks--;
  },

  simulate(scene, dt) {
    const [cars, balls] = [scene.all('player'), scene.all('ball')];
    for (const [first, second] of physics.step([...cars, ...balls], dt)) {
      if (first.kind !== 'player' || second.kind !== 'ball') continue;
      if (first.car.touchTicks === 0) scene.emit('touched', second, { by: first.id });
      first.car.touchTicks = TOUCH_GAP_TICKS;
    }

    // The server names the tick of a kick-off seconds ahead, so clients predict it too.
    const score = scene.within(vec(0, 0, 0), 1, 'scoreboard').at(0)?.score;
    for (const { body, play } of balls) {
      if (!score || play.kickOffTick >= score.kickOffTick || scene.tick < score.kickOffTick) continue;
      play.kickOffTick = score.kickOffTick;
      placeBall(body);
      cars.forEach(lineUp);
    }
  },
});

export type Arena = typeof game;
