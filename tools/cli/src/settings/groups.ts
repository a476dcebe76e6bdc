import { formatIp } from '@fraynet/transport';
import { isWildcard } from './parsers.ts';
import type { Settings } from './table.ts';
import { UsageError } from '../usage-error.ts';

/** What every command that runs a service takes. */
export const SERVICE_SETTINGS = [
  'adopt',
  'host',
  'httpPort',
  'httpHost',
  'grpcPort',
  'grpcHost',
  'apiSecretFile',
  'tlsCertFile',
  'tlsKeyFile',
  'tlsClientCaFile',
  'traceExporter',
  'traceEndpoint',
  'traceSample',
  'tracesPerSecond',
] as const;

/** What every command that runs a gateway takes besides. */
export const GATEWAY_SETTINGS = [
  'keyFile',
  'secondKeyFile',
  'protocolId',
  'port',
  'advertise',
  'udp',
  'budgetKbit',
  'maxConnections',
  'maxDatagramBytes',
  'websocket',
] as const;

/** What every command that runs a zone takes besides. */
export const ZONE_SETTINGS = ['record', 'recordMaxMb'] as const;

export const NATS_SETTINGS = [
  'nats',
  'namespace',
  'connectTimeout',
  'natsReplicas',
  'natsCredentialsFile',
  'natsCaFile',
  'natsCertFile',
  'natsKeyFile',
] as const;

export function checkAdvertised({ host, advertise }: Pick<Settings, 'host' | 'advertise'>): void {
  if (isWildcard(host) && advertise === undefined) {
    throw new UsageError(
      `--host ${formatIp(host)} is no address that a token can name; add --advertise IP:PORT, the one that players reach`,
    );
  }
}
