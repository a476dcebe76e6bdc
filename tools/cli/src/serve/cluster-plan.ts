import { formatAddress } from '@fraynet/transport';
import { MAX_PORT, type Settings, type SettingTexts } from '../settings/table.ts';
import { UsageError } from '../usage-error.ts';

export interface PlannedProcess {
  readonly name: string;
  readonly role: string;
  /** The settings in which it differs from the others. */
  readonly texts: SettingTexts;
}

type ClusterSettings = Pick<
  Settings,
  'gateways' | 'zones' | 'aoi' | 'lobbies' | 'port' | 'httpPort' | 'grpcPort' | 'grpcHost' | 'advertise'
>;

/** Gateways come first. UDP ports count up over the gateways, and HTTP and gRPC ports over all the processes. */
export function planCluster(settings: ClusterSettings): PlannedProcess[] {
  const { gateways, zones, aoi, lobbies, port, httpPort, grpcPort, grpcHost, advertise } = settings;
  const members = Object.entries({ gateway: gateways, zone: zones, aoi, lobby: lobbies }).flatMap(([role, count]) =>
    Array.from({ length: count }, (_, index) => ({ role, name: `${role}-${index + 1}` })),
  );
  return members.map(({ role, name }, index) => {
    const texts: SettingTexts = {};
    if (httpPort !== undefined) texts.httpPort = String(nthPort(httpPort, index, '--http-port'));
    if (grpcPort !== undefined) texts.grpcPort = String(nthPort(grpcPort, index, '--grpc-port'));
    else if (role === 'lobby') {
      // So that `ctl` always has an address. Nobody asked for this listener, so it does not follow --host.
      texts.grpcPort = '0';
      if (grpcHost === undefined) texts.grpcHost = '127.0.0.1';
    }
    if (role === 'gateway') {
      texts.port = String(nthPort(port, index, '--port'));
      texts.advertise = advertise
        ?.map((address) => formatAddress({ ...address, port: nthPort(address.port, index, '--advertise') }))
        .join(',');
    }
    return { name, role, texts };
  });
}

function nthPort(first: number, index: number, flag: string): number {
  if (first + index > MAX_PORT)
    throw new UsageError(`${flag} leaves too few ports from ${first} up; choose a lower one`);
  return first === 0 ? 0 : first + index;
}
