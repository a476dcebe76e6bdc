// The commands that each run one service on NATS.
import { connectNats } from '@fraynet/platform';
import { readNatsOptions } from '../security/nats-options.ts';
import { aoiLauncher, gatewayLauncher, zoneLauncher, type Launcher } from '../serve/launchers.ts';
import { lobbyLauncher } from '../serve/lobby-launcher.ts';
import { runServices, type Adapters } from '../serve/run-services.ts';
import { loadServedGame } from '../serve/stray-errors.ts';
import { GATEWAY_SETTINGS, NATS_SETTINGS, SERVICE_SETTINGS, ZONE_SETTINGS } from '../settings/groups.ts';
import { DEFAULT_GRPC_PORT } from '../settings/table.ts';
import { defineCommand, type Invocation } from './command.ts';

const SHARED = [...NATS_SETTINGS, ...SERVICE_SETTINGS] as const;

async function runOnNats(launcher: Launcher, invocation: Invocation<(typeof SHARED)[number]>): Promise<void> {
  const nats = await readNatsOptions(invocation.settings);
  const openAdapters = (): Promise<Adapters> => connectNats({ ...nats, log: invocation.log });
  return runServices({ launchers: [launcher], openAdapters, plainProgress: false }, invocation);
}

export const gateway = defineCommand({
  name: 'gateway',
  summary: "run a gateway, which holds players' UDP connections",
  details: 'Runs one gateway on NATS. It needs --key-file, and never loads the game. Services start in any order.',
  examples: ['--key-file game.key', '--key-file game.key --host 0.0.0.0 --advertise 203.0.113.5:7777'],
  settings: [...SHARED, ...GATEWAY_SETTINGS],
  ignores: ['game', 'matchmaking', 'data', ...ZONE_SETTINGS],
  run: async (invocation) => runOnNats(await gatewayLauncher(invocation.settings), invocation),
});

export const zone = defineCommand({
  name: 'zone',
  summary: 'run a zone, which simulates the world',
  details:
    "Runs one zone on NATS. Zones share the game's regions, and one that gets none stands by. Services start in any order.",
  examples: ['--game src/server.ts --http-port 9100', '--config fraynet.yaml'],
  settings: ['game', ...SHARED, ...ZONE_SETTINGS],
  ignores: [...GATEWAY_SETTINGS, 'matchmaking', 'data'],
  async run(invocation) {
    const { settings } = invocation;
    await runOnNats(zoneLauncher(await loadServedGame(settings.game, invocation.log), settings), invocation);
  },
});

export const aoi = defineCommand({
  name: 'aoi',
  summary: 'run an area-of-interest service, which chooses what each player sees',
  details: 'Runs one area-of-interest service on NATS, for the same game as the zones. Services start in any order.',
  examples: ['--game src/server.ts --http-port 9101', '--config fraynet.yaml'],
  settings: ['game', ...SHARED],
  ignores: [...GATEWAY_SETTINGS, ...ZONE_SETTINGS, 'matchmaking', 'data'],
  run: async (invocation) =>
    runOnNats(aoiLauncher(await loadServedGame(invocation.settings.game, invocation.log)), invocation),
});

export const lobby = defineCommand({
  name: 'lobby',
  summary: 'run a lobby, which issues tokens and serves parties and rooms',
  details:
    'Runs one lobby on NATS, for a login backend to call by gRPC, or at POST /v1/tokens on --http-port. ' +
    "If the game exports `lobby`, it also serves that game's parties, matchmaking and chat. " +
    `With neither port given, it serves gRPC on ${DEFAULT_GRPC_PORT}. Services start in any order.`,
  examples: ['--key-file game.key --http-port 8080', '--key-file game.key --host 10.0.0.7 --api-secret-file api.key'],
  settings: ['keyFile', 'protocolId', 'game', 'matchmaking', ...SHARED, ...ZONE_SETTINGS],
  ignores: ['data', ...GATEWAY_SETTINGS.filter((name) => name !== 'keyFile' && name !== 'protocolId')],
  async run(invocation) {
    const { settings } = invocation;
    const grpcPort = settings.grpcPort ?? (settings.httpPort === undefined ? DEFAULT_GRPC_PORT : undefined);
    const launcher = await lobbyLauncher(await loadServedGame(settings.game, invocation.log), settings, invocation);
    await runOnNats(launcher, { ...invocation, settings: { ...settings, grpcPort } });
  },
});
