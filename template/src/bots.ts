// How bots play, for `fraynet dev --bots N` and `fraynet bots`.
import type { BotScenario } from 'fraynet/server';
import { FIELD_M, type game } from './game.ts';

/** Each runs from one random spot to the next, and dashes now and then. */
const wander: BotScenario<typeof game> = {
  start(bot) {
    const somewhere = (): number => (2 * bot.random() - 1) * FIELD_M;
    let goal = { x: somewhere(), z: somewhere() };
    return () => {
      const { x, z } = bot.self.body.position;
      if (Math.hypot(goal.x - x, goal.z - z) < 3) goal = { x: somewhere(), z: somewhere() };
      const heading = Math.atan2(goal.x - x, goal.z - z);
      return { move: { x: Math.sin(heading), y: Math.cos(heading) }, dash: bot.random() < 0.01 };
    };
  },
};

export const bots = { wander };
