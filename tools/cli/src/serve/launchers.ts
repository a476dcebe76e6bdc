// A launcher for each service, which turns settings into that service's options. It reads and checks its files when it is
// made, so that a bad one is found before waiting for NATS.
import { setTimeout as sleep } from 'node:timers/promises';
import { startAoi } from '@fraynet/aoi';
import { ShortcutBus } from '@fraynet/bus/adapters';
import type { Service, ServiceContext } from '@fraynet/cluster';
import { startGateway } from '@fraynet/gateway';
import { lobbyService, startLobby, tokenRoute, type Lobby, type Rules } from '@fraynet/lobby';
import { partsOf } from '@fraynet/rooms';
import { ApiError, type GrpcService, type JsonRoute } from '@fraynet/rpc';
import { Counters, type Log } from '@fraynet/telemetry';
import { formatAddress } from '@fraynet/transport';
import { loadUdpPath, withWebSocket } from '@fraynet/udp';
import { handlersOf } from '@fraynet/world';
import { startZone } from '@fraynet/zone';
import type { Invocation } from '../commands/command.ts';
import { readKeyFile } from '../credentials.ts';
import { UsageError } from '../errors.ts';
import type { GameModule } from '../game/load-game.ts';
import { diskAt, ReplayFolder } from '../replay/replay-folder.ts';
import {
  checkAdvertised,
  type GATEWAY_SETTINGS,
  type Settings,
  type SettingsOf,
  type ZONE_SETTINGS,
} from '../settings/table.ts';
import { watchRules } from './rules-file.ts';

const BYTES_PER_MB = 1_000_000;
/** How long a service that is stopping waits for its recordings to be written. */
const LAST_WRITES_MS = 5000;

type RecordSettings = SettingsOf<typeof ZONE_SETTINGS>;

export interface Launcher {
  readonly role: string;
  /** What it adds to the process's listeners. */
  readonly grpcService?: GrpcService;
  readonly route?: JsonRoute;
  /** `addresses` are those that tokens name for the service. */
  start(context: ServiceContext): Promise<{ service: Service; addresses?: string[] }>;
}

export async function gatewayLauncher(settings: SettingsOf<['host', ...typeof GATEWAY_SETTINGS]>): Promise<Launcher> {
  const { host, port, advertise, protocolId, budgetKbit, maxConnections, maxDatagramBytes } = settings;
  checkAdvertised(settings);
  const privateKey = await readKeyFile(settings.keyFile);
  const secondKey = settings.secondKeyFile === undefined ? undefined : await readKeyFile(settings.secondKeyFile);
  const path = loadUdpPath(settings.udp);
  const udp = settings.websocket === 'on' ? withWebSocket(path, { maxConnections }) : path;
  const bind = { ...host, port };
  return {
    role: 'gateway',
    async start(context) {
      const options = { bind, advertise, privateKey, protocolId, budgetKbit, maxConnections, maxDatagramBytes, udp };
      const service = await startGateway({ ...options, secondKey }, context);
      return { service, addresses: (advertise ?? [service.address]).map(formatAddress) };
    },
  };
}

export function aoiLauncher({ server: { game } }: GameModule): Launcher {
  return { role: 'aoi', start: async (context) => ({ service: await startAoi({ game }, context) }) };
}

/** A gateway and an aoi for its viewers, whose reports and batches never leave the process. They start in this order. */
export function withOwnAoi(gateway: Launcher, { server: { game } }: GameModule): Launcher[] {
  const started = new Late<ServiceContext>();
  const startOwnAoi: Launcher['start'] = async (context) => {
    const { id, bus } = started.get();
    return { service: await startAoi({ game, gateway: id }, { ...context, bus }) };
  };
  return [
    {
      ...gateway,
      start: (context) => gateway.start((started.value = { ...context, bus: new ShortcutBus(context.bus) })),
    },
    { role: 'aoi', start: startOwnAoi },
  ];
}

/** `afresh` is the command line that begins a new world, for the zone's warnings to name. */
export function zoneLauncher({ server }: GameModule, settings: RecordSettings, afresh?: string): Launcher {
  const options = { server, afresh };
  return {
    role: 'zone',
    start: async (context) => ({
      service: await startRecording(settings, context.log, (replays) => startZone({ ...options, replays }, context)),
    }),
  };
}

export async function lobbyLauncher(
  { title, server: world, lobby: server, rollbacks }: GameModule,
  settings: Pick<Settings, 'keyFile' | 'protocolId' | 'matchmaking'> & RecordSettings,
  { lifetime, log }: Pick<Invocation<never>, 'lifetime' | 'log'>,
): Promise<Launcher> {
  const { protocolId, matchmaking } = settings;
  const privateKey = await readKeyFile(settings.keyFile);
  const lobby = new Late<Lobby>();
  const counters = new Counters();
  let rules: Rules | undefined;
  if (matchmaking !== undefined) {
    if (!server) throw new UsageError(`--matchmaking is given, but ${title} exports no \`lobby\``);
    const { layout, criteria = {} } = partsOf(server);
    const known = { modes: [...layout.modes.keys()], criteria: Object.keys(criteria) };
    const onRules = (read: Rules): void => {
      rules = read;
      lobby.value?.setRules(read);
    };
    lifetime.onEnd(await watchRules(matchmaking, known, onRules, log, counters));
  }
  return {
    role: 'lobby',
    grpcService: lobbyService(lobby.get),
    route: tokenRoute(lobby.get),
    async start(context) {
      const recording = rollbacks.size > 0 ? settings : { ...settings, record: undefined };
      const service = await startRecording(recording, context.log, (replays) =>
        startLobby({ privateKey, protocolId, server, policy: handlersOf(world).policy, replays, counters }, context),
      );
      if (rules) service.setRules(rules);
      return { service: (lobby.value = service) };
    },
  };
}

/** Starts a service with the folder of --record, if there is one. */
async function startRecording<S extends Service>(
  { record, recordMaxMb }: RecordSettings,
  log: Log,
  start: (replays?: ReplayFolder) => Promise<S>,
): Promise<S> {
  if (record === undefined) return start();
  const replays = new ReplayFolder(await diskAt(record), recordMaxMb * BYTES_PER_MB);
  const service = await start(replays);
  const stop = service.stop.bind(service);
  service.stop = async () => {
    await stop();
    await Promise.race([replays.written, sleep(LAST_WRITES_MS, undefined, { ref: false })]);
  };
  log.info({ folder: record }, 'recording replays');
  return service;
}

/** Holds what an API calls, which exists only once the process is on the bus. Until then, callers are refused. */
export class Late<T> {
  value: T | undefined;

  readonly get = (): T => {
    if (this.value === undefined) throw new ApiError('unavailable', 'this process is starting, or waiting for NATS');
    return this.value;
  };
}
