// What players ask of the servers. Every player asks at once, and the cost is that of all the services together.
import { parseRules } from '@fraynet/lobby';
import type { VirtualPlayer } from '@fraynet/testing';
import { joinLobby } from 'fraynet/client';
import { lobby, type Farm } from './farm/game.ts';
import { lobbyServer } from './farm/server.ts';
import type { Feature } from './feature.ts';
import { TimedCluster } from './timed-cluster.ts';

const CROWD = [100, 'players'] as const;
/** Farmers stand about this far apart, so each sees as many others at either size. */
const APART_M = 30;
/** Each sends this many commands at once, which is within a second's allowance. */
const BURST = 4;
const SPEAKERS = 5;
/** So few ratings fit a room that most rooms stay open, and each search has many to choose from. */
const RULES = 'rating: { limit: 1, widen: 0 }';

const startFarm = (players: number, hasLobby = false): TimedCluster =>
  new TimedCluster({ pastureM: APART_M * Math.sqrt(players), lobby: hasLobby ? lobbyServer : undefined });

function requests(
  unit: string,
  ask: (player: VirtualPlayer<Farm>, next: VirtualPlayer<Farm>) => Promise<unknown>,
): Feature {
  return {
    size: CROWD,
    unit,
    async measure(size, repeat) {
      const farm = startFarm(size);
      const players = await farm.join(size);
      const askAll = async (): Promise<void> => {
        const asked = Array.from({ length: BURST * size }, (_, i) => ask(players[i % size], players[(i + 1) % size]));
        if (!(await farm.settle(asked)).every(Boolean)) throw new Error('a request was refused');
      };
      return repeat(async () => (await farm.addedUsOf(askAll)) / BURST / size);
    },
  };
}

/** A whole session of a saved player: the handshake, the load, a few ticks in the world, the leave and the save. */
const logins: Feature = {
  size: CROWD,
  unit: 'µs a session',
  measure(size, repeat) {
    const farm = startFarm(size);
    const { cluster } = farm;
    const comeAndGo = async (): Promise<void> => {
      for (const player of await farm.join(size)) player.quit();
      cluster.players.length = 0;
      while ((await farm.inTick(({ players }) => players.size)) > 0);
    };
    return repeat(async () => (await farm.addedUsOf(comeAndGo)) / size);
  },
};

type Lobbies = ReturnType<typeof joinLobby<typeof lobby>>[];

function inLobby(unit: string, trial: (farm: TimedCluster, lobbies: Lobbies) => Promise<number>): Feature {
  return {
    size: CROWD,
    unit,
    async measure(size, repeat) {
      const farm = startFarm(size, true);
      farm.cluster.lobbies[0].core.rules = parseRules(RULES, { modes: ['fair'], criteria: [] });
      const lobbies = (await farm.join(size)).map(({ client }) => joinLobby(client, lobby));
      await farm.until(() => lobbies.every(({ isConnected }) => isConnected));
      return repeat(() => trial(farm, lobbies));
    },
  };
}

export const PLAYER_FEATURES: Record<string, Feature> = {
  commands: requests('µs a command', ({ client }) => client.commands.sell({ grams: 1 })),
  transfers: requests('µs a transfer', ({ client }, next) => client.commands.give({ to: next.client.self.id })),
  logins,
  chat: inLobby('µs a line and listener', async (farm, lobbies) => {
    let heard = 0;
    const stops = lobbies.map((one) => one.onChat(() => heard++));
    const costUs = await farm.addedUsOf(async () => {
      for (const [spoken, speaker] of lobbies.slice(0, SPEAKERS).entries()) {
        await farm.settle([speaker.say('Has anybody seen a black sheep?')]);
        await farm.until(() => heard === (spoken + 1) * lobbies.length);
      }
    });
    for (const stop of stops) stop();
    // This keeps within the limits of a line a second for a player, and ten for the lobby.
    await farm.run(200);
    return costUs / heard;
  }),
  matchmaking: inLobby('µs a player', async (farm, lobbies) => {
    const costUs = await farm.addedUsOf(() => farm.settle(lobbies.map((one) => one.queue('fair'))));
    if (!lobbies.every(({ room }) => room)) throw new Error('a player has no room');
    // Matchmaking may move a player just as it asks to leave, and it then has to ask again.
    while (lobbies.some(({ room }) => room))
      await farm.settle([Promise.allSettled(lobbies.flatMap(({ room }) => room?.leave() ?? []))]);
    return costUs / lobbies.length;
  }),
};
