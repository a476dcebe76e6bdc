// The commands that each run one service on NATS.
import { connectNats } from '@fraynet/store/adapters';
import { readNatsOptions } from '../credentials.ts';
import { loadServedGame } from '../game/load-game.ts';
import { awaitTurn } from '../process/child.ts';
import { worldOf } from '../serve/enter-world.ts';
import {
  aoiLauncher,
  gatewayLauncher,
  lobbyLauncher,
  withOwnAoi,
  zoneLauncher,
  type Launcher,
} from '../serve/launchers.ts';
import { runServices, type Adapters, type ServicePlan } from '../serve/run-services.ts';
import {
  DEFAULT_GRPC_PORT,
  GATEWAY_SETTINGS,
  NATS_SETTINGS,
  SERVICE_SETTINGS,
  ZONE_SETTINGS,
} from '../settings/table.ts';
import { defineCommand, type Invocation } from './command.ts';

const SHARED = [...NATS_SETTINGS, ...SERVICE_SETTINGS] as const;
/** Each service accepts the others' flags. */
const ignores = ['game', 'ownAoi', 'matchmaking', 'data', ...GATEWAY_SETTINGS, ...ZONE_SETTINGS] as const;

async function runOnNats(
  launchers: readonly Launcher[],
  world: Omit<ServicePlan['world'], 'elsewhere'>,
  invocation: Invocation<(typeof SHARED)[number]>,
): Promise<void> {
  const nats = await readNatsOptions(invocation.settings);
  async function openAdapters(): Promise<Adapters> {
    await awaitTurn();
    return { ...(await connectNats({ ...nats, log: invocation.log })), isShared: true };
  }
  const elsewhere = 'For another world beside it, give --namespace NAME';
  return runServices({ launchers, openAdapters, world: { ...world, elsewhere } }, invocation);
}

/** A zone or an aoi has no use for the protocol id, so the store's is checked against it only if one is given. */
function withGivenProtocolId({ settings, given }: Invocation<'game' | 'protocolId'>): Parameters<typeof worldOf>[1] {
  return { game: settings.game, protocolId: given.has('protocolId') ? settings.protocolId : undefined };
}

export const gateway = defineCommand({
  name: 'gateway',
  summary: "run a gateway, which holds players' UDP connections",
  details:
    'Runs one gateway on NATS. It needs --key-file, and loads the game only with --own-aoi on. Services start in any order.',
  examples: ['--key-file game.key', '--key-file game.key --host 0.0.0.0 --advertise 203.0.113.5:7777'],
  settings: [...SHARED, ...GATEWAY_SETTINGS, 'ownAoi', 'game'],
  ignores,
  async run(invocation) {
    const { settings } = invocation;
    const launcher = await gatewayLauncher(settings);
    const game = settings.ownAoi === 'on' ? await loadServedGame(settings.game, invocation.log) : undefined;
    await runOnNats(game ? withOwnAoi(launcher, game) : [launcher], worldOf(game, settings), invocation);
  },
});

export const zone = defineCommand({
  name: 'zone',
  summary: 'run a zone, which simulates the world',
  details:
    "Runs one zone on NATS. Zones share the game's regions, and one that gets none stands by. Services start in any order.",
  examples: ['--game src/server.ts --http-port 9100', '--config fraynet.yaml'],
  settings: ['game', 'protocolId', ...SHARED, ...ZONE_SETTINGS],
  ignores,
  async run(invocation) {
    const { settings } = invocation;
    const game = await loadServedGame(settings.game, invocation.log);
    await runOnNats([zoneLauncher(game, settings)], worldOf(game, withGivenProtocolId(invocation)), invocation);
  },
});

export const aoi = defineCommand({
  name: 'aoi',
  summary: 'run an area-of-interest service, which chooses what each player sees',
  details: 'Runs one area-of-interest service on NATS, for the same game as the zones. Services start in any order.',
  examples: ['--game src/server.ts --http-port 9101', '--config fraynet.yaml'],
  settings: ['game', 'protocolId', ...SHARED],
  ignores,
  async run(invocation) {
    const game = await loadServedGame(invocation.settings.game, invocation.log);
    await runOnNats([aoiLauncher(game)], worldOf(game, withGivenProtocolId(invocation)), invocation);
  },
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
  ignores,
  async run(invocation) {
    const { settings } = invocation;
    const grpcPort = settings.grpcPort ?? (settings.httpPort === undefined ? DEFAULT_GRPC_PORT : undefined);
    const game = await loadServedGame(settings.game, invocation.log);
    const launcher = await lobbyLauncher(game, settings, invocation);
    // Without --game, a lobby issues tokens for any game.
    const world = worldOf(settings.game === undefined ? undefined : game, settings);
    await runOnNats([launcher], world, { ...invocation, settings: { ...settings, grpcPort } });
  },
});
