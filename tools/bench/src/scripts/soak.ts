// `npm run bench:soak`: whether anything grows while players keep leaving and joining.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, type JetStreamManager } from 'nats';
import { BenchCluster } from '../harness/bench-cluster.ts';
import { fixed, levelsOf, table } from '../harness/figures.ts';
import { benchCommand, numberFrom, verdict } from '../harness/script.ts';

const MAX_SAMPLES = 80;
const LEAST_SAMPLE_SECONDS = 1;
/** Compiled code, columns and pools reach their sizes in this part of the run. */
const WARM_UP_SHARE = 0.25;
/** The scenario has 5% of the bots rejoin each second. With much less, the run has not tested churn. */
const LEAST_JOINS_PER_BOT_SECOND = 0.04;
const BUCKET_PREFIX = 'KV_fraynet-';
/** How much each figure may rise. Handles vary because a call to the store holds a timer, and a scrape a socket. */
const RISE = { heapMb: 2, rssMb: 24, handles: 3, keys: 0 };

type Reading = readonly [name: string, value: number, mayRiseBy: number, warmUpSeconds?: number];

const program = benchCommand('soak', 'Looks for growth in memory, handles and stored keys under the churn scenario.')
  .argument('[minutes]', 'the measured time', numberFrom(0.25, 1440), 20)
  .option('--bots <N>', 'how many play', numberFrom(20, 1000, 1), 200)
  .parse();
const seconds = Math.round(60 * (program.processedArgs[0] as number));
const { bots } = program.opts<{ bots: number }>();

async function* read({ services, natsNodes: [nats] }: BenchCluster, store: JetStreamManager): AsyncGenerator<Reading> {
  const descriptors = (pid: number): number => readdirSync(`/proc/${pid}/fd`).length;
  for (const service of services) {
    const { liveBytes, rssBytes, handles } = await service.ask('holdings');
    yield [`${service.name} heap MB`, liveBytes / 1e6, RISE.heapMb];
    yield [`${service.name} RSS MB`, rssBytes / 1e6, RISE.rssMb];
    yield [`${service.name} handles`, handles, RISE.handles];
    yield [`${service.name} descriptors`, descriptors(service.pid), RISE.handles];
  }
  const natsKib = Number(/^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${nats.pid}/status`, 'latin1'))?.[1]);
  yield ['nats RSS MB', (1024 * natsKib) / 1e6, RISE.rssMb];
  yield ['nats descriptors', descriptors(nats.pid), RISE.handles];
  // A bucket keeps one message for each key, and for each that was deleted.
  for await (const { config, state } of store.streams.list()) {
    const name = `${config.name.replace(BUCKET_PREFIX, '')} keys`;
    // Each login leaves a claim that expires. Once the first have, their number is level, to ten seconds' worth.
    if (name === 'token-claims keys') yield [name, state.messages, bots / 2, config.max_age / 1e9 + 15];
    else yield [name, state.messages, RISE.keys];
  }
}

/** By figure: its values after its warm-up. */
const series = new Map<string, { readonly mayRiseBy: number; readonly values: number[] }>();

await BenchCluster.run({}, async (cluster) => {
  await cluster.startServices();
  const nats = await connect({ servers: cluster.natsNodes[0].url, reconnect: false });
  cluster.onClose(() => nats.close());
  const store = await nats.jetstreamManager();
  const joins = async (): Promise<number> => (await cluster.scrape('gateway'))('connects');
  const run = await cluster.startBots({ scenario: 'churn', players: bots, seconds });
  const [firstJoins, startMs] = [await joins(), performance.now()];
  const elapsedSeconds = (): number => (performance.now() - startMs) / 1000;
  const everySeconds = Math.max(LEAST_SAMPLE_SECONDS, seconds / MAX_SAMPLES);

  for (let nextSeconds = everySeconds; elapsedSeconds() < seconds; nextSeconds += everySeconds) {
    const shown: string[] = [];
    for await (const [name, value, mayRiseBy, warmUpSeconds = WARM_UP_SHARE * seconds] of read(cluster, store)) {
      if (!series.has(name)) series.set(name, { mayRiseBy, values: [] });
      if (elapsedSeconds() >= warmUpSeconds) series.get(name)?.values.push(value);
      if (/heap|claims/.test(name)) shown.push(`${name} ${fixed(value, 1)}`);
    }
    console.error(`${fixed(elapsedSeconds())} s: ${shown.join(', ')}`);
    await sleep(Math.max(0, 1000 * (nextSeconds - elapsedSeconds()) + 1));
  }

  const { report, failure } = await run.finish();
  const joined = (await joins()) - firstJoins;
  const result = verdict(failure, joined < LEAST_JOINS_PER_BOT_SECOND * bots * seconds && 'too few bots rejoined');
  console.log(`${bots} bots joined ${joined} times in ${seconds} s, and ${report.dropped} were dropped: ${result}`);
});

const rows = [...series].map(([figure, { mayRiseBy, values }]) => {
  const levels = levelsOf(values);
  const result = verdict(levels ? levels.late - levels.early > mayRiseBy && 'it grew' : 'the run is too short to tell');
  return { figure, early: fixed(levels?.early, 1), late: fixed(levels?.late, 1), 'may rise by': mayRiseBy, result };
});
process.stdout.write(table(rows));
