// Each of these reads and checks what its service needs, so that a bad file is found before waiting for NATS.
import { startAoi } from '@fraynet/aoi';
import type { Service, ServiceContext } from '@fraynet/cluster';
import { startGateway } from '@fraynet/gateway';
import type { GrpcService, JsonRoute } from '@fraynet/rpc';
import { formatAddress } from '@fraynet/transport';
import { loadUdpPath, withWebSocket } from '@fraynet/udp';
import { startZone } from '@fraynet/zone';
import type { GameModule } from '../game/load-game.ts';
import { readKeyFile } from '../key-file.ts';
import { checkAdvertised, type GATEWAY_SETTINGS } from '../settings/groups.ts';
import type { Settings } from '../settings/table.ts';
import { startRecording, type RecordSettings } from './recordings.ts';

export interface Launcher {
  readonly role: string;
  /** What it adds to the process's listeners. */
  readonly grpcService?: GrpcService;
  readonly route?: JsonRoute;
  /** `addresses` are those that tokens name for the service. */
  start(context: ServiceContext): Promise<{ service: Service; addresses?: string[] }>;
}

export async function gatewayLauncher(
  settings: Pick<Settings, 'host' | (typeof GATEWAY_SETTINGS)[number]>,
): Promise<Launcher> {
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
