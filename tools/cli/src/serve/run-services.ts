// Runs one or more services in this process, until it is asked to stop. In order, it opens the listeners, connects to the
// bus and the store, opens the world, loads the live settings, and starts each service. They end in the reverse order.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bus } from '@fraynet/bus';
import type { LiveValues, Service } from '@fraynet/cluster';
import { Asker, Control, controlService, LiveConfig, newProcessId, startAgent } from '@fraynet/cluster/adapters';
import {
  isLoopback,
  listenGrpc,
  listenHttp,
  type ApiAccess,
  type GrpcListener,
  type GrpcOptions,
  type HttpOptions,
  type Pages,
} from '@fraynet/rpc';
import type { OpenWorldOptions, WorldAdapters } from '@fraynet/store';
import { Counters, SHORT_SECONDS, type Log, type ServicesByRole } from '@fraynet/telemetry';
import { announceCounters, startTracing, traceOptions } from '@fraynet/telemetry/adapters';
import { formatIp } from '@fraynet/transport';
import type { Invocation } from '../commands/command.ts';
import { readApiAccess } from '../credentials.ts';
import { asUsage } from '../errors.ts';
import { countStrayErrorsIn } from '../game/load-game.ts';
import { supervised, tellParent } from '../process/child.ts';
import { ownStatus, progressText, readyText, STATUS_INTERVAL_MS, summaryText, type Status } from '../process/status.ts';
import type { SERVICE_SETTINGS } from '../settings/table.ts';
import { enterWorld, storeGauges, withStoreFault } from './enter-world.ts';
import { Late, type Launcher } from './launchers.ts';

/** When a service has stood still for this long, its players have timed out, and others have taken its work. */
const STUCK_MS = 10_000;
/** Not a multiple of a tick, so that pings fall in every part of one. */
const BUS_PING_MS = 257;

type ServiceInvocation = Invocation<(typeof SERVICE_SETTINGS)[number]>;

export interface Adapters extends WorldAdapters {
  close(): Promise<void>;
}

export interface ServicePlan {
  /** They start in this order, and also drain and stop in it: a gateway goes first, to tell its clients. */
  readonly launchers: readonly Launcher[];
  openAdapters(): Promise<Adapters>;
  /** Which world this process is for. */
  readonly world: Omit<OpenWorldOptions, 'adopt'>;
  /** Further routes for the HTTP listener. */
  readonly pages?: Pages;
  onReady?(status: Status): void;
}

/** Runs services in this process until it is asked to stop. */
export async function runServices(plan: ServicePlan, invocation: ServiceInvocation): Promise<void> {
  const { lifetime, terminal, log } = invocation;
  const { launchers } = plan;
  const services = new Map<string, Service>();
  const hasStarted = (): boolean => services.size === launchers.length;
  let announced = false;
  /** What it shows until its services have started. */
  let beforeStart: ServicesByRole = new Map();
  const control = new Late<Control>();

  /** What the process counts apart from its services. The first service to start takes this over. */
  const telemetry = { log, counters: new Counters() };
  await lifetime.killIfStuck();
  const traces = asUsage(() => traceOptions(invocation.settings, process.env));
  const tracing = traces && (await startTracing(traces, telemetry));
  if (traces) log.info({ exporter: traces.exporter, ratio: traces.ratio }, 'exporting traces');
  lifetime.onEnd(() => tracing?.stop());

  // The listeners open first, so that a process that waits for NATS is healthy, though not ready.
  const shown = (): ServicesByRole =>
    hasStarted() ? seenFromOutside(services, announced && !lifetime.signal.aborted) : beforeStart;
  const route = launchers.find((launcher) => launcher.route)?.route;
  const access = await readApiAccess(invocation.settings, route !== undefined);
  const url = await openHttp({ services: shown, pages: plan.pages, api: route && { route, access, log } }, invocation);
  const apis = [controlService(control.get), ...launchers.flatMap(({ grpcService }) => grpcService ?? [])];
  const tracer = tracing?.tracerFor('api', newProcessId(invocation.name));
  const grpc = await openGrpc({ access, services: apis, tracer }, invocation);
  lifetime.signal.addEventListener('abort', () => grpc?.setReady(false));

  // Connect, and check that the store is this world's. Either may wait for a long time.
  const adapters = await lifetime.unlessStopped(plan.openAdapters());
  if (adapters === undefined) return;
  lifetime.onEnd(() => adapters.close());
  const onLost = (): void => {
    const waiting = { ready: false, counters: new Counters(), gauges: () => storeGauges('lost') };
    beforeStart = new Map(launchers.map(({ role }) => [role, waiting]));
  };
  const world = { ...plan.world, adopt: invocation.settings.adopt };
  const store = await lifetime.unlessStopped(enterWorld(adapters, world, onLost, invocation));
  if (store === undefined) return;
  lifetime.onEnd(() => store.close());
  if (supervised) await tellParent({ hasOpenedWorld: true });
  const { bus } = adapters;
  const addresses: string[] = [];
  const status = (): Status => ({ ...ownStatus(invocation.name, services), addresses, url, grpc: grpc?.address });

  // Follow the live settings. A process with a gRPC listener also answers `ctl` for the whole cluster.
  let live: LiveValues | undefined;
  const config = new LiveConfig(store, log, (values) => {
    live = values;
    invocation.setLogLevel(values.logLevel);
    tracing?.configure(values.numbers);
    for (const service of services.values()) configure(service, values);
  });
  const asker = grpc && new Asker(bus);
  control.value = asker && new Control(asker, config);
  lifetime.onEnd(async () => {
    // While the bus is still there, so that the call that asked for this drain gets its answer.
    await grpc?.close();
    config.stop();
    asker?.stop();
    if (!hasStarted()) return;
    if (supervised) await tellParent({ status: status() });
    else terminal.print(summaryText([status()]));
  });
  await lifetime.unlessStopped(config.reload());

  // Start the services. Their ends are registered in reverse, so that they stop in the order that they started.
  const stops = new Map<Launcher, () => Promise<void>>();
  for (const launcher of launchers.toReversed()) lifetime.onEnd(() => stops.get(launcher)?.());
  for (const launcher of launchers) {
    if (lifetime.signal.aborted) return;
    const { role } = launcher;
    const id = newProcessId(role);
    const context = { id, bus, store, log: invocation.logFor(role), tracer: tracing?.tracerFor(role, id) };
    const started = await lifetime.unlessStopped(launcher.start(context));
    if (started === undefined) return;
    const service = withStoreFault(started.service, store);
    const hooks = { draining: lifetime.signal, beginDrain: lifetime.stop, reloadSettings: () => config.reload() };
    const stopAgent = startAgent({ ...context, ...hooks, role, service }, bus);
    stops.set(launcher, async () => {
      try {
        if (hasStarted()) await service.drain?.();
      } finally {
        stopAgent();
        await service.stop();
      }
    });
    if (live) configure(service, live);
    // A process is scraped through its services, so the first of them reports what they share.
    if (services.size === 0) {
      telemetry.counters = service.counters;
      countStrayErrorsIn(service.counters);
      void timeBus(bus, service.counters, lifetime.signal);
    }
    services.set(role, service);
    announceCounters(role, service.counters);
    addresses.push(...(started.addresses ?? []));
  }

  // Report the status until asked to stop.
  await lifetime.killIfStuck(STUCK_MS);
  do {
    const now = status();
    grpc?.setReady(now.ready && !lifetime.signal.aborted);
    if (supervised) await tellParent({ status: now });
    if (now.ready && !announced) {
      announced = true;
      if (!supervised) terminal.print(readyText([now]));
      plan.onReady?.(now);
    }
    // Without a terminal, a service on NATS writes no progress, which would come between the lines of its JSON log.
    if (!supervised && (terminal.isTTY || !adapters.isShared)) terminal.progress(progressText([now]));
  } while (await lifetime.pause(STATUS_INTERVAL_MS));
}

function configure(service: Service, { numbers }: LiveValues): void {
  service.counters.isDetailed = numbers.detailedMetrics !== 0;
  service.configure?.(numbers);
}

/**
 * What probes see. No service is ready before the process has announced that it is, since the guests' page waits for
 * that. Nor is any ready once the process drains, even if its own drain has yet to begin.
 */
function seenFromOutside(services: ServicesByRole, isServing: boolean): ServicesByRole {
  if (isServing) return services;
  const unready = [...services].map(([role, service]) => [role, { ...service, ready: false }] as const);
  return new Map(unready);
}

/** Serves on --http-port, if it is given, until the command ends. Resolves to the URL. */
async function openHttp(
  options: Omit<HttpOptions, 'host' | 'port'>,
  { settings, lifetime, log }: ServiceInvocation,
): Promise<string | undefined> {
  if (settings.httpPort === undefined) return undefined;
  const host = formatIp(settings.httpHost ?? settings.host);
  const { url, close } = await listenHttp({ ...options, host, port: settings.httpPort });
  lifetime.onEnd(close);
  log.info({ url, api: options.api?.route.path }, 'serving /healthz, /readyz and /metrics');
  if (options.api) warnIfReadable(host, options.api.access, log);
  return url;
}

/** Serves on --grpc-port, if it is given, until the command ends. */
async function openGrpc(
  options: Pick<GrpcOptions, 'access' | 'services' | 'tracer'>,
  { settings, lifetime, log }: ServiceInvocation,
): Promise<GrpcListener | undefined> {
  if (settings.grpcPort === undefined) return undefined;
  const host = formatIp(settings.grpcHost ?? settings.host);
  const grpc = await listenGrpc({ ...options, host, port: settings.grpcPort, log });
  lifetime.onEnd(() => grpc.close());
  log.info({ grpc: grpc.address, tls: options.access.tls !== undefined }, 'serving gRPC');
  warnIfReadable(host, options.access, log);
  return grpc;
}

function warnIfReadable(host: string, { tls }: ApiAccess, log: Log): void {
  if (tls || isLoopback(host)) return;
  log.warn({ host }, 'without --tls-cert-file, whoever can read this network can read the API secret and tokens');
}

/** Measures round trips to the bus. The answer to a ping waits behind every message that has yet to be sent or read. */
async function timeBus(bus: Bus, counters: Counters, signal: AbortSignal): Promise<void> {
  const lag = counters.histogram('bus_lag_seconds', SHORT_SECONDS);
  while (!signal.aborted) {
    const startMs = performance.now();
    if (bus.connected) await bus.flush().catch(() => undefined);
    if (bus.connected) lag.observe((performance.now() - startMs) / 1000);
    await sleep(BUS_PING_MS, undefined, { ref: false });
  }
}
