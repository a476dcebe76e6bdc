import { gameSchema } from '@fraynet/replication';
import { lobbySchema, partsOf } from '@fraynet/rooms';
import { layoutOf } from '@fraynet/schema';
import { loadGame } from '../game/load-game.ts';
import { defineCommand } from './command.ts';
import { schemaText } from './schema-text.ts';

export const schema = defineCommand({
  name: 'schema',
  summary: "show what a game's clients send and are sent",
  details:
    'Lists the entities, input, commands, events and lobby of a game. With --json it prints all that a client in ' +
    'another language needs beside the wire specification. What stays on the server is left out.',
  examples: ['--game src/server.ts', '--game src/server.ts --json > schema.json'],
  switches: { json: 'print the whole layout as JSON' },
  settings: ['game'],
  async run({ settings, switches, terminal }) {
    const module = await loadGame(settings.game);
    const game = gameSchema(layoutOf(module.server.game));
    const lobby = module.lobby ? lobbySchema(partsOf(module.lobby).layout) : null;
    terminal.print(switches.has('json') ? `${JSON.stringify({ ...game, lobby }, null, 2)}\n` : schemaText(game, lobby));
  },
});
