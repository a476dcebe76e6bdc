// `fraynet schema`: a game's wire layout, for people or as JSON.
import { gameSchema, type GameSchema } from '@fraynet/replication';
import { lobbySchema, partsOf, type LobbySchema } from '@fraynet/rooms';
import { layoutOf } from '@fraynet/schema';
import { formatTable } from '@fraynet/text';
import { loadGame } from '../game/load-game.ts';
import { defineCommand } from './command.ts';

/** How far from a viewer a component is still sent. */
const REACHES = ['owner', 'near', 'mid', 'far'];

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

function namesOf(items: readonly { readonly name: string }[]): string {
  return items.map(({ name }) => name).join(', ') || '-';
}

/** A game's layout for people: a line for each thing that travels. */
function schemaText(game: GameSchema, lobby: LobbySchema | null): string {
  const rows = [
    ['what', 'name', 'sent', 'fields'],
    ...game.kinds.flatMap((kind) =>
      kind.components.map(({ name, fields }, index) => {
        const reach = REACHES[kind.counts.findLastIndex((count) => index < count)];
        return ['component', `${kind.name}.${name}`, `up to ${reach}`, namesOf(fields)];
      }),
    ),
    ['input', '-', `${game.sendHz} a second`, namesOf(game.input.fields)],
    ...game.commands.map(({ name, fields }) => ['command', name, 'reliable', namesOf(fields)]),
    ...game.events.map(({ name, reliable, fields }) => {
      return ['event', name, reliable ? 'reliable' : 'unreliable', namesOf(fields)];
    }),
    ...(lobby ? [{ name: 'party', ...lobby.party }, ...lobby.modes] : []).flatMap((group) =>
      group.values.map(({ name, delivery, field }) => ['value', `${group.name}.${name}`, delivery, field.type]),
    ),
    ...(lobby?.modes ?? []).map(({ name, settings }) => ['mode', name, 'reliable', namesOf(settings)]),
  ];
  const title = `schema ${game.hash}, map ${game.mapCode}, wire version ${game.wireVersion}, ${game.tickHz} ticks a second`;
  return `${title}${lobby ? `, lobby ${lobby.hash}` : ''}\n\n${formatTable(rows)}`;
}
