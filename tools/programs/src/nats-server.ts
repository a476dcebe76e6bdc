// Provides and starts one nats-server, for `fraynet cluster`, the commands that open its store, and tests.
import { execFile } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { errorMessage, type Log } from '@fraynet/telemetry';
import {
  ARCHIVE_EXTENSION,
  GO_PLATFORM,
  provideProgram,
  type Program,
  type ProvideOptions,
} from './provide-program.ts';
import { spawnTethered } from './spawn-tethered.ts';

const VERSION = 'v2.10.29';

/** The name of this machine's archive, without its extension, and of the folder inside it. */
export const RELEASE_NAME = `nats-server-${VERSION}-${GO_PLATFORM}`;

const NATS_SERVER: Program = {
  name: 'nats-server',
  advice: 'version 2.9 or later (`apt install nats-server`, `brew install nats-server`, or from nats.io)',
  aptPackage: 'nats-server',
  release: {
    baseUrl: 'https://github.com/nats-io/nats-server/releases/download',
    file: `${VERSION}/${RELEASE_NAME}.${ARCHIVE_EXTENSION}`,
    sums: `${VERSION}/SHA256SUMS`,
    folder: RELEASE_NAME,
  },
};

const START_TIMEOUT_MS = 60_000;

/** What nats-server takes for "any free port". To it, 0 means 4222. */
const FREE_PORT = -1;

/** No flag of nats-server sets this, so it goes in a file beside the server's data. */
const SYNC_CONFIG = 'jetstream {\n  sync_interval: always\n}\n';
const SYNC_CONFIG_FILE = 'sync.conf';
/** The versions before 2.10, which would refuse that setting. */
const BEFORE_SYNC = /\bv?(1\.\d+|2\.\d)\.\d+/;

export interface NatsServerOptions {
  /** Where JetStream keeps its files. Default: a temporary folder, removed when the server ends. */
  readonly dataDir?: string;
  /** Default, and 0: a free one. */
  readonly port?: number;
  /** More of nats-server's own flags, which override the usual ones. */
  readonly flags?: readonly string[];
  readonly log?: Log;
}

export interface NatsServer {
  readonly url: string;
  readonly port: number;
  readonly pid: number;
  /** Resolves when it has ended, for whatever reason. */
  readonly exited: Promise<void>;
  readonly stop: () => Promise<void>;
  /** Ends it by SIGKILL, if it runs. */
  readonly kill: () => Promise<void>;
}

export function provideNatsServer(options?: ProvideOptions): Promise<string> {
  return provideProgram(NATS_SERVER, options);
}

/** A nats-server with JetStream on loopback, which does not outlive this process. From 2.10, it syncs each write. */
export async function startNatsServer(options: NatsServerOptions = {}): Promise<NatsServer> {
  const { log } = options;
  const program = await provideNatsServer({ log });
  const canSync = !BEFORE_SYNC.test(await versionOf(program));
  const dataDir = options.dataDir ?? (await mkdtemp(join(tmpdir(), 'fraynet-nats-')));
  const listen = ['--addr', '127.0.0.1', '--port', String((options.port ?? 0) === 0 ? FREE_PORT : options.port)];
  const config = canSync ? ['--config', await writeSyncConfig(dataDir)] : [];
  const args = [...config, ...listen, '--jetstream', '--store_dir', dataDir, ...(options.flags ?? [])];
  // With so few cores, Go's idle threads spin on the ones that the services need.
  const threads = availableParallelism() <= 2 ? { GOMAXPROCS: '1' } : {};
  // Its heap is small and it allocates for each large message, so by default a third of its time goes to collections.
  const env = { GOGC: '400', ...threads, ...process.env };

  let lastLine = 'it printed nothing';
  let port = 0;
  let isReady = false;
  const news = new EventEmitter();
  function onLine(line: string): void {
    lastLine = line;
    if (isReady && /\[(WRN|ERR|FTL)\]|Slow Consumer/.test(line)) log?.warn({ line }, 'nats-server reports a problem');
    port = Number(/Listening for client connections on .*:(\d+)$/.exec(line)?.[1] ?? port);
    if (line.endsWith('Server is ready')) news.emit('ready');
  }
  const server = spawnTethered(program, args, { env, onLine });
  const exited = server.exited.then(async () => {
    if (options.dataDir === undefined) await rm(dataDir, { recursive: true, force: true });
  });

  async function stop(): Promise<void> {
    await server.stop();
    await exited;
  }

  async function kill(): Promise<void> {
    server.child.kill('SIGKILL');
    await exited;
  }

  const timeout = sleep(START_TIMEOUT_MS, undefined, { ref: false });
  if (await Promise.race([once(news, 'ready').then(() => (isReady = true)), exited.then(() => false), timeout]))
    return { url: `nats://127.0.0.1:${port}`, port, pid: server.child.pid ?? 0, exited, stop, kill };
  const reason = lastLine.replace(/^.*\[[A-Z]{3}\] /, '');
  await stop();
  throw new Error(`nats-server did not start: ${reason}`);
}

async function versionOf(program: string): Promise<string> {
  try {
    return (await promisify(execFile)(program, ['--version'], { timeout: START_TIMEOUT_MS })).stdout;
  } catch (error) {
    throw new Error(`nats-server did not start: ${errorMessage(error).trim()}`, { cause: error });
  }
}

/** Resolves to the file's path. */
async function writeSyncConfig(dataDir: string): Promise<string> {
  const path = join(dataDir, SYNC_CONFIG_FILE);
  await mkdir(dataDir, { recursive: true });
  await writeFile(path, SYNC_CONFIG);
  return path;
}
