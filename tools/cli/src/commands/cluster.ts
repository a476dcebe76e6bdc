// `fraynet cluster`: each service in a child process, beside a local nats-server and, if asked, a Jaeger.
import { startJaeger, startNatsServer } from '@fraynet/programs';
import { lockFolder } from '@fraynet/store/adapters';
import { traceOptions } from '@fraynet/telemetry/adapters';
import { formatAddress } from '@fraynet/transport';
import { localKeyFile, readApiAccess, readKeyFile } from '../credentials.ts';
import { asUsage, UsageError } from '../errors.ts';
import { Child } from '../process/child.ts';
import {
  commandHints,
  outsideStatus,
  progressText,
  readyText,
  STATUS_INTERVAL_MS,
  summaryText,
  type Status,
} from '../process/status.ts';
import { openGuestView } from '../serve/guest-view.ts';
import {
  checkAdvertised,
  GATEWAY_SETTINGS,
  MAX_PORT,
  NATS_SETTINGS,
  SERVICE_SETTINGS,
  ZONE_SETTINGS,
  type Settings,
  type SettingTexts,
} from '../settings/table.ts';
import { placesIn, warnOfOtherWorld } from '../stored/store-place.ts';
import { defineCommand, type Invocation } from './command.ts';

const OWN_SETTINGS = [
  'gateways',
  'zones',
  'aoi',
  'ownAoi',
  'lobbies',
  'game',
  'matchmaking',
  'data',
  'viewerPort',
] as const;

/** Steps run last to first, so gateways stop while the rest can still hear that their players have left. */
const STOP_GROUPS = [
  ['zone', 'aoi'],
  ['gateway', 'lobby'],
];

export const cluster = defineCommand({
  name: 'cluster',
  summary: 'run the services as separate local processes, on NATS',
  details:
    'Runs each service in a process of its own, and a local nats-server unless --nats is given. ' +
    'Gateways listen on --port, --port + 1 and so on; ' +
    '--http-port and --grpc-port count up over gateways, zones, aoi and lobbies. ' +
    'It serves a page on which guests play, to this machine alone. ' +
    'Without --key-file it makes a key and keeps it in --data.',
  examples: [
    '--gateways 2 --zones 2 --aoi 2',
    '--jaeger --http-port 9100',
    '--game src/server.ts --nats nats://127.0.0.1:4222',
  ],
  switches: { jaeger: 'start a local Jaeger, and send traces there' },
  settings: [...OWN_SETTINGS, ...NATS_SETTINGS, ...SERVICE_SETTINGS, ...GATEWAY_SETTINGS, ...ZONE_SETTINGS],
  async run(invocation) {
    const { settings, texts, switches, terminal, lifetime, log } = invocation;
    checkAdvertised(settings);
    if (settings.aoi === 0 && settings.ownAoi === 'off')
      throw new UsageError('with --aoi 0 no player would be sent anything; give --aoi 1, or --own-aoi on');
    asUsage(() => traceOptions(settings, process.env));
    const plan = planCluster(settings);
    await readApiAccess(settings, settings.lobbies > 0);
    const keyFile = await localKeyFile(settings);
    await readKeyFile(keyFile);
    let children: Child[] = [];
    const view = await openGuestView({ keyFile, gateways: () => openGateways(children) }, invocation);

    const jaeger = switches.has('jaeger') ? await lifetime.unlessStopped(startLocalJaeger(invocation)) : undefined;
    const localNats = settings.nats ? undefined : await lifetime.unlessStopped(startLocalNats(invocation));
    if (lifetime.signal.aborted) return;
    const shared = { ...texts, ...jaeger?.texts, keyFile, nats: localNats?.().url ?? texts.nats };
    // A zone knows both the game and the protocol id, so it opens the store first. If it is refused, nothing has changed.
    const first = plan.findIndex(({ role }) => role === 'zone');
    children = plan.map(({ name, role, texts: own }, index) => {
      const adopt = index === first ? texts.adopt : undefined;
      return new Child(name, role, { ...shared, adopt, ...own }, terminal, { awaitsTurn: index !== first });
    });
    for (const child of children)
      void Promise.all([child.loaded, children[first].openedWorld]).then(() => child.proceed());
    const statuses = (): Status[] => children.map(({ status }) => status).concat(localNats?.() ?? []);

    let hasBeenReady = false;
    for (const roles of STOP_GROUPS) {
      const group = children.filter((_, index) => roles.includes(plan[index].role));
      lifetime.onEnd(async () => {
        const reasons = await Promise.all(group.map((child) => child.stopAndCheck()));
        const failures = group.flatMap(({ name }, at) => (reasons[at] === undefined ? [] : `${name}: ${reasons[at]}`));
        // A start that fails has thrown its own error, which these would only repeat.
        if (hasBeenReady && failures.length > 0) throw new Error(failures.join('; '));
      });
    }

    while (!children.every(({ status }) => status.ready)) {
      const failed = children.find(({ running }) => !running);
      if (failed) throw new Error(await failed.ended);
      terminal.progress(progressText(statuses()));
      if (!(await lifetime.pause(STATUS_INTERVAL_MS))) return;
    }
    hasBeenReady = true;
    const gateways = statuses().flatMap(({ addresses }) => addresses.slice(0, 1));
    const grpc = statuses().findLast((status) => status.grpc !== undefined)?.grpc;
    const hints = [jaeger?.hint, commandHints(settings, keyFile, gateways, grpc), view.hint()];
    terminal.print(readyText(statuses()) + hints.join(''));

    for (const child of children) {
      void child.ended.then((reason) => {
        if (lifetime.signal.aborted) return;
        const level = child.succeeded ? 'info' : 'error';
        log[level]({ process: child.name, reason }, 'a process has ended; the others go on');
      });
    }
    while (await lifetime.pause(STATUS_INTERVAL_MS)) {
      if (children.every(({ succeeded }) => succeeded)) break;
      if (!children.some(({ running }) => running)) throw new Error('every service of the cluster has ended');
      terminal.progress(progressText(statuses()));
    }
    terminal.endProgress();
    await lifetime.end().finally(() => terminal.print(summaryText(statuses())));
  },
});

/** The addresses of the gateways that are ready, with the emptiest first. */
function openGateways(children: readonly Child[]): string[] {
  const ready = children.map(({ status }) => status).filter((status) => status.ready);
  const load = ({ gauges }: Status): number => gauges.connections ?? 0;
  return ready.sort((a, b) => load(a) - load(b)).flatMap(({ addresses }) => addresses);
}

/** Resolves to a function that gives its status. */
async function startLocalNats({ settings, lifetime, log }: Invocation<'data'>): Promise<() => Status> {
  warnOfOtherWorld(settings.data, 'cluster', log);
  const dataDir = placesIn(settings.data).cluster.dir;
  // nats-server does not notice a second one on its files.
  lifetime.onEnd(await lockFolder(dataDir));
  // It writes its URL to a ports file, by which `fraynet backup --data` finds it.
  const { url, pid, exited, stop } = await startNatsServer({ dataDir, log, flags: ['--ports_file_dir', dataDir] });
  let stopping = false;
  let ready = true;
  let usage = outsideStatus('nats-server', pid);
  lifetime.onEnd(() => {
    stopping = true;
    return stop();
  });
  void exited.then(() => {
    ready = false;
    if (!stopping) log.error({ process: 'nats-server' }, 'a process has ended; the others wait for it');
  });
  return () => {
    // Once it has ended, the last reading stands.
    const now = ready ? outsideStatus('nats-server', pid) : usage;
    if (now.peakRssBytes > 0) usage = now;
    return { ...usage, ready, url };
  };
}

interface PlannedProcess {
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

/** Resolves to the settings that send traces there. It is started before the services, and so ends after them. */
async function startLocalJaeger(
  invocation: Invocation<'traceExporter' | 'traceEndpoint'>,
): Promise<{ texts: SettingTexts; hint: string }> {
  const { settings, lifetime, log } = invocation;
  if ((settings.traceExporter ?? settings.traceEndpoint) !== undefined)
    throw new UsageError('--jaeger chooses where traces go; leave out --trace-exporter and --trace-endpoint');
  const { url, zipkinUrl, stop } = await startJaeger(log);
  lifetime.onEnd(stop);
  return { texts: { traceExporter: 'zipkin', traceEndpoint: zipkinUrl }, hint: `Traces are in Jaeger, at ${url}\n\n` };
}
