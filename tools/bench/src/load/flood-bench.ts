// `npm run bench:flood`: what players notice while their gateway is flooded.
import { setTimeout as sleep } from 'node:timers/promises';
import type { BotReport } from '@fraynet/bots';
import { processStat } from '@fraynet/telemetry/adapters';
import { formatTable } from '@fraynet/text';
import { Argument, Command } from 'commander';
import { BenchCluster } from '../bench-cluster.ts';
import type { Holdings } from '../probe-link.ts';
import { numberFrom } from './bounded-number.ts';
import { floodCommands, type CommandFlood } from './command-flood.ts';
import { floodDatagrams, type DatagramFlood, type FloodKind } from './datagram-flood.ts';

const DATAGRAMS_PER_SECOND = 50_000;
/** Of that rate. With less, the run has not shown what it is for. */
const LEAST_SHARE = 0.98;
/** Of the commands that a gateway passes on, about 600 a second. */
const LEAST_COMMANDS_PER_SECOND = 300;
const LEAST_HZ = 29;
/** What any one service may gain on the quiet phase. A phase of 30 s has 1.5 million datagrams. */
const MAX_LIVE_GAIN_MB = 4;
const MAX_RSS_GAIN_MB = 48;
/** Memory is read this long before the bots leave. */
const READING_MS = 1500;

const FLOODS = {
  junk: { datagrams: 'junk', sources: 1 },
  tokens: { datagrams: 'forged', sources: 1 },
  // More than a gateway remembers, and each well within its own rate.
  spread: { datagrams: 'forged', sources: 20_000 },
} as const satisfies Record<string, FloodKind>;

type FloodName = keyof typeof FLOODS;
type Counts = Record<'sent' | 'refused' | 'overflowed' | 'ran' | 'limited' | 'gatewayCpuSeconds', number>;

interface Phase {
  readonly name: FloodName | 'quiet';
  readonly perSecond: Counts;
  readonly report: BotReport;
  /** Of each service. */
  readonly holdings: readonly Holdings[];
  readonly failure: string | undefined;
}

const program = new Command('npm run bench:flood --')
  .description('Floods the gateway of a local cluster with datagrams and commands, under bots. Exits 1 on a miss.')
  .addArgument(new Argument('[floods...]', 'those to run after the quiet phase').choices(Object.keys(FLOODS)))
  .option('--seconds <N>', 'the measured time of each phase', numberFrom(3, 300), 30)
  .option('--bots <N>', 'how many play', numberFrom(1, 1000), 200)
  .parse();
const floodNames = (program.args.length > 0 ? program.args : Object.keys(FLOODS)) as FloodName[];
const { seconds, bots } = program.opts<{ seconds: number; bots: number }>();

async function count(cluster: BenchCluster, datagrams?: DatagramFlood, commands?: CommandFlood): Promise<Counts> {
  const gateway = cluster.service('gateway');
  await gateway.scrape();
  const dropped = (reasons: RegExp): number =>
    gateway.drops.reduce((sum, drop) => sum + (reasons.test(drop) ? Number(drop.split('=')[1]) : 0), 0);
  return {
    sent: datagrams?.sent() ?? 0,
    refused: dropped(/^(packet|request|token)-/),
    overflowed: dropped(/^receive-overflow/),
    ran: commands?.outcomes.ran ?? 0,
    limited: commands?.outcomes.refused ?? 0,
    gatewayCpuSeconds: processStat(gateway.pid)!.cpuSeconds,
  };
}

/** The floods start first, so the bots also have to join through them. */
async function runPhase(cluster: BenchCluster, name: Phase['name']): Promise<Phase> {
  const datagrams = name === 'quiet' ? undefined : await floodDatagrams(cluster, FLOODS[name], DATAGRAMS_PER_SECOND);
  try {
    const commands = datagrams && (await floodCommands(cluster));
    const run = await cluster.startBots('battle', bots, seconds);
    const [before, startMs] = [await count(cluster, datagrams, commands), performance.now()];
    await sleep(1000 * seconds - READING_MS);
    const perSecond = await count(cluster, datagrams, commands);
    const elapsedSeconds = (performance.now() - startMs) / 1000;
    for (const key of Object.keys(before) as (keyof Counts)[])
      perSecond[key] = (perSecond[key] - before[key]) / elapsedSeconds;
    const holdings = await Promise.all(cluster.services.map((service) => service.ask('holdings')));
    const { report, failure } = await run.finish();
    const ending = await commands?.stop();
    return { name, perSecond, report, holdings, failure: failure ?? (ending && `the flooder's session was ${ending}`) };
  } finally {
    await datagrams?.stop();
  }
}

const phases = await BenchCluster.run({}, async (cluster) => {
  const done: Phase[] = [];
  for (const name of ['quiet', ...floodNames] as const) {
    console.error(`${done.length + 1} of ${floodNames.length + 1}: ${name}`);
    done.push(await runPhase(cluster, name));
  }
  return done;
});
const [quiet] = phases;

function gainMb({ holdings }: Phase, figure: keyof Holdings): number {
  return Math.max(...holdings.map((held, service) => held[figure] - quiet.holdings[service][figure])) / 1e6;
}

function missesOf(phase: Phase): string[] {
  const { name, perSecond, report, failure } = phase;
  const isFlood = name !== 'quiet';
  return [
    failure,
    (report.snapshotHz.min ?? 0) < LEAST_HZ && `a bot had under ${LEAST_HZ} Hz`,
    isFlood && perSecond.sent < LEAST_SHARE * DATAGRAMS_PER_SECOND && 'the sender fell short',
    isFlood && perSecond.refused < LEAST_SHARE * perSecond.sent && 'the gateway fell behind',
    isFlood && perSecond.ran + perSecond.limited < LEAST_COMMANDS_PER_SECOND && 'too few commands were answered',
    (gainMb(phase, 'liveBytes') > MAX_LIVE_GAIN_MB || gainMb(phase, 'rssBytes') > MAX_RSS_GAIN_MB) && 'memory grew',
  ].filter((miss) => typeof miss === 'string');
}

const COLUMNS: Readonly<Record<string, (phase: Phase) => string>> = {
  phase: ({ name }) => name,
  'sent/s': ({ perSecond }) => perSecond.sent.toFixed(0),
  'refused/s': ({ perSecond }) => perSecond.refused.toFixed(0),
  'overflowed/s': ({ perSecond }) => perSecond.overflowed.toFixed(0),
  'commands run/s': ({ perSecond }) => perSecond.ran.toFixed(1),
  'rate-limited/s': ({ perSecond }) => perSecond.limited.toFixed(0),
  'gateway CPU %': ({ perSecond }) => (100 * perSecond.gatewayCpuSeconds).toFixed(0),
  'Hz p50': ({ report }) => report.snapshotHz.p50?.toFixed(1) ?? '-',
  'Hz min': ({ report }) => report.snapshotHz.min?.toFixed(1) ?? '-',
  'gap ms': ({ report }) => report.longestGapMs?.toFixed(0) ?? '-',
  'heap gain MB': (phase) => gainMb(phase, 'liveBytes').toFixed(1),
  'RSS gain MB': (phase) => gainMb(phase, 'rssBytes').toFixed(1),
  result: (phase) => (missesOf(phase).length > 0 ? `MISSED: ${missesOf(phase).join('; ')}` : 'met'),
};
const rows = phases.map((phase) => Object.values(COLUMNS).map((cell) => cell(phase)));
process.stdout.write(formatTable([Object.keys(COLUMNS), ...rows]));
process.exitCode = phases.some((phase) => missesOf(phase).length > 0) ? 1 : 0;
