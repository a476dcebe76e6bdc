// Provides and starts a Jaeger, for `fraynet cluster --jaeger` and for tests.
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Log } from '@fraynet/telemetry';
import { GO_PLATFORM, provideProgram, type Program } from './provide-program.ts';
import { freeTcpPorts, spawnTethered } from './spawn-tethered.ts';

const VERSION = '1.62.0';
const RELEASE_NAME = `jaeger-${VERSION}-${GO_PLATFORM}`;

export const JAEGER: Program = {
  name: 'jaeger-all-in-one',
  advice: "Jaeger 1.31 or a later 1.x (conda-forge's jaeger-all-in-one, or from jaegertracing.io)",
  condaPackage: 'jaeger-all-in-one',
  release: {
    baseUrl: 'https://github.com/jaegertracing/jaeger/releases/download',
    file: `v${VERSION}/${RELEASE_NAME}.tar.gz`,
    sums: `v${VERSION}/jaeger-${VERSION}.sha256sum.txt`,
    folder: RELEASE_NAME,
  },
};

/** Jaeger keeps traces in memory, and past this many forgets the oldest. */
const MAX_TRACES = 20_000;
const START_TIMEOUT_MS = 60_000;
/** A port that was free a moment ago may have been taken. */
const ATTEMPTS = 3;

interface Jaeger {
  /** Of its pages and its API. */
  readonly url: string;
  /** Where it takes spans. Version 1.31 predates OTLP. */
  readonly zipkinUrl: string;
  readonly pid: number;
  readonly stop: () => Promise<void>;
}

/** A Jaeger on free ports of loopback, which does not outlive this process. */
export async function startJaeger(log?: Log): Promise<Jaeger> {
  const program = await provideProgram(JAEGER, { log });
  // Each version has its own set of listeners, and opens them all on every interface unless told otherwise.
  const { stdout: help } = await promisify(execFile)(program, ['--help']);
  const listeners = [...new Set(help.match(/(?<=^\s+--)[\w.-]+host-port(?= )/gm))];
  for (let attempt = 1; ; attempt++) {
    try {
      return await start(program, listeners);
    } catch (error) {
      if (attempt === ATTEMPTS) throw error;
    }
  }
}

async function start(program: string, listeners: readonly string[]): Promise<Jaeger> {
  const ports = await freeTcpPorts(listeners.length);
  const addresses = Object.fromEntries(listeners.map((name, index) => [name, `127.0.0.1:${ports[index]}`]));
  if ('reporter.grpc.host-port' in addresses)
    addresses['reporter.grpc.host-port'] = addresses['collector.grpc-server.host-port'];
  const flags = Object.entries({ ...addresses, 'memory.max-traces': MAX_TRACES, 'log-level': 'error' });
  // Its own traces would otherwise go to a default port, which may be another program's.
  const env = { PATH: process.env.PATH, JAEGER_DISABLED: 'true', OTEL_TRACES_SAMPLER: 'always_off' };
  const args = flags.map(([name, value]) => `--${name}=${String(value)}`);
  const state = { lastLine: 'it printed nothing', hasEnded: false };
  const onLine = (line: string): void => void (state.lastLine = line);
  const { child, exited, stop } = spawnTethered(program, args, { env, quiet: true, onLine });
  void exited.then(() => (state.hasEnded = true));

  const health = `http://${addresses['admin.http.host-port']}/`;
  const zipkinUrl = `http://${addresses['collector.zipkin.host-port']}/api/v2/spans`;
  for (const endMs = performance.now() + START_TIMEOUT_MS; !state.hasEnded && performance.now() < endMs;) {
    await sleep(50);
    const response = await fetch(health, { signal: AbortSignal.timeout(1000) }).catch(() => undefined);
    if (response?.ok)
      return { url: `http://${addresses['query.http-server.host-port']}`, zipkinUrl, pid: child.pid ?? 0, stop };
  }
  await stop();
  throw new Error(`Jaeger did not start: ${state.lastLine.slice(0, 300)}`);
}
