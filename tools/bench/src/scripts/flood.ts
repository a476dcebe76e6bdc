// `npm run bench:flood`: what players notice while their gateway is flooded.
import { setTimeout as sleep } from 'node:timers/promises';
import { mapValues } from '@fraynet/bots';
import { floodCommands, floodDatagrams, type FloodKind } from '../flood/floods.ts';
import { BenchCluster } from '../harness/bench-cluster.ts';
import { fixed, sum, table } from '../harness/figures.ts';
import { meter } from '../harness/live-process.ts';
import type { MemoryUse } from '../harness/probe-protocol.ts';
import { benchCommand, numberFrom, verdict } from '../harness/script.ts';

const DATAGRAMS_PER_SECOND = 50_000;
/** With less than this share of that rate sent, or dealt with, the run has not tested a flood. */
const LEAST_SHARE = 0.98;
/** A gateway passes on about 600 a second. */
const LEAST_COMMANDS_PER_SECOND = 300;
const LEAST_HZ = 29;
/** What any one service may gain on the quiet phase. A phase of 30 s has 1.5 million datagrams. */
const MAX_LIVE_GAIN_MB = 4;
const MAX_RSS_GAIN_MB = 48;
/** Memory is read this long before the bots leave. */
const READING_MS = 1500;

const FLOODS: Record<string, FloodKind | undefined> = {
  junk: { datagrams: 'junk', sources: 1 },
  tokens: { datagrams: 'forged', sources: 1 },
  // More sources than a gateway remembers, and each well within its own rate.
  spread: { datagrams: 'forged', sources: 20_000 },
};

const program = benchCommand('flood', 'After a quiet phase, floods a gateway under bots.', Object.keys(FLOODS))
  .option('--seconds <N>', 'the measured time of each phase', numberFrom(3, 300), 30)
  .option('--bots <N>', 'how many play', numberFrom(1, 1000, 1), 200)
  .parse();
const phases = ['quiet', ...(program.processedArgs[0] as string[])];
const { seconds, bots } = program.opts<{ seconds: number; bots: number }>();

await BenchCluster.run({}, async (cluster) => {
  await cluster.startServices();
  const [gateway] = cluster.withRole('gateway');
  const dropped = (reasons: RegExp): number => sum(gateway.drops.map(([reason, n]) => (reasons.test(reason) ? n : 0)));
  const rows = [];
  let quiet: MemoryUse[] | undefined;
  for (const phase of phases) {
    console.error(`${rows.length + 1} of ${phases.length}: ${phase}`);
    // The floods start first, so the bots also have to join through them.
    const flood = FLOODS[phase];
    const datagrams = flood && floodDatagrams(cluster, flood, DATAGRAMS_PER_SECOND);
    const commands = flood && (await floodCommands(cluster));
    const run = await cluster.startBots({ scenario: 'battle', players: bots, seconds });
    const count = async (): Promise<Record<'sent' | 'refused' | 'overflowed' | 'ran' | 'limited', number>> => {
      await gateway.scrape();
      const drops = { refused: dropped(/^(packet|request|token)-/), overflowed: dropped(/^receive-overflow/) };
      return { sent: datagrams?.sent() ?? 0, ...drops, ran: 0, limited: 0, ...commands?.outcomes };
    };
    const [before, readUsage] = [await count(), meter(gateway)];
    await sleep(1000 * seconds - READING_MS);
    const [after, usage] = [await count(), readUsage()];
    const perSecond = mapValues(after, (total, name) => (total - before[name]) / usage.seconds);
    const holdings = await Promise.all(cluster.services.map((service) => service.ask('holdings')));
    const { report, failure } = await run.finish();
    const ending = await commands?.stop();
    await datagrams?.stop();

    const base = (quiet ??= holdings);
    const gainMb = (figure: keyof MemoryUse): number =>
      Math.max(...holdings.map((held, service) => held[figure] - base[service][figure])) / 1e6;
    rows.push({
      phase,
      'sent/s': perSecond.sent,
      'refused/s': perSecond.refused,
      'overflowed/s': perSecond.overflowed,
      'commands run/s': fixed(perSecond.ran, 1),
      'rate-limited/s': perSecond.limited,
      'gateway CPU %': 100 * usage.cores,
      'Hz p50': fixed(report.snapshotHz.p50, 1),
      'Hz min': fixed(report.snapshotHz.min, 1),
      'gap ms': report.longestGapMs,
      'heap gain MB': fixed(gainMb('liveBytes'), 1),
      'RSS gain MB': fixed(gainMb('rssBytes'), 1),
      result: verdict(
        failure,
        ending && `the flooder's session was ${ending}`,
        (report.snapshotHz.min ?? 0) < LEAST_HZ && `a bot had under ${LEAST_HZ} Hz`,
        flood && perSecond.sent < LEAST_SHARE * DATAGRAMS_PER_SECOND && 'the sender fell short',
        flood && perSecond.refused < LEAST_SHARE * perSecond.sent && 'the gateway fell behind',
        flood && perSecond.ran + perSecond.limited < LEAST_COMMANDS_PER_SECOND && 'too few commands were answered',
        (gainMb('liveBytes') > MAX_LIVE_GAIN_MB || gainMb('rssBytes') > MAX_RSS_GAIN_MB) && 'memory grew',
      ),
    });
  }
  process.stdout.write(table(rows));
});
