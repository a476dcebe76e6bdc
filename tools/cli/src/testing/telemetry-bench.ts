// What metrics and default sampling cost: one battle, in which they are switched on and off in turn.
import { mkdtempSync, rmSync } from 'node:fs';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { spawn } from 'node:child_process';
import { CONTROL_API } from '@fraynet/control';
import { grpcClient, packageRoot, processStat, waitUntil } from '@fraynet/platform';
import { envWithoutSettings } from './plain-env.ts';

const PLAYERS = Number(process.argv[2] ?? 1000);
const PAIRS = 16;
/** With one scrape in it, as often as infra/prometheus.yaml scrapes. */
const PHASE_MS = 5000;
const SETTLE_MS = 1200;
const LIMIT = 0.05;
/** Ends the processes even if this one is killed. */
const LIFETIME_SECONDS = 120 + (2 * PAIRS * (PHASE_MS + SETTLE_MS)) / 1000;

const dir = mkdtempSync(join(tmpdir(), 'fraynet-bench-'));
const started: { stop(): Promise<unknown> }[] = [];

async function fraynet(line: string, ready: RegExp): Promise<string> {
  const command = [process.execPath, join(packageRoot(), 'dist/cli.js'), ...line.split(' ')];
  const child = spawn('timeout', [String(LIFETIME_SECONDS), ...command], { cwd: dir, env: envWithoutSettings() });
  const ended = once(child, 'close');
  let said = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (said += text));
  started.push({ stop: () => (child.kill(), ended) });
  await waitUntil(() => ready.test(said) || child.exitCode !== null, 60_000);
  if (!ready.test(said)) throw new Error(`fraynet ${line} did not start:\n${said}`);
  return said;
}

const collector = createServer((request, response) => request.resume().on('end', () => response.end()));
await once(collector.listen(0, '127.0.0.1'), 'listening');
try {
  const endpoint = `http://127.0.0.1:${(collector.address() as AddressInfo).port}`;
  const ready = await fraynet(`cluster --port 0 --http-port 0 --trace-endpoint ${endpoint}`, /--count 100/);
  const servers = [...ready.matchAll(/^(?:gateway|zone|aoi|lobby|nats)-\S+ +pid (\d+)/gm)];
  const urls = ready.match(/(?<=^\w+-1 .*)http:\S+/gm)!;
  const control = await grpcClient(CONTROL_API, { address: /--server (\S+)/.exec(ready)![1] });
  const gateway = /--gateway (\S+)/.exec(ready)![1];
  await fraynet(
    `bots --gateway ${gateway} --key-file .fraynet/private.key --count ${PLAYERS} --seconds forever`,
    /measuring/,
  );

  const scrape = async (): Promise<string> =>
    (await Promise.all(urls.map(async (url) => (await fetch(`${url}/metrics`)).text()))).join('');
  const cpuSeconds = (): number => servers.reduce((sum, [, pid]) => sum + processStat(Number(pid))!.cpuSeconds, 0);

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
  const spans = [...(await scrape()).matchAll(/^fraynet_spans_exported_total\S* (\d+)/gm)].map(([, count]) => count);
  if (spans.length < 3) throw new Error('not every service exported spans');
  costs.sort((a, b) => a - b);
  const at = (share: number): number => (costs[share * PAIRS - 1] + costs[share * PAIRS]) / 2;
  const [low, median, high] = [0.25, 0.5, 0.75].map((share) => `${(100 * at(share)).toFixed(1)}%`);
  console.log(`${servers.length} servers exported ${spans.join(' + ')} spans`);
  console.log(`median cost ${median} (quartiles ${low} and ${high}): ${at(0.5) < LIMIT ? 'met' : 'missed'}`);
  process.exitCode = at(0.5) < LIMIT ? 0 : 1;
} finally {
  for (const one of started.toReversed()) await one.stop();
  collector.close().closeAllConnections();
  rmSync(dir, { recursive: true, force: true });
}
