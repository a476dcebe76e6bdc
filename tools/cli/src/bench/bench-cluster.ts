import { randomBytes } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { BotReport } from '@fraynet/bots';
import type { NatsNode } from '@fraynet/platform';
import type { LiveProcess } from './live-process.ts';
import { ProcessGroup, type GroupOptions } from './process-group.ts';

/** `dev` is every service in one process, with no nats-server. */
/** What the bots take to start, to join each one, and to warm up unless they are told otherwise. */
const START_MS = 500;
const JOIN_MS = 2.5;
const OWN_WARM_UP_SECONDS = 3;

export type Role = 'gateway' | 'zone' | 'aoi' | 'lobby' | 'dev';

export interface ClusterOptions extends GroupOptions {
  /** Default: one process of each service. */
  readonly roles?: readonly Role[];
  /** For all the services. */
  readonly flags?: readonly string[];
  /** The path of a server module, for the services and the bots. */
  readonly game?: string;
}

export interface BotRun {
  readonly process: LiveProcess;
  /** Waits for the bots to end. `failure` is their last word, if they exited with anything but 0. */
  finish(): Promise<{ report: BotReport; failure: string | undefined }>;
}

/** Fraynet's services and their nats-server, on free ports of loopback. None outlives this process. */
export class BenchCluster {
  readonly privateKey = randomBytes(32);
  readonly group: ProcessGroup;
  readonly #keyFile: string;
  readonly #sharedFlags: readonly string[];
  #botRuns = 0;

  private constructor(group: ProcessGroup, game: string | undefined) {
    this.group = group;
    this.#keyFile = join(group.dir, 'private.key');
    this.#sharedFlags = ['--key-file', this.#keyFile, ...(game === undefined ? [] : ['--game', game])];
  }

  /** Starts a cluster, and ends it once `use` has settled. */
  static run<Result>(options: ClusterOptions, use: (cluster: BenchCluster) => Promise<Result>): Promise<Result> {
    return ProcessGroup.run(options, async (group) => {
      const cluster = new BenchCluster(group, options.game);
      await cluster.#start(options);
      return use(cluster);
    });
  }

  get services(): readonly LiveProcess[] {
    return this.group.servers;
  }

  get nats(): NatsNode {
    if (this.group.nats === undefined) throw new Error('an embedded cluster has no nats-server');
    return this.group.nats;
  }

  get gatewayAddress(): string {
    const address = this.services.map((service) => service.logged('advertise')).find(Boolean);
    if (address === undefined) throw new Error('no gateway has logged its address');
    return address;
  }

  service(role: Role): LiveProcess {
    const service = this.services.find(({ name }) => name === role);
    if (service === undefined) throw new Error(`the cluster has no ${role}`);
    return service;
  }

  /** Resolves when their measured time starts. */
  async startBots(scenario: string, count: number, seconds: number, warmUpSeconds = 0): Promise<BotRun> {
    const { group } = this;
    const file = join(group.dir, `report-${this.#botRuns++}.json`);
    const args = ['bots', ...this.#sharedFlags, '--gateway', this.gatewayAddress, '--json', file];
    args.push('--scenario', scenario, '--count', String(count), '--seconds', String(seconds));
    const startMs = Date.now() + START_MS + JOIN_MS * count + 1000 * warmUpSeconds;
    if (warmUpSeconds > OWN_WARM_UP_SECONDS) args.push('--start-at', String(Math.ceil(startMs / 1000)));
    const bots = await group.startClients('bots', count, args);
    return {
      process: bots,
      async finish() {
        await group.until('the bots to end', () => bots.ending !== undefined);
        const failure = bots.ending === 'code 0' ? undefined : (bots.log.at(-1)?.msg ?? bots.ending);
        const text = await readFile(file, 'utf8').catch(() => Promise.reject(new Error(bots.epitaph)));
        return { report: JSON.parse(text) as BotReport, failure };
      },
    };
  }

  async #start({ roles = ['gateway', 'zone', 'aoi', 'lobby'], flags = [] }: ClusterOptions): Promise<void> {
    const { group } = this;
    await writeFile(this.#keyFile, this.privateKey.toString('hex'));
    const adapters = roles.includes('dev') ? ['--data', group.dir] : ['--nats', (await group.startNats()).url];
    for (const role of roles) {
      const ports = ['--port', '0', '--http-port', '0', ...(role === 'lobby' ? ['--grpc-port', '0'] : [])];
      group.startServer(role, [role, ...adapters, ...this.#sharedFlags, ...ports, ...flags]);
    }
    for (const service of this.services) {
      await group.until(`the ${service.name} to be ready`, async () => {
        await service.scrape();
        return service.isReady;
      });
    }
  }
}
