import type { BotScenario } from 'fraynet/server';
import { BATTLEFIELD, CROSSROADS, depthIn, encodeArea, WHOLE_FIELD, type Area } from './area.ts';
import { EQUIPMENT_SLOTS, game, type Battle } from './game.ts';
import { randomItem, roll } from './items.ts';

const FIRE_TICKS = 2 * game.tickHz;
const COMMAND_TICKS = 5 * game.tickHz;
/** Radians a tick: a quarter turn a second when wandering, and a whole one to get away from an edge. */
const TURN = Math.PI / 2 / game.tickHz;
const SWERVE = 4 * TURN;
const LOOK_AHEAD_M = 1.5;
const FORWARD = { x: 0, y: 1 };

/** Bots run without stopping, turn half of the time, fire every 2 s, and change an item every 5 s. */
function roam(area: Area): BotScenario<Battle> {
  return {
    tokenData: encodeArea(area),
    start(bot) {
      const random = (): number => bot.random();
      const input = { move: FORWARD, yaw: 2 * Math.PI * random(), fire: false };
      const { position } = bot.self.body;
      let tick = roll(random, FIRE_TICKS * COMMAND_TICKS);
      let turnSign = 0;
      let legEndTick = 0;
      return () => {
        if (++tick >= legEndTick) {
          turnSign = turnSign !== 0 ? 0 : random() < 0.5 ? 1 : -1;
          legEndTick = tick + Math.ceil(game.tickHz * (0.5 + random()));
        }
        const { x, z } = position;
        const sin = Math.sin(input.yaw);
        const cos = Math.cos(input.yaw);
        if (depthIn(area, x + sin * LOOK_AHEAD_M, z + cos * LOOK_AHEAD_M) > 0) {
          input.yaw += turnSign * TURN;
        } else {
          const isCentreToTheRight = (area.centre.x - x) * cos - (area.centre.z - z) * sin > 0;
          input.yaw += isCentreToTheRight ? SWERVE : -SWERVE;
        }
        input.fire = tick % FIRE_TICKS === 0;
        if (tick % COMMAND_TICKS === 0)
          bot.command('equip', { slot: roll(random, EQUIPMENT_SLOTS) - 1, item: randomItem(random) });
        return input;
      };
    },
  };
}

export const bots = { battle: roam(BATTLEFIELD), field: roam(WHOLE_FIELD), border: roam(CROSSROADS) };
