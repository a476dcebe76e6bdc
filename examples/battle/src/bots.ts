import type { BotScenario } from 'fraynet/server';
import { BATTLEFIELD, CROSSROADS, depthIn, encodeArea, WHOLE_FIELD, type Area } from './area.ts';
import { EQUIPMENT_SLOTS, game, randomItem, roll, type Battle } from './game.ts';
import { map, PERSON } from './map.ts';

const FIRE_TICKS = 2 * game.tickHz;
const COMMAND_TICKS = 5 * game.tickHz;
/** Radians a tick: a quarter turn a second when wandering, and a whole one to get away from an edge or from cover. */
const TURN = Math.PI / 2 / game.tickHz;
const SWERVE = 4 * TURN;
const LOOK_AHEAD_M = 1.5;
const FORWARD = { x: 0, y: 1 };
/** Cover is looked for this often, by trying whether someone wider would fit this far ahead. */
const LOOK_TICKS = 3;
const WIDE = { ...PERSON, radiusM: 0.75 };
const probe = { x: 0, y: 0, z: 0 };

function isClearAhead(x: number, z: number, yaw: number): boolean {
  probe.x = x + Math.sin(yaw) * LOOK_AHEAD_M;
  probe.z = z + Math.cos(yaw) * LOOK_AHEAD_M;
  probe.y = map.groundAt(probe.x, probe.z);
  return map.fits(probe, WIDE);
}

/** The way to turn that is clear the soonest. */
function wayRound(x: number, z: number, yaw: number): number {
  for (let turn = SWERVE; turn < Math.PI; turn += SWERVE) {
    if (isClearAhead(x, z, yaw + turn)) return 1;
    if (isClearAhead(x, z, yaw - turn)) return -1;
  }
  return 1;
}

/** Bots run without stopping, steer round cover, turn half of the time, fire every 2 s, and change an item every 5 s. */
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
      let swerveSign = 0;
      return () => {
        if (++tick >= legEndTick) {
          turnSign = turnSign !== 0 ? 0 : random() < 0.5 ? 1 : -1;
          legEndTick = tick + Math.ceil(game.tickHz * (0.5 + random()));
        }
        const { x, z } = position;
        const sin = Math.sin(input.yaw);
        const cos = Math.cos(input.yaw);
        if (swerveSign !== 0 || tick % LOOK_TICKS === 0)
          swerveSign = isClearAhead(x, z, input.yaw) ? 0 : swerveSign || wayRound(x, z, input.yaw);
        if (swerveSign !== 0) {
          input.yaw += swerveSign * SWERVE;
        } else if (depthIn(area, x + sin * LOOK_AHEAD_M, z + cos * LOOK_AHEAD_M) > 0) {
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

export const bots = {
  battle: roam(BATTLEFIELD),
  field: roam(WHOLE_FIELD),
  border: roam(CROSSROADS),
  churn: { ...roam(BATTLEFIELD), churnPerSecond: 0.05 },
};
