// What runs with no --game: the battle example, with the co-op example's lobby beside it.
import { bots as battleBots } from '@fraynet/battle';
import type { Battle } from '@fraynet/battle/game';
import { adventure } from '@fraynet/coop';
import type { BotScenario } from '@fraynet/world';

export { default } from '@fraynet/battle';
export { lobby } from '@fraynet/coop';

/** They wait all over the field, so that the world takes little of the budget that their matches need. */
const matchmaking: BotScenario<Battle> = {
  ...battleBots.field,
  start(bot) {
    const [roam, play] = [battleBots.field.start(bot), adventure(bot)];
    return (nowMs) => {
      play(nowMs);
      return roam(nowMs);
    };
  },
};

export const bots = { ...battleBots, matchmaking };
