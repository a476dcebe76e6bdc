// One round of Fraynet, or of a baseline, each in processes of its own.
import { resolve } from 'node:path';
import { distributionOf, percentiles, type BotReport } from '@fraynet/bots';
import { DEFAULT_DATAGRAM_BYTES } from '@fraynet/transport';
import { UDP_HEADER_BYTES, type BaselinePlan, type BaselineResult } from './baseline-link.ts';
import { BenchCluster, type Role } from './bench-cluster.ts';
import type { Baseline, Plan, SideFigures, SideName, SideRound, Workload } from './figures.ts';
import { bundled } from './live-process.ts';
import { ProcessGroup, type GroupOptions } from './process-group.ts';
import { buildRelease } from './release.ts';
import type { Round } from './report.ts';
import { figuresOf, meterServers } from './server-meter.ts';
import { VARIANT_VARIABLE, type Variant } from './variant.ts';

/** With fewer, the p99 is simply the slowest. */
const MIN_REPLIES = 100;

export interface RoundOptions extends Pick<GroupOptions, 'signal' | 'profilePrefix'> {
  /** The game's. */
  readonly sendHz: number;
  /** The root of the release's build, if that is a baseline. Every side of Fraynet then times its bots' commands. */
  readonly release?: string;
}

/** `build` is the root of another build than this one. */
export function measureFraynet(workload: Workload, options: RoundOptions, build?: string): Promise<SideRound> {
  const { scenario, players, seconds } = workload;
  const roles: Role[] = workload.isEmbedded ? ['dev'] : ['gateway', 'zone', 'aoi'];
  // With room for bots that join again before their old connections have gone.
  const flags = ['--budget-kbit', String(workload.budgetKbit), '--max-connections', String(2 * players)];
  const setup = { roles, flags, build, game: gameOf(workload, build), timesReplies: options.release !== undefined };
  return BenchCluster.run({ ...options, ...setup, env: variableOf(workload) }, async (cluster) => {
    const bots = await cluster.startBots(scenario, players, seconds, workload.warmUpSeconds);
    const readings = await meterServers(cluster.group, bots.process, seconds);
    const { report, failure, repliesMs } = await bots.finish();
    const clients = { ...report, format: undefined, warnings: undefined, thresholds: undefined, runs: undefined };
    const problems = cluster.services.flatMap(({ name, log }) =>
      log.filter(({ level }) => level === 'error').map(({ msg }) => `The ${name} logged an error: ${msg}`),
    );
    const warnings = [...report.warnings, ...new Set(problems), ...(repliesMs ? replyWarnings(repliesMs, report) : [])];
    return {
      figures: {
        ...(await figuresOf(readings, clients, players)),
        replyMs: repliesMs && (await replyFigures(repliesMs)),
      },
      warnings,
      failure: failure?.replace(/^fraynet: /, ''),
    };
  });
}

async function replyFigures(repliesMs: readonly number[]): Promise<SideFigures['replyMs']> {
  return { ...percentiles(distributionOf(repliesMs)), samples: repliesMs.length };
}

/** Only a reply can be timed, so a side that leaves its slowest commands unanswered must not pass for a quick one. */
export function replyWarnings({ length }: readonly number[], { commands }: Pick<BotReport, 'commands'>): string[] {
  const untimed = commands.sent - commands.answered + commands.refused;
  return [
    ...(untimed > 0
      ? [`${untimed} of ${commands.sent} commands were refused or had no reply, and are not timed.`]
      : []),
    ...(length < MIN_REPLIES ? [`Only ${length} replies were timed, which is too few for a p99.`] : []),
  ];
}

/** `fraynet` is Fraynet's own result in this round. */
export function measureBaseline(
  name: Baseline,
  workload: Workload,
  fraynet: SideFigures,
  options: RoundOptions,
): Promise<SideRound> {
  if (name === 'release') {
    if (options.release === undefined) throw new Error('the release has not been built');
    return measureFraynet(workload, options, options.release);
  }
  if (name === 'no-npcs') return measureFraynet({ ...workload, restingNpcs: 0, game: bundled('bench-game') }, options);
  if (name === 'tenth' || name === 'one-each') throw new Error(`${name} is measured in virtual time`);
  if (name === 'one-datagram') {
    const budgetKbit = Math.floor(((DEFAULT_DATAGRAM_BYTES + UDP_HEADER_BYTES) * 8 * options.sendHz) / 1000);
    return measureFraynet({ ...workload, budgetKbit }, options);
  }
  const { scenario, players, seconds, warmUpSeconds } = workload;
  const datagramBytes = Math.round(fraynet.datagrams?.meanBytes ?? DEFAULT_DATAGRAM_BYTES);
  const plan: BaselinePlan = { name, scenario, players, seconds, warmUpSeconds, sendHz: options.sendHz, datagramBytes };
  return ProcessGroup.run({ ...options, env: variableOf(workload) }, async (group) => {
    const server = group.startServer('server', [JSON.stringify(plan)], 'bench-baseline');
    await group.until(`the ${name} server to listen`, () => server.logged('ports') !== undefined);
    const args = [JSON.stringify(plan), JSON.stringify(server.logged('ports'))];
    const clients = await group.startClients('clients', players, args, 'bench-baseline');
    const readings = await meterServers(group, clients, seconds);
    const result = clients.log.find((line) => 'result' in line)?.result as BaselineResult | undefined;
    if (result === undefined) throw new Error(clients.epitaph);
    return { figures: await figuresOf(readings, result.figures, players), warnings: result.warnings };
  });
}

export function gameOf({ game, isNear, restingNpcs }: Workload, build?: string): string | undefined {
  return game ?? (isNear || restingNpcs > 0 ? bundled('bench-game', build) : undefined);
}

export function variableOf({ isNear, restingNpcs }: Variant): NodeJS.ProcessEnv {
  return { [VARIANT_VARIABLE]: JSON.stringify({ isNear, restingNpcs } satisfies Variant) };
}

export async function measureRounds(
  { workload, against, rounds: count, signal, tell }: Plan,
  sendHz: number,
  profile: string | undefined,
): Promise<Round[]> {
  const rounds: Round[] = [];
  if (against.includes('release')) tell('the build of the release');
  const release = against.includes('release') ? await buildRelease() : undefined;
  for (let number = 1; number <= count; number++) {
    const round = new Map<SideName, SideRound>();
    const measure = async (name: SideName, run: (options: RoundOptions) => Promise<SideRound>): Promise<SideRound> => {
      const profilePrefix = profile === undefined ? undefined : resolve(profile, `${name}-${number}-`);
      tell(`round ${number} of ${count}, ${name}`);
      const side = await run({ signal, profilePrefix, sendHz, release });
      round.set(name, side);
      return side;
    };
    const { figures } = await measure('fraynet', (options) => measureFraynet(workload, options));
    for (const name of against) await measure(name, (options) => measureBaseline(name, workload, figures, options));
    rounds.push(round);
  }
  return rounds;
}
