// `npm run bench:telemetry`: what metrics and default sampling cost, in one battle that has them on and off in turn.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { BenchCluster } from '../harness/bench-cluster.ts';
import { fixed, quantile } from '../harness/figures.ts';
import { meter } from '../harness/live-process.ts';
import { benchCommand, judge, numberFrom } from '../harness/script.ts';

/** A phase has one scrape in it, which is as often as infra/prometheus.yaml scrapes. */
const PHASE_MS = 5000;
const SETTLE_MS = 1200;
const LIMIT_PERCENT = 5;

const program = benchCommand('telemetry', "Measures what metrics and traces add to the servers' CPU.")
  .argument('[players]', 'how many play', numberFrom(1, 10_000, 1), 1000)
  .option('--pairs <N>', 'how often they are switched on and off', numberFrom(1, 100, 1), 16)
  .parse();
const [[players], { pairs }] = [program.processedArgs as number[], program.opts<{ pairs: number }>()];

await BenchCluster.run({}, async (cluster) => {
  const collector = createServer((request, response) => request.resume().on('end', () => response.end()));
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  cluster.onClose(() => collector.close().closeAllConnections());
  const { port } = collector.address() as AddressInfo;
  await cluster.startServices(undefined, ['--trace-endpoint', `http://127.0.0.1:${port}`]);
  await cluster.startBots({ scenario: 'battle', players, seconds: 'forever' });

  /** Resolves to the cores that the servers use. */
  async function phase(isOn: boolean): Promise<number> {
    const changes = ['traceOneIn', 'detailedMetrics'].map((name) => ({ name, value: isOn ? '' : '0' }));
    await cluster.control('SetConfig', { changes });
    await sleep(SETTLE_MS);
    const readUsage = meter(...cluster.services, ...cluster.natsNodes);
    await Promise.all([sleep(PHASE_MS), isOn && cluster.scrape()]);
    return readUsage().cores;
  }

  const costs: number[] = [];
  for (let pair = 0; pair < pairs; pair++) {
    // They take turns to go first, which cancels a drift.
    const isOnFirst = pair % 2 === 0;
    const [first, second] = [await phase(isOnFirst), await phase(!isOnFirst)];
    const [on, off] = isOnFirst ? [first, second] : [second, first];
    costs.push(100 * (on / off - 1));
    console.log(`${pair + 1} of ${pairs}: ${fixed(on, 3)} cores on, ${fixed(off, 3)} off`);
  }
  await cluster.scrape();
  const spans = cluster.services.map((service) => service.metric('spans_exported')).filter((count) => count > 0);
  if (spans.length < 3) throw new Error('not every service exported spans');
  console.log(`the services exported ${spans.join(' + ')} spans`);
  const [low, middle, high] = [0.25, 0.5, 0.75].map((share) => quantile(costs, share));
  judge(
    `the median cost is ${fixed(middle, 1)}%, with quartiles of ${fixed(low, 1)} and ${fixed(high, 1)}`,
    middle,
    LIMIT_PERCENT,
  );
});
