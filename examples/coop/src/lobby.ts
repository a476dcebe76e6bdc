import { defineLobby, q, shared } from 'fraynet';
import { dungeon, HEROES, settings } from './dungeon.ts';

export const coop = defineLobby({
  party: {
    size: HEROES,
    values: { motto: shared(q.string({ max: 40 })) },
  },
  modes: {
    dungeon: {
      players: { min: 2, max: HEROES },
      settings,
      values: {
        /** Whoever holds it leads, and says which slime is next. */
        torch: shared(q.uint({ max: 7 }), { access: 'atomic' }),
      },
      rollback: dungeon,
    },
  },
});

export type Coop = typeof coop;
