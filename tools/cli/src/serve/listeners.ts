// They open before the services start, so that a process that waits for NATS is healthy, though not ready.
import {
  isLoopback,
  listenGrpc,
  listenHttp,
  type GrpcListener,
  type GrpcService,
  type JsonRoute,
  type Pages,
} from '@fraynet/rpc';
import type { ServicesByRole, Tracer } from '@fraynet/telemetry';
import { formatIp } from '@fraynet/transport';
import type { Invocation } from '../commands/command.ts';
import { readApiAccess } from '../security/api-access.ts';
import type { SERVICE_SETTINGS } from '../settings/groups.ts';

export type ServiceInvocation = Invocation<(typeof SERVICE_SETTINGS)[number]>;

export interface Served {
  readonly services: () => ServicesByRole;
  readonly grpcServices: readonly GrpcService[];
  readonly route: JsonRoute | undefined;
  readonly pages?: Pages;
  readonly tracer?: Tracer;
}

/** Opens those that have a port, until the command ends. */
export async function openListeners(
  { services, grpcServices, route, pages, tracer }: Served,
  { settings, lifetime, log }: ServiceInvocation,
): Promise<{ url?: string; grpc?: GrpcListener }> {
  const access = await readApiAccess(settings, route !== undefined);
  function warnIfReadable(host: string): void {
    if (access.tls || isLoopback(host)) return;
    log.warn({ host }, 'without --tls-cert-file, whoever can read this network can read the API secret and tokens');
  }

  let url: string | undefined;
  if (settings.httpPort !== undefined) {
    const host = formatIp(settings.httpHost ?? settings.host);
    const http = await listenHttp({
      host,
      port: settings.httpPort,
      services,
      pages,
      api: route && { route, access, log },
    });
    lifetime.onEnd(() => http.close());
    url = http.url;
    log.info({ url, api: route?.path }, 'serving /healthz, /readyz and /metrics');
    if (route) warnIfReadable(host);
  }
  if (settings.grpcPort === undefined) return { url };

  const host = formatIp(settings.grpcHost ?? settings.host);
  const grpc = await listenGrpc({ host, port: settings.grpcPort, access, services: grpcServices, log, tracer });
  lifetime.onEnd(() => grpc.close());
  log.info({ grpc: grpc.address, tls: access.tls !== undefined }, 'serving gRPC');
  warnIfReadable(host);
  return { url, grpc };
}
