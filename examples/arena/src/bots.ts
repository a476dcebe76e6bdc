import type { Input, Vec3 } from 'fraynet';
import type { Bot, BotScenario } from 'fraynet/server';
import { game, type Arena } from './game.ts';
import { ATTACK, BALL_RADIUS_M, HALF_LENGTH_M } from './pitch.ts';
import { axesOf, clamp, dot, lengthOf, plus, vec } from './vectors.ts';

const STUCK_TICKS = game.tickHz / 2;
const STUCK_SPEED = 1;
const MAX_RUN_UP_M = 6;

/** Drives at the side of the ball that is away from the other team's goal. */
function chase({ body, seat }: Bot<Arena>['self'], ball: Vec3): Input<Arena> {
  const { forward, side } = axesOf(body.rotation);
  const distanceM = lengthOf(plus(ball, body.position, -1));
  const shot = plus(vec(0, ball.y, ATTACK[seat.team] * (HALF_LENGTH_M + 3)), ball, -1);
  const aim = plus(ball, shot, -Math.min(distanceM / 3, MAX_RUN_UP_M) / Math.max(1, lengthOf(shot)));
  const way = plus(aim, body.position, -1);
  const offCourse = Math.atan2(dot(way, side), dot(way, forward));
  const isTooFastToTurn = Math.abs(offCourse) > 0.6 && dot(body.velocity, forward) > 7;
  return {
    throttle: isTooFastToTurn ? -1 : 1,
    steer: clamp(3 * offCourse, 1),
    boost: Math.abs(offCourse) < 0.2 && distanceM > 10,
    jump: distanceM < 4 && ball.y > 2 * BALL_RADIUS_M,
  };
}

/** Bots chase the ball, and back off for a moment when they are stuck. */
const arena: BotScenario<Arena> = {
  start(bot) {
    let slowTicks = 0;
    let reverseTicks = 0;
    return () => {
      const input = chase(bot.self, bot.positionsOf('ball').at(0) ?? vec(0, 0, 0));
      slowTicks = lengthOf(bot.self.body.velocity) < STUCK_SPEED && reverseTicks <= 0 ? slowTicks + 1 : 0;
      if (slowTicks > STUCK_TICKS) reverseTicks = game.tickHz * (0.5 + bot.random());
      return reverseTicks-- > 0 ? { ...input, throttle: -1, steer: -input.steer, boost: false } : input;
    };
  },
};

export const bots = { arena };
