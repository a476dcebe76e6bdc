import { defineServer } from 'fraynet/server';
import { game } from './game.ts';
import { begin, referee, seat } from './match.ts';

export { bots } from './bots.ts';

export default defineServer(game, { onStart: begin, onJoin: seat, systems: [referee] });
