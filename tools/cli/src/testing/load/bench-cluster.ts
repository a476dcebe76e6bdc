import { randomBytes } from 'node:crypto';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { BotReport } from '@fraynet/bots';
import { startNatsNode, type NatsNode } from '@fraynet/platform';
import { build } from 'esbuild';
import { LiveProcess } from '../failover/live-process.ts';
import type { Holdings } from './memory-probe.ts';

const ROLES = ['gateway', 'zone', 'aoi', 'lobby'] as const;
const POLL_MS = 100;
/** This only ends a wait that hangs. */
const WAIT_LIMIT_MS = 60_000;

export type Role = (typeof ROLES)[number];

export interface BotRun {
  /** Waits for the bots to end. `failure` is their last word, if they exited with anything but 0. */
  finish(): Promise<{ report: BotReport; failure: string | undefined }>;
}

/** A nats-server and one process of each role, on free ports of loopback. None outlives this process. */
export class BenchCluster {
  readonly privateKey = randomBytes(32);
  readonly nats: NatsNode;
  readonly services: LiveProcess[] = [];
  readonly #dir: string;
  readonly #bots: LiveProcess[] = [];

  private constructor(dir: string, nats: NatsNode) {
    this.#dir = dir;
    this.nats = nats;
  }

  /** Starts a cluster, whose services all get `flags`, and ends it once `use` has settled. */
  static async run<Result>(flags: readonly string[], use: (cluster: BenchCluster) => Promise<Result>): Promise<Result> {
    const dir = await mkdtemp(join(tmpdir(), 'fraynet-bench-'));
    let cluster: BenchCluster | undefined;
    try {
      cluster = new BenchCluster(dir, await startNatsNode(dir));
      await cluster.#start(flags);
      return await use(cluster);
    } finally {
      if (cluster) await Promise.all([...cluster.#bots, ...cluster.services, cluster.nats].map((one) => one.kill()));
      await rm(dir, { recursive: true, force: true });
    }
  }

  get gatewayAddress(): string {
    return this.service('gateway').logged('advertise')!;
  }

  service(role: Role): LiveProcess {
    return this.services[ROLES.indexOf(role)];
  }

  /** Resolves when their measured time starts. */
  async startBots(scenario: string, count: number, seconds: number): Promise<BotRun> {
    const file = join(this.#dir, `report-${this.#bots.length}.json`);
    const args = ['bots', '--key-file', this.#keyFile, '--gateway', this.gatewayAddress, '--json', file];
    args.push('--scenario', scenario, '--count', String(count), '--seconds', String(seconds));
    const bots = new LiveProcess('bots', args, () => undefined);
    this.#bots.push(bots);
    const isMeasuring = (): boolean => bots.log.some(({ msg }) => msg.startsWith('measuring'));
    await this.#until('the bots to join', () => isMeasuring() || bots.ending !== undefined);
    if (!isMeasuring()) throw new Error(`the bots did not start: ${bots.log.at(-1)?.msg}`);
    return {
      finish: async () => {
        await this.#until('the bots to end', () => bots.ending !== undefined);
        const failure = bots.ending === 'code 0' ? undefined : (bots.log.at(-1)?.msg ?? bots.ending);
        return { report: JSON.parse(await readFile(file, 'utf8')) as BotReport, failure };
      },
    };
  }

  /** Has a service collect its garbage, which stops it for some tens of milliseconds. */
  async holdingsOf(service: LiveProcess): Promise<Holdings> {
    const from = service.log.length;
    const answer = (): unknown => service.log.slice(from).find((line) => 'holdings' in line)?.holdings;
    service.signal('SIGUSR2');
    await this.#until(`the ${service.name} to collect its garbage`, () => answer() !== undefined);
    return answer() as Holdings;
  }

  get #keyFile(): string {
    return join(this.#dir, 'private.key');
  }

  async #start(flags: readonly string[]): Promise<void> {
    await writeFile(this.#keyFile, this.privateKey.toString('hex'));
    const probe = join(this.#dir, 'memory-probe.mjs');
    await build({ entryPoints: [fileURLToPath(new URL('memory-probe.ts', import.meta.url))], outfile: probe });
    process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --import=${pathToFileURL(probe).href}`;

    for (const role of ROLES) {
      const args = [role, '--nats', this.nats.url, '--key-file', this.#keyFile, '--port', '0', '--http-port', '0'];
      if (role === 'lobby') args.push('--grpc-port', '0');
      this.services.push(new LiveProcess(role, [...args, ...flags], () => undefined));
    }
    for (const service of this.services) {
      await this.#until(`the ${service.name} to be ready`, async () => {
        await service.scrape();
        return service.metric('ready') === 1;
      });
    }
  }

  async #until(what: string, isDone: () => boolean | Promise<boolean>): Promise<void> {
    for (const endMs = performance.now() + WAIT_LIMIT_MS; !(await isDone()); await sleep(POLL_MS)) {
      const dead = this.services.find(({ ending }) => ending !== undefined);
      if (dead) throw new Error(`the ${dead.name} ended with ${dead.ending}: ${dead.log.at(-1)?.msg}`);
      if (performance.now() > endMs) throw new Error(`waited ${WAIT_LIMIT_MS / 1000} s in vain for ${what}`);
    }
  }
}
