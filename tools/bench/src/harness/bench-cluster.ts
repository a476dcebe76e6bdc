// The processes of one measurement, on free ports of loopback, and their scratch folder. A benchmark takes an empty
// cluster from `run`, starts services and then clients in it, and waits with `until`. Nothing outlives this process.
import { randomBytes } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BotReport } from '@fraynet/bots';
import { CONTROL_API } from '@fraynet/cluster';
import { startNatsNode, type NatsNode } from '@fraynet/programs';
import { grpcClient } from '@fraynet/rpc';
import { connectNats } from '@fraynet/store/adapters';
import { createLog } from '@fraynet/telemetry/adapters';
import { LiveProcess, type LiveOptions } from './live-process.ts';
import { PROFILE_VARIABLE } from './probe-protocol.ts';

const POLL_MS = 25;
/** This only ends a wait that hangs. */
const WAIT_LIMIT_MS = 60_000;
/** What the bots take to start, to join each one, and to warm up unless they are told otherwise. */
const START_MS = 500;
const JOIN_MS = 2.5;
const OWN_WARM_UP_SECONDS = 3;
/** The most that clients may take to join each one. */
const SLOWEST_JOIN_MS = 10;

export const SILENT_LOG = createLog({ name: 'benchmark', level: 'silent' });

export interface ClusterOptions extends Omit<LiveOptions, 'entry'> {
  /** Ends every wait with an error. */
  readonly signal?: AbortSignal;
  /** Each Node process writes a CPU profile to this, followed by its name. */
  readonly profilePrefix?: string;
  /** How often a wait looks again. A look that scrapes a service costs it some of the CPU that is being measured. */
  readonly pollMs?: number;
}

export interface Crowd {
  readonly scenario: string;
  readonly players: number;
  readonly seconds: number | 'forever';
  readonly warmUpSeconds?: number;
}

export interface BotRun {
  readonly process: LiveProcess;
  /** Waits for the bots to end. `failure` is their last message, if they exited with anything but 0. */
  finish(): Promise<{ report: BotReport; failure: string | undefined }>;
}

export class BenchCluster {
  readonly privateKey = randomBytes(32);
  readonly dir = mkdtempSync(join(tmpdir(), 'fraynet-bench-'));
  /** Every run of a server, those that have ended too. One that ends before it is dismissed fails the next wait. */
  readonly runs: LiveProcess[] = [];
  natsNodes: readonly NatsNode[] = [];
  readonly #options: ClusterOptions;
  readonly #keyFlags = ['--key-file', this.write('private.key', this.privateKey.toString('hex'))];
  readonly #closers: (() => unknown)[] = [];

  constructor(options: ClusterOptions) {
    this.#options = options;
  }

  /** Closes the cluster once `use` has settled. */
  static async run<Result>(options: ClusterOptions, use: (cluster: BenchCluster) => Promise<Result>): Promise<Result> {
    const cluster = new BenchCluster(options);
    return use(cluster).finally(() => cluster.close());
  }

  /** The latest run of each server. */
  get services(): LiveProcess[] {
    return [...new Map(this.runs.map((run) => [run.name, run])).values()];
  }

  /** The addresses that the gateways advertise. */
  get gateways(): string[] {
    return this.services.map((service) => service.logged('advertise')).filter((address) => typeof address === 'string');
  }

  withRole(role: string): LiveProcess[] {
    return this.services.filter(({ name }) => name.startsWith(role));
  }

  /** Writes a file in the scratch folder, and returns its path. */
  write(name: string, text: string): string {
    writeFileSync(join(this.dir, name), text);
    return join(this.dir, name);
  }

  onClose(step: () => unknown): void {
    this.#closers.push(step);
  }

  async close(): Promise<void> {
    for (const step of this.#closers.splice(0).reverse()) await step();
    await Promise.all(this.natsNodes.map((node) => node.kill()));
    rmSync(this.dir, { recursive: true, force: true });
  }

  /** Starts a process that may end by itself. `entry` is an entry of the bundle, if it is not the fraynet command. */
  spawn(name: string, args: readonly string[], entry?: string): LiveProcess {
    const { profilePrefix, env } = this.#options;
    const profile = { [PROFILE_VARIABLE]: profilePrefix && `${profilePrefix}${name}.cpuprofile` };
    const run = new LiveProcess(name, args, { ...this.#options, entry, env: { ...env, ...profile } });
    this.onClose(() => run.kill());
    return run;
  }

  /** Starts one nats-server, unless the cluster has some, and resolves to the flags that name them. */
  async startNats(): Promise<string[]> {
    if (this.natsNodes.length === 0) this.natsNodes = [await startNatsNode(this.dir)];
    return ['--nats', this.natsNodes.map(({ url }) => url).join()];
  }

  /**
   * Starts services, or starts them again, and waits until they are ready. A name is a command, such as `zone`, and
   * perhaps a number, as in `zone-2`. `dev` is every service in one process, with no nats-server.
   */
  async startServices(names = ['gateway', 'zone', 'aoi', 'lobby'], flags: readonly string[] = []): Promise<void> {
    const adapters = names.includes('dev') ? ['--data', this.dir] : await this.startNats();
    const started = names.map((name) => {
      const [role] = name.split('-');
      const ports = ['--port', '0', '--http-port', '0', ...(role === 'lobby' ? ['--grpc-port', '0'] : [])];
      return this.spawn(name, [role, ...adapters, ...this.#keyFlags, ...ports, ...flags]);
    });
    this.runs.push(...started);
    for (const service of started)
      await this.until(`the ${service.name} to be ready`, () => service.scrape().then(() => service.isReady));
  }

  /** Resolves when the clients log that their measured time starts. */
  async untilMeasuring(clients: LiveProcess, { players, warmUpSeconds = 0 }: Crowd): Promise<void> {
    const isMeasuring = (): boolean => clients.log.some(({ msg }) => msg.startsWith('measuring'));
    const expectedMs = SLOWEST_JOIN_MS * players + 1000 * warmUpSeconds;
    await this.until(`the ${clients.name} to join`, () => isMeasuring() || clients.ending !== undefined, expectedMs);
    if (!isMeasuring()) throw new Error(clients.causeOfEnd);
  }

  /** Resolves when their measured time starts. */
  async startBots(crowd: Crowd, flags: readonly string[] = []): Promise<BotRun> {
    const { scenario, players, seconds, warmUpSeconds = 0 } = crowd;
    const file = this.write('report.json', '');
    const args = ['bots', ...this.#keyFlags, '--gateway', this.gateways.join(), '--json', file, ...flags];
    args.push('--scenario', scenario, '--count', String(players), '--seconds', String(seconds));
    const startMs = Date.now() + START_MS + JOIN_MS * players + 1000 * warmUpSeconds;
    if (warmUpSeconds > OWN_WARM_UP_SECONDS) args.push('--start-at', String(Math.ceil(startMs / 1000)));
    const bots = this.spawn('bots', args);
    await this.untilMeasuring(bots, crowd);
    const finish: BotRun['finish'] = async () => {
      await this.until('the bots to end', () => bots.ending !== undefined);
      const failure = bots.ending === 'code 0' ? undefined : (bots.log.at(-1)?.msg ?? bots.ending);
      const text = readFileSync(file, 'utf8');
      if (text === '') throw new Error(bots.causeOfEnd);
      return { report: JSON.parse(text) as BotReport, failure };
    };
    return { process: bots, finish };
  }

  /** Throws if a server ends first, or if it takes a minute longer than `expectedMs`. */
  async until(what: string, isDone: () => boolean | Promise<boolean>, expectedMs = 0): Promise<void> {
    const { signal, onLine, pollMs = POLL_MS } = this.#options;
    const limitMs = expectedMs + WAIT_LIMIT_MS;
    onLine?.(`harness ${new Date().toISOString()} waiting for ${what}`);
    const endMs = performance.now() + limitMs;
    while (!(await isDone())) {
      if (signal?.aborted) throw new Error('stopped before the benchmark was complete');
      const dead = this.runs.find(({ ending, isDismissed }) => ending !== undefined && !isDismissed);
      if (dead) throw new Error(dead.causeOfEnd);
      if (performance.now() > endMs) throw new Error(`waited ${limitMs / 1000} s in vain for ${what}`);
      await sleep(pollMs);
    }
  }

  /** Reads the metrics of the services of a role, or of all, and resolves to the way to add up one metric over them. */
  async scrape(role = ''): Promise<(metric: string) => number> {
    const services = this.withRole(role);
    await Promise.all(services.map((service) => service.scrape()));
    return (metric) => services.reduce((sum, service) => sum + service.metric(metric), 0);
  }

  /** Makes a call of the control API, as `fraynet ctl` does. */
  async control<Response>(method: string, request?: object): Promise<Response> {
    const client = await grpcClient(CONTROL_API, { address: String(this.withRole('lobby')[0].logged('grpc')) });
    return client.call<Response>(method, request).finally(() => client.close());
  }

  /** The bus and the store, until the cluster is closed. */
  async connect(): ReturnType<typeof connectNats> {
    const urls = this.natsNodes.map(({ url }) => url);
    const nats = await connectNats({ urls, timeoutMs: WAIT_LIMIT_MS, log: SILENT_LOG });
    this.onClose(() => nats.close());
    return nats;
  }
}
