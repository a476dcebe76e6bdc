import { defineLobbyServer, defineServer, type BotScenario, type Profile } from 'fraynet/server';
import { adventure } from './bots.ts';
import { camp } from './camp.ts';
import { coop } from './lobby.ts';

export { adventure };

const ROLES = ['tank', 'healer', 'archer', 'mage'];

/** A studio would ask its own database. Here an account's name decides. */
function profileOf(account: string): Profile {
  const number = Array.from(account).reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  return { rating: 1400 + (number % 200), region: 'eu', traits: { role: ROLES[number % ROLES.length] } };
}

export const lobby = defineLobbyServer(coop, {
  profile: ({ account }) => profileOf(account),
  moderate: ({ text }) => (/https?:\/\//i.test(text) ? null : text),
  criteria: {
    /** The share of the players who would have a role of their own. */
    roles(joining, seated) {
      const all = [...joining, ...seated];
      return new Set(all.map(({ traits }) => traits?.role)).size / all.length;
    },
  },
});

const matchmaking: BotScenario<typeof camp> = {
  start(bot) {
    const play = adventure(bot);
    return (nowMs) => {
      play(nowMs);
      return { move: { x: 0, y: 0 } };
    };
  },
};

export const bots = { matchmaking };

export default defineServer(camp, {});
