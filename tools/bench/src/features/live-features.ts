// What needs real processes: the start of `fraynet dev`, and a client's frames against it, in Node and in Chromium.
import { join as joinPath } from 'node:path';
import { provideChromium } from '@fraynet/programs/chromium';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { build } from 'esbuild';
import { createToken } from 'fraynet/server';
import { BenchCluster } from '../harness/bench-cluster.ts';
import { bundled } from '../harness/live-process.ts';
import { join, type Play } from './farm/player.ts';
import { SHEEP_VARIABLE } from './farm/server.ts';
import { cpuUs, type Feature } from './feature.ts';

const FARM = joinPath(packageRoot(), 'tools/bench/src/features/farm');
const TRIAL_FRAMES = 30;
const POLL_MS = 5;

/** Resolves once `fraynet dev` is ready, and stops it after `use`. */
function withFarm<Result>(sheep: number, use: (cluster: BenchCluster) => Promise<Result>): Promise<Result> {
  return BenchCluster.run({ env: { [SHEEP_VARIABLE]: String(sheep) }, pollMs: POLL_MS }, async (cluster) => {
    await cluster.startServices(['dev'], ['--game', joinPath(FARM, 'server.ts')]);
    return use(cluster);
  });
}

/** A joined client, and the way to read the CPU that it has used. */
interface Player {
  readonly play: Play;
  readonly usedUs: () => number | Promise<number>;
}

/** The cost includes the reading of datagrams between the frames. */
function frames(start: (token: string, cluster: BenchCluster) => Promise<Player>): Feature {
  return {
    size: [500, 'entities'],
    unit: 'µs an entity and frame',
    measure: (size, repeat) =>
      withFarm(size, async (cluster) => {
        const { privateKey, gateways } = cluster;
        const token = createToken({ privateKey: privateKey.toString('hex'), gateways, account: 'ann' });
        const { play, usedUs } = await start(Buffer.from(token).toString('base64'), cluster);
        await cluster.until('the client to hold every sheep', async () => (await play(1)) === size);
        return repeat(async () => {
          const beforeUs = await usedUs();
          const drawn = await play(TRIAL_FRAMES);
          return ((await usedUs()) - beforeUs) / drawn;
        });
      }),
  };
}

async function startInNode(token: string, cluster: BenchCluster): Promise<Player> {
  const player = await join(token);
  cluster.onClose(() => player.close());
  return { play: player.play, usedUs: cpuUs };
}

/** Chromium gives the CPU time of the page's own thread. Its WebSocket is read by another process. */
async function startInChromium(token: string, cluster: BenchCluster): Promise<Player> {
  const { chromium } = await import('playwright-core');
  const { outputFiles } = await build({
    entryPoints: [joinPath(FARM, 'player.ts')],
    alias: { fraynet: bundled('index'), 'fraynet/client': bundled('client-browser') },
    globalName: 'farm',
    bundle: true,
    write: false,
  });
  const browser = await chromium.launch({ executablePath: await provideChromium(), args: ['--disable-gpu'] });
  cluster.onClose(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  await page.evaluate(`farm.join('${token}').then((player) => void (globalThis.play = player.play))`);
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
  return {
    play: (count) => page.evaluate<number>(`play(${count})`),
    async usedUs() {
      const { metrics } = await devTools.send('Performance.getMetrics');
      return 1e6 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN);
    },
  };
}

export const LIVE_FEATURES: Record<string, Feature> = {
  'frame-node': frames(startInNode),
  'frame-chromium': frames(startInChromium),
  'start-up': {
    size: [1000, 'entities'],
    unit: 'ms a start',
    measure: (size, repeat) =>
      repeat(() => {
        const startMs = performance.now();
        return withFarm(size, () => Promise.resolve(performance.now() - startMs));
      }),
  },
};
