import { setTimeout as sleep } from 'node:timers/promises';
import type { Bus } from '@fraynet/bus';
import type { LiveValues, Service } from '@fraynet/cluster';
import { Asker, Control, controlService, LiveConfig, newProcessId, startAgent } from '@fraynet/cluster/adapters';
import {
  isLoopback,
  listenGrpc,
  listenHttp,
  type GrpcListener,
  type GrpcService,
  type JsonRoute,
  type Pages,
} from '@fraynet/rpc';
import type { OpenWorldOptions, WorldAdapters } from '@fraynet/store';
import {
  Counters,
  errorMessage,
  SHORT_SECONDS,
  type Log,
  type ServicesByRole,
  type TraceOptions,
  type Tracer,
  type Tracing,
} from '@fraynet/telemetry';
import { announceCounters, startTracing, traceOptions, type TraceFlags } from '@fraynet/telemetry/adapters';
import { formatIp } from '@fraynet/transport';
import type { Invocation } from '../commands/command.ts';
import { readApiAccess } from '../credentials.ts';
import { UsageError } from '../errors.ts';
import { countStrayErrorsIn } from '../game/load-game.ts';
import { supervised, tellParent } from '../process/child.ts';
import {
  ownStatus,
  progressText,
  readyText,
  STATUS_INTERVAL_MS,
  summaryText,
  type NamedStatus,
} from '../process/status.ts';
import type { SERVICE_SETTINGS } from '../settings/table.ts';
import { enterWorld, storeGauges, withStoreFault } from './enter-world.ts';
import { Late, type Launcher } from './launchers.ts';

/** When a service has stood still for this long, its players have timed out, and others have taken its work. */
const STUCK_MS = 10_000;

export interface Adapters extends WorldAdapters {
  close(): Promise<void>;
}

export interface ServicePlan extends Pick<Served, 'pages'> {
  /** They start in this order, and also drain and stop in it: a gateway goes first, to tell its clients. */
  readonly launchers: readonly Launcher[];
  openAdapters(): Promise<Adapters>;
  /** Which world this process is for. */
  readonly world: Omit<OpenWorldOptions, 'adopt'>;
  /** Whether to write progress where it is not a terminal, and so would come between the lines of a JSON log. */
  readonly plainProgress: boolean;
  onReady?(status: NamedStatus): void;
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
  const telemetry = new ProcessTelemetry(log);
  await lifetime.killIfStuck();
  await telemetry.start(invocation.settings);
  const { tracing } = telemetry;
  lifetime.onEnd(() => tracing?.stop());
  const { url, grpc } = await openListeners(
    {
      services: () => (hasStarted() ? seenFromOutside(services, announced && !lifetime.signal.aborted) : beforeStart),
      grpcServices: [controlService(control.get), ...launchers.flatMap(({ grpcService }) => grpcService ?? [])],
      route: launchers.find(({ route }) => route)?.route,
      pages: plan.pages,
      tracer: tracing?.tracerFor('api', newProcessId(invocation.name)),
    },
    invocation,
  );
  lifetime.signal.addEventListener('abort', () => grpc?.setReady(false));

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
  const status = (): NamedStatus => ({
    ...ownStatus(services),
    name: invocation.name,
    addresses,
    url,
    grpc: grpc?.address,
  });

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

  const retirements = new Map<Launcher, () => Promise<void>>();
  for (const launcher of launchers.toReversed()) lifetime.onEnd(() => retirements.get(launcher)?.());
  for (const launcher of launchers) {
    if (lifetime.signal.aborted) return;
    const { role } = launcher;
    const id = newProcessId(role);
    const context = { id, bus, store, log: invocation.logFor(role), tracer: tracing?.tracerFor(role, id) };
    const started = await lifetime.unlessStopped(launcher.start(context));
    if (started === undefined) return;
    const service = withStoreFault(started.service, store);
    const process = { draining: lifetime.signal, beginDrain: lifetime.stop, reloadSettings: () => config.reload() };
    const stopAgent = startAgent({ ...context, ...process, role, service }, bus);
    retirements.set(launcher, async () => {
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
      void telemetry.timeBus(bus, lifetime.signal);
    }
    services.set(role, service);
    announceCounters(role, service.counters);
    addresses.push(...(started.addresses ?? []));
  }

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
    if (!supervised && (terminal.isTTY || plan.plainProgress)) terminal.progress(progressText([now]));
  } while (await lifetime.pause(STATUS_INTERVAL_MS));
}

function configure(service: Service, { numbers }: LiveValues): void {
  service.counters.isDetailed = numbers.detailedMetrics !== 0;
  service.configure?.(numbers);
}

/**
 * None of its services is ready until the process has said that it is, since the guests' page waits for that. Nor is any
 * once the process drains, though some have yet to begin.
 */
function seenFromOutside(services: ServicesByRole, isServing: boolean): ServicesByRole {
  if (isServing) return services;
  return new Map(
    [...services].map(([role, service]) => [
      role,
      { ready: false, counters: service.counters, gauges: () => service.gauges() },
    ]),
  );
}

// They open before the services start, so that a process that waits for NATS is healthy, though not ready.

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

/** Not a multiple of a tick, so that it meets every part of one. */
const BUS_PING_MS = 257;

/** Throws for a bad OTEL_ variable. */
export function checkedTraceOptions(flags: TraceFlags): TraceOptions | undefined {
  try {
    return traceOptions(flags, process.env);
  } catch (error) {
    throw new UsageError(errorMessage(error));
  }
}

/** What belongs to the process, and to none of its services. */
export class ProcessTelemetry {
  /** May be replaced. */
  counters = new Counters();
  tracing: Tracing | undefined;
  readonly log: Log;

  constructor(log: Log) {
    this.log = log;
  }

  async start(flags: TraceFlags): Promise<void> {
    const options = checkedTraceOptions(flags);
    if (!options) return;
    this.tracing = await startTracing(options, this);
    this.log.info({ exporter: options.exporter, ratio: options.ratio }, 'exporting traces');
  }

  /** The answer to a ping waits behind every message that the process has yet to send or to read. */
  async timeBus(bus: Bus, signal: AbortSignal): Promise<void> {
    const lag = this.counters.histogram('bus_lag_seconds', SHORT_SECONDS);
    while (!signal.aborted) {
      const startMs = performance.now();
      if (bus.connected) await bus.flush().catch(() => undefined);
      if (bus.connected) lag.observe((performance.now() - startMs) / 1000);
      await sleep(BUS_PING_MS, undefined, { ref: false });
    }
  }
}
