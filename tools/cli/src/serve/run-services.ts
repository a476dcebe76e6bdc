import { listenHttp, newProcessId, type Bus, type Service, type ServicesByRole, type Store } from '@fraynet/platform';
import { formatIp } from '@fraynet/transport';
import type { Invocation } from '../commands/command.ts';
import { progressText, readyText, summaryText, type NamedStatus } from '../output/status-text.ts';
import type { SERVICE_SETTINGS } from '../settings/groups.ts';
import type { Launcher } from './launchers.ts';
import { supervised, tellParent } from './parent-link.ts';
import { ownStatus, STATUS_INTERVAL_MS } from './status.ts';

export interface Adapters {
  readonly bus: Bus;
  readonly store: Store;
  close(): Promise<void>;
}

export interface ServicePlan {
  /** They start in this order, and also stop in it: a gateway goes first, to tell its clients. */
  readonly launchers: readonly Launcher[];
  openAdapters(): Promise<Adapters>;
  /** Whether to write progress where it is not a terminal, and so would come between the lines of a JSON log. */
  readonly plainProgress: boolean;
  onReady?(status: NamedStatus): void;
}

type ServiceInvocation = Invocation<(typeof SERVICE_SETTINGS)[number]>;

/** Runs services in this process until it is asked to stop. */
export async function runServices(plan: ServicePlan, invocation: ServiceInvocation): Promise<void> {
  const { lifetime, terminal } = invocation;
  const services = new Map<string, Service>();
  const url = await serveHttp(invocation, () => (services.size === plan.launchers.length ? services : new Map()));

  const adapters = await lifetime.unlessStopped(plan.openAdapters());
  if (adapters === undefined) return;
  const { bus, store } = adapters;
  const addresses: string[] = [];
  const status = (): NamedStatus => ({ ...ownStatus(services), name: invocation.name, addresses, url });
  lifetime.onEnd(() => adapters.close());
  lifetime.onEnd(async () => {
    for (const service of services.values()) await service.stop();
    if (services.size < plan.launchers.length) return;
    if (supervised) await tellParent({ status: status() });
    else terminal.print(summaryText([status()]));
  });

  for (const launcher of plan.launchers) {
    const context = { id: newProcessId(launcher.role), bus, store, log: invocation.logFor(launcher.role) };
    const started = await lifetime.unlessStopped(launcher.start(context));
    if (started === undefined) return;
    services.set(launcher.role, started.service);
    addresses.push(...(started.addresses ?? []));
  }

  let announced = false;
  do {
    const now = status();
    if (supervised) {
      await tellParent({ status: now });
      continue;
    }
    if (now.ready && !announced) {
      announced = true;
      terminal.print(readyText([now]));
      plan.onReady?.(now);
    }
    if (terminal.isTTY || plan.plainProgress) terminal.progress(progressText([now]));
  } while (await lifetime.pause(STATUS_INTERVAL_MS));
}

/** Listens before the services start, so that a process that waits for NATS is healthy, though not ready. */
async function serveHttp(
  { settings, lifetime, log }: ServiceInvocation,
  services: () => ServicesByRole,
): Promise<string | undefined> {
  if (settings.httpPort === undefined) return undefined;
  const http = await listenHttp({
    host: formatIp(settings.httpHost ?? settings.host),
    port: settings.httpPort,
    services,
  });
  lifetime.onEnd(() => http.close());
  log.info({ url: http.url }, 'serving /healthz, /readyz and /metrics');
  return http.url;
}
