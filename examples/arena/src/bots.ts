import type { Input, Vec3 } from 'fraynet';
import type { Bot, BotScenario } from 'fraynet/server';
import { game, type Arena } from './game.ts';
import { ATTACK, BALL_RADIUS_M, HALF_LENGTH_M } from './pitch.ts';
import { axesOf, clamp, dot, lengthOf, plus, vec } from './vectors.ts';

/** Like a person, a bot holds its controls for a while. Each change is a correction for all the other players. */
const REACTION_SECONDS = 0.125;
const STUCK_SECONDS = 0.5;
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
    steer: clamp(Math.round(8 * offCourse) / 4, 1),
    boost: Math.abs(offCourse) < 0.2 && distanceM > 10,
    jump: distanceM < 4 && ball.y > 2 * BALL_RADIUS_M,
  };
}

/** Bots chase the ball, and back off for a moment when they are stuck. */
const arena: BotScenario<Arena> = {
  // Each must see the ball.
  fullClientShare: 1,
  start(bot) {
    let slowSeconds = 0;
    let reverseSeconds = 0;
    function decide(): Input<Arena> {
      const input = chase(bot.self, bot.positionsOf('ball').at(0) ?? vec(0, 0, 0));
      const isSlow = lengthOf(bot.self.body.velocity) < STUCK_SPEED && reverseSeconds <= 0;
      slowSeconds = isSlow ? slowSeconds + REACTION_SECONDS : 0;
      reverseSeconds = slowSeconds > STUCK_SECONDS ? 0.5 + bot.random() : reverseSeconds - REACTION_SECONDS;
      return reverseSeconds > 0 ? { ...input, throttle: -1, steer: -input.steer, boost: false } : input;
    }

    let tick = 0;
    let held = decide();
    return () => (++tick % (REACTION_SECONDS * game.tickHz) === 0 ? (held = decide()) : { ...held, jump: false });
  },
};

export const bots = { arena };
