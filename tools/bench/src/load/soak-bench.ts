// `npm run bench:soak`: whether anything grows while players keep leaving and joining.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { formatTable } from '@fraynet/text';
import { Command } from 'commander';
import { connect, type JetStreamManager } from 'nats';
import { BenchCluster } from '../bench-cluster.ts';
import { numberFrom } from './bounded-number.ts';
import { levelsAfter, type Sample } from './growth.ts';

const MAX_SAMPLES = 80;
const LEAST_SAMPLE_SECONDS = 1;
/** Compiled code, columns and pools reach their sizes in this part of the run. */
const WARM_UP_SHARE = 0.25;
/** The scenario has 5% of the bots rejoin each second. With much less, the run has not shown what it is for. */
const LEAST_JOINS_PER_BOT_SECOND = 0.04;
const BUCKET_PREFIX = 'KV_fraynet-';

/** How much a figure may rise, and from when on. */
interface Allowance {
  readonly rise: number;
  readonly warmUpSeconds?: number;
}

interface Reading extends Allowance {
  readonly name: string;
  readonly value: number;
}

const program = new Command('npm run bench:soak --')
  .description('Runs a local cluster under the churn scenario. Exits 1 if memory, handles or stored keys grow.')
  .argument('[minutes]', 'the measured time', numberFrom(0.25, 1440), 20)
  .option('--bots <N>', 'how many play', numberFrom(20, 1000), 200)
  .parse();
const seconds = Math.round(60 * (program.processedArgs[0] as number));
const { bots } = program.opts<{ bots: number }>();

const HEAP_MB: Allowance = { rise: 2 };
const RSS_MB: Allowance = { rise: 24 };
/** A call to the store holds a timer, and a scrape a socket. */
const HANDLES: Allowance = { rise: 3 };
const KEYS: Allowance = { rise: 0 };

/** Each login leaves a claim, which goes by age. So they are level, to ten seconds' worth, once the first have gone. */
function claimsOf(maxAgeNanos: number): Allowance {
  return { rise: bots / 2, warmUpSeconds: maxAgeNanos / 1e9 + 15 };
}

function descriptorsOf(name: string, pid: number): Reading {
  return { name: `${name} descriptors`, value: readdirSync(`/proc/${pid}/fd`).length, ...HANDLES };
}

async function read(cluster: BenchCluster, jetStream: JetStreamManager): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const service of cluster.services) {
    const { liveBytes, rssBytes, handles } = await service.ask('holdings');
    readings.push(
      { name: `${service.name} heap MB`, value: liveBytes / 1e6, ...HEAP_MB },
      { name: `${service.name} RSS MB`, value: rssBytes / 1e6, ...RSS_MB },
      { name: `${service.name} handles`, value: handles, ...HANDLES },
      descriptorsOf(service.name, service.pid),
    );
  }
  const natsKib = Number(/^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${cluster.nats.pid}/status`, 'latin1'))![1]);
  readings.push({ name: 'nats RSS MB', value: (1024 * natsKib) / 1e6, ...RSS_MB });
  readings.push(descriptorsOf('nats', cluster.nats.pid));
  for await (const { config, state } of jetStream.streams.list()) {
    const bucket = config.name.replace(BUCKET_PREFIX, '');
    const allowance = bucket === 'token-claims' ? claimsOf(config.max_age) : KEYS;
    // A bucket keeps one message for each key, and for each that was deleted.
    readings.push({ name: `${bucket} keys`, value: state.messages, ...allowance });
  }
  return readings;
}

const series = new Map<string, Allowance & { readonly samples: Sample[] }>();
const misses: string[] = [];

await BenchCluster.run({}, async (cluster) => {
  const nats = await connect({ servers: cluster.nats.url, reconnect: false });
  const jetStream = await nats.jetstreamManager();
  const gateway = cluster.service('gateway');
  const joins = async (): Promise<number> => (await gateway.scrape(), gateway.metric('connects'));
  const run = await cluster.startBots('churn', bots, seconds);
  const [firstJoins, startMs] = [await joins(), performance.now()];
  const elapsedSeconds = (): number => (performance.now() - startMs) / 1000;
  const everySeconds = Math.max(LEAST_SAMPLE_SECONDS, seconds / MAX_SAMPLES);

  for (let dueSeconds = 0; dueSeconds < seconds && elapsedSeconds() < seconds; dueSeconds += everySeconds) {
    await sleep(Math.max(0, 1000 * (dueSeconds - elapsedSeconds())));
    const readings = await read(cluster, jetStream);
    for (const { name, value, ...allowance } of readings) {
      if (!series.has(name)) series.set(name, { ...allowance, samples: [] });
      series.get(name)!.samples.push({ seconds: elapsedSeconds(), value });
    }
    const shown = readings.filter(({ name }) => /heap|claims/.test(name));
    console.error(
      `${elapsedSeconds().toFixed(0)} s: ${shown.map((one) => `${one.name} ${text(one.value)}`).join(', ')}`,
    );
  }
  await nats.close();
  await sleep(Math.max(0, 1000 * (seconds - elapsedSeconds())));

  const { report, failure } = await run.finish();
  const joined = (await joins()) - firstJoins;
  console.log(`${bots} bots joined ${joined} times in ${seconds} s, and ${report.dropped} were dropped`);
  if (failure !== undefined) misses.push(failure);
  if (joined < LEAST_JOINS_PER_BOT_SECOND * bots * seconds) misses.push('too few bots rejoined');
});

function text(value: number): string {
  return String(Math.round(10 * value) / 10);
}

const rows = [...series].map(([name, { rise, warmUpSeconds = WARM_UP_SHARE * seconds, samples }]) => {
  const levels = levelsAfter(samples, warmUpSeconds);
  const result = !levels ? 'MISSED: the run is too short to tell' : levels.late - levels.early > rise ? 'GREW' : 'flat';
  if (result !== 'flat') misses.push(name);
  return [name, ...(levels ? [levels.early, levels.late].map(text) : ['-', '-']), text(rise), result];
});
process.stdout.write(formatTable([['figure', 'early', 'late', 'may rise by', 'result'], ...rows]));
console.log(misses.length > 0 ? `missed: ${misses.join('; ')}` : 'met');
process.exitCode = misses.length > 0 ? 1 : 0;
