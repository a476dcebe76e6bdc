// The rounds of `fraynet bench` in real time. Each side runs in processes of its own, which their probes measure.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { distributionOf, percentiles, type BotReport, type Figure } from '@fraynet/bots';
import { errorMessage } from '@fraynet/telemetry';
import { processStat } from '@fraynet/telemetry/adapters';
import { DEFAULT_DATAGRAM_BYTES } from '@fraynet/transport';
import { loadUdpPath } from '@fraynet/udp';
import { UDP_HEADER_BYTES, type BaselinePlan, type BaselineResult } from '../baselines/baseline.ts';
import { BenchCluster, type ClusterOptions } from '../harness/bench-cluster.ts';
import { quotient, sum } from '../harness/figures.ts';
import { bundled, meter, type LiveProcess } from '../harness/live-process.ts';
import type { Usage } from '../harness/probe-protocol.ts';
import { buildRelease, gameForRelease } from '../harness/release.ts';
import type { ClientFigures, ProcessFigures, Round, SideFigures, SideRound } from './report.ts';
import { variableOf, type Baseline, type Plan, type SideName, type Workload } from './workload.ts';

/** With fewer, the p99 is simply the slowest. */
const MIN_REPLIES = 100;
/** The servers' time starts a little after the clients', and must end before those leave. */
const MARGIN_MS = 150;

/** What one server used. Only a Node process has a probe, which gives the rest of a `Usage`. */
type Reading = Partial<Usage> & { name: string; seconds: number; cpuSeconds: number; peakRssBytes: number };

export async function measureRounds({ workload, against, rounds: count, ...plan }: Plan): Promise<Round[]> {
  checkMachine(against);
  if (against.includes('release')) plan.tell('the build of the release');
  const release = against.includes('release') ? await buildRelease() : undefined;
  const { sendHz } = plan.server.game;
  const oneDatagramKbit = Math.floor(((DEFAULT_DATAGRAM_BYTES + UDP_HEADER_BYTES) * 8 * sendHz) / 1000);

  function measure(name: SideName, options: ClusterOptions, ours: SideFigures | undefined): Promise<SideRound> {
    if (name === 'floor' || name === 'colyseus') {
      const datagramBytes = Math.round(ours?.datagrams?.meanBytes ?? DEFAULT_DATAGRAM_BYTES);
      return measureOtherServer({ ...workload, name, sendHz, datagramBytes }, options);
    }
    const own = { ...workload };
    if (name === 'no-npcs') Object.assign(own, { restingNpcs: 0, game: bundled('bench-game') });
    if (name === 'one-datagram') own.budgetKbit = oneDatagramKbit;
    const timesReplies = release !== undefined && workload.game === undefined;
    return measureFraynet(own, { ...options, build: name === 'release' ? release : undefined }, timesReplies);
  }

  const rounds = Array.from({ length: count }, () => new Map<SideName, SideRound>());
  for (const [index, round] of rounds.entries()) {
    for (const name of ['fraynet', ...against] as const) {
      plan.tell(`round ${index + 1} of ${count}, ${name}`);
      const profilePrefix = plan.profile && resolve(plan.profile, `${name}-${index + 1}-`);
      const options = { signal: plan.signal, profilePrefix, env: variableOf(workload) };
      round.set(name, await measure(name, options, round.get('fraynet')?.figures));
    }
  }
  return rounds;
}

/** Throws at once what would otherwise end a run after its first side. */
function checkMachine(against: readonly Baseline[]): void {
  if (processStat(process.pid) === undefined) throw new Error('the benchmark reads /proc, so it needs Linux');
  try {
    if (against.includes('colyseus'))
      for (const name of ['core', 'schema', 'ws-transport']) import.meta.resolve(`@colyseus/${name}`);
  } catch (error) {
    throw new Error(
      'Colyseus is not installed, since only this baseline needs it; run `npm ci --include=dev` in a checkout, ' +
        'or else `npm install --save-dev @colyseus/core@0.18 @colyseus/schema@5 @colyseus/ws-transport@0.18`',
      { cause: error },
    );
  }
  try {
    if (against.includes('floor')) loadUdpPath('native');
  } catch (error) {
    throw new Error(`the floor needs the native UDP path: ${errorMessage(error)}`, { cause: error });
  }
}

/** The path of the server module that a build plays, unless that is its plain battle example. */
export function gameOf({ game, isNear, restingNpcs }: Workload, build?: string): string | undefined {
  if (game !== undefined) return build === undefined ? game : gameForRelease(game, build);
  return isNear || restingNpcs > 0 ? bundled('bench-game', build) : undefined;
}

export function measureFraynet(workload: Workload, options: ClusterOptions, timesReplies: boolean): Promise<SideRound> {
  const game = gameOf(workload, options.build);
  const flagsFor = (path: string | undefined): string[] => (path === undefined ? [] : ['--game', path]);
  // With room for bots that join again before their old connections have gone.
  const limits = ['--budget-kbit', String(workload.budgetKbit), '--max-connections', String(2 * workload.players)];
  return BenchCluster.run({ ...options, env: variableOf(workload) }, async (cluster) => {
    await cluster.startServices(workload.isEmbedded ? ['dev'] : ['gateway', 'zone', 'aoi'], [
      ...limits,
      ...flagsFor(game),
    ]);
    const repliesFile = cluster.write('replies.json', '[]');
    const timed = cluster.write(
      'timed-game.mjs',
      timedGameSource(game ?? bundled('battle', options.build), repliesFile),
    );
    const bots = await cluster.startBots(workload, flagsFor(timesReplies ? timed : game));
    const readings = await readServers(cluster, bots.process, workload.seconds);
    const { report, failure } = await bots.finish();

    const clients = { ...report, format: undefined, warnings: undefined, thresholds: undefined, runs: undefined };
    const repliesMs = JSON.parse(readFileSync(repliesFile, 'utf8')) as number[];
    const replyMs = timesReplies ? { ...percentiles(distributionOf(repliesMs)), samples: repliesMs.length } : undefined;
    const errors = cluster.services.flatMap(({ name, errors }) =>
      errors.map(({ msg }) => `The ${name} logged an error: ${msg}`),
    );
    return {
      figures: { ...figuresOf(readings, clients, workload.players), replyMs },
      warnings: [...report.warnings, ...new Set(errors), ...(timesReplies ? replyWarnings(repliesMs, report) : [])],
      failure: failure?.replace(/^fraynet: /, ''),
    };
  });
}

/** A module that is a build's own game, with this build's timer around its scenarios. */
function timedGameSource(game: string, repliesFile: string): string {
  const [gameUrl, timerUrl] = [game, bundled('bench-reply-times')].map((path) => JSON.stringify(pathToFileURL(path)));
  return `
    import server, { bots as scenarios } from ${gameUrl};
    import { timeReplies } from ${timerUrl};
    export default server;
    export const bots = timeReplies(scenarios, ${JSON.stringify(repliesFile)});
  `;
}

/** Only a reply can be timed, so a side that leaves its slowest commands unanswered must not pass for a quick one. */
export function replyWarnings({ length }: readonly number[], { commands }: Pick<BotReport, 'commands'>): string[] {
  const untimed = commands.sent - commands.answered + commands.refused;
  return [
    untimed > 0 && `${untimed} of ${commands.sent} commands were refused or had no reply, and are not timed.`,
    length < MIN_REPLIES && `Only ${length} replies were timed, which is too few for a p99.`,
  ].filter((warning) => warning !== false);
}

/** A server that is not Fraynet, and its clients. */
function measureOtherServer(plan: BaselinePlan, options: ClusterOptions): Promise<SideRound> {
  return BenchCluster.run(options, async (cluster) => {
    const server = cluster.spawn('server', [JSON.stringify(plan)], 'bench-baseline');
    cluster.runs.push(server);
    await cluster.until(`the ${plan.name} server to listen`, () => server.logged('ports') !== undefined);
    const clients = cluster.spawn(
      'clients',
      [JSON.stringify(plan), JSON.stringify(server.logged('ports'))],
      'bench-baseline',
    );
    await cluster.untilMeasuring(clients, plan);
    const readings = await readServers(cluster, clients, plan.seconds);
    const result = clients.logged('result') as BaselineResult | undefined;
    if (result === undefined) throw new Error(clients.causeOfEnd);
    return { figures: figuresOf(readings, result.figures, plan.players), warnings: result.warnings };
  });
}

/** Measures the servers over the time that `clients` have just begun, and waits for those to end. */
async function readServers(cluster: BenchCluster, clients: LiveProcess, seconds: number): Promise<Reading[]> {
  const { services, natsNodes } = cluster;
  const endMs = performance.now() + 1000 * seconds - MARGIN_MS;
  const haveEnded = (): boolean => clients.ending !== undefined;
  // The clients' probe only marks their profile, and they may be gone before it is asked.
  const tellClients = (question: 'start' | 'stop'): Promise<unknown> => clients.ask(question).catch(() => undefined);
  const natsMeters = natsNodes.map((node) => meter(node));
  await Promise.all([...services.map((server) => server.ask('start')), tellClients('start')]);
  await cluster.until('the measured time', () => performance.now() >= endMs || haveEnded(), 1000 * seconds);

  const nats = natsMeters.map((read) => ({ name: 'nats-server', ...read() }));
  const read = async (server: LiveProcess): Promise<Reading> => {
    const usage = await server.ask('stop');
    return { ...usage, name: server.name, peakRssBytes: meter(server)().peakRssBytes };
  };
  const [probed] = await Promise.all([Promise.all(services.map(read)), tellClients('stop')]);
  await cluster.until(`the ${clients.name} to end`, haveEnded);
  await Promise.all(services.map((server) => server.ask('saveProfile')));
  return [...probed, ...nats];
}

/** A tick counts when its state reaches the median client, so a server that falls behind gains nothing by it. */
export function figuresOf(readings: readonly Reading[], clients: ClientFigures, players: number): SideFigures {
  const perPlayerTick = (perSecond: number): Figure => quotient(perSecond / players, clients.snapshotHz.p50);
  const coresOf = ({ cpuSeconds, seconds }: Reading): number => cpuSeconds / seconds;
  const processOf = (reading: Reading): ProcessFigures => {
    const { gcPausesMs: pausesMs } = reading;
    return {
      cpuUs: perPlayerTick(1e6 * coresOf(reading)),
      cpuCores: coresOf(reading),
      peakRssMb: reading.peakRssBytes / 2 ** 20,
      gc: pausesMs && { pauses: pausesMs.length, totalMs: sum(pausesMs), longestMs: Math.max(0, ...pausesMs) },
    };
  };
  const ticks = readings.flatMap(({ ticksMs = {} }) => Object.entries(ticksMs));
  const [datagrams] = readings.flatMap(({ datagramsSent = 0, bytesSent = 0, seconds }) =>
    datagramsSent > 0
      ? [{ perTick: perPlayerTick(datagramsSent / seconds), meanBytes: bytesSent / datagramsSent }]
      : [],
  );
  return {
    cpuUs: perPlayerTick(1e6 * sum(readings.map(coresOf))),
    processes: Object.fromEntries(readings.map((reading) => [reading.name, processOf(reading)])),
    tickMs: Object.fromEntries(ticks.map(([role, samples]) => [role, percentiles(distributionOf(samples))])),
    datagrams,
    clients,
  };
}
