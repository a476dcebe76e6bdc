import { defineLobbyServer, defineServer, type Profile } from 'fraynet/server';
import { camp } from './camp.ts';
import { coop } from './lobby.ts';

export { adventure, bots } from './bots.ts';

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

export default defineServer(camp, {});
