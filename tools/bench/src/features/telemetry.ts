// What metrics and default sampling cost: one battle, in which they are switched on and off in turn.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { CONTROL_API } from '@fraynet/cluster';
import { grpcClient } from '@fraynet/rpc';
import { processStat } from '@fraynet/telemetry/adapters';
import { BenchCluster } from '../bench-cluster.ts';

const PLAYERS = Number(process.argv[2] ?? 1000);
const PAIRS = 16;
/** With one scrape in it, as often as infra/prometheus.yaml scrapes. */
const PHASE_MS = 5000;
const SETTLE_MS = 1200;
const LIMIT = 0.05;
/** Longer than all the phases. */
const BOT_SECONDS = 120 + Math.ceil((2 * PAIRS * (PHASE_MS + SETTLE_MS)) / 1000);

async function measure(cluster: BenchCluster): Promise<void> {
  const servers = [...cluster.services, cluster.nats];
  const control = await grpcClient(CONTROL_API, { address: cluster.service('lobby').logged('grpc')! });
  await cluster.startBots('battle', PLAYERS, BOT_SECONDS);

  const scrape = (): Promise<unknown> => Promise.all(cluster.services.map((service) => service.scrape()));
  const cpuSeconds = (): number => servers.reduce((sum, { pid }) => sum + processStat(pid)!.cpuSeconds, 0);

  /** Resolves to the servers' CPU for each second. */
  async function phase(isOn: boolean): Promise<number> {
    const changes = ['traceOneIn', 'detailedMetrics'].map((name) => ({ name, value: isOn ? '' : '0' }));
    await control.call('SetConfig', { changes });
    await sleep(SETTLE_MS);
    const [before, startMs] = [cpuSeconds(), performance.now()];
    await Promise.all([sleep(PHASE_MS), isOn && scrape()]);
    return (1000 * (cpuSeconds() - before)) / (performance.now() - startMs);
  }

  const costs: number[] = [];
  for (let pair = 0; pair < PAIRS; pair++) {
    // They take turns to go first, which cancels a drift.
    const isOnFirst = pair % 2 === 0;
    const [first, second] = [await phase(isOnFirst), await phase(!isOnFirst)];
    const [on, off] = isOnFirst ? [first, second] : [second, first];
    costs.push(on / off - 1);
    console.log(`${pair + 1} of ${PAIRS}: ${on.toFixed(3)} cores on, ${off.toFixed(3)} off`);
  }
  control.close();
  await scrape();
  const spans = cluster.services.map((service) => service.metric('spans_exported')).filter((count) => count > 0);
  if (spans.length < 3) throw new Error('not every service exported spans');
  costs.sort((a, b) => a - b);
  const at = (share: number): number => (costs[share * PAIRS - 1] + costs[share * PAIRS]) / 2;
  const [low, median, high] = [0.25, 0.5, 0.75].map((share) => `${(100 * at(share)).toFixed(1)}%`);
  console.log(`${servers.length} servers exported ${spans.join(' + ')} spans`);
  console.log(`median cost ${median} (quartiles ${low} and ${high}): ${at(0.5) < LIMIT ? 'met' : 'missed'}`);
  process.exitCode = at(0.5) < LIMIT ? 0 : 1;
}

const collector = createServer((request, response) => request.resume().on('end', () => response.end()));
await once(collector.listen(0, '127.0.0.1'), 'listening');
try {
  await BenchCluster.run(
    { flags: ['--trace-endpoint', `http://127.0.0.1:${(collector.address() as AddressInfo).port}`] },
    measure,
  );
} finally {
  collector.close().closeAllConnections();
}
