// What a player's program needs.
export { camp } from './camp.ts';
export { coop } from './lobby.ts';
export { play } from './play.ts';
