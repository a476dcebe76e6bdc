import { randomBytes } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BotReport } from '@fraynet/bots';
import type { NatsNode } from '@fraynet/programs';
import { bundled, type LiveProcess } from './live-process.ts';
import { ProcessGroup, type GroupOptions } from './process-group.ts';

/** What the bots take to start, to join each one, and to warm up unless they are told otherwise. */
const START_MS = 500;
const JOIN_MS = 2.5;
const OWN_WARM_UP_SECONDS = 3;

/** `dev` is every service in one process, with no nats-server. */
export type Role = 'gateway' | 'zone' | 'aoi' | 'lobby' | 'dev';

export interface ClusterOptions extends GroupOptions {
  /** Default: one process of each service. */
  readonly roles?: readonly Role[];
  /** For all the services. */
  readonly flags?: readonly string[];
  /** The path of a server module, for the services and the bots. */
  readonly game?: string;
  /** Whether the bots time their commands. The game must then be one of the build's own bundles. */
  readonly timesReplies?: boolean;
}

export interface BotRun {
  readonly process: LiveProcess;
  /** Waits for the bots to end. `failure` is their last word, if they exited with anything but 0. */
  finish(): Promise<{ report: BotReport; failure: string | undefined; repliesMs: number[] | undefined }>;
}

/** Fraynet's services and their nats-server, on free ports of loopback. None outlives this process. */
export class BenchCluster {
  readonly privateKey = randomBytes(32);
  readonly group: ProcessGroup;
  readonly #keyFile: string;
  readonly #options: ClusterOptions;
  #botRuns = 0;

  private constructor(group: ProcessGroup, options: ClusterOptions) {
    this.group = group;
    this.#keyFile = join(group.dir, 'private.key');
    this.#options = options;
  }

  /** Starts a cluster, and ends it once `use` has settled. */
  static run<Result>(options: ClusterOptions, use: (cluster: BenchCluster) => Promise<Result>): Promise<Result> {
    return ProcessGroup.run(options, async (group) => {
      const cluster = new BenchCluster(group, options);
      await cluster.#start();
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
    const repliesFile = this.#options.timesReplies ? `${file}.replies` : undefined;
    const game = repliesFile === undefined ? this.#options.game : await this.#writeTimedGame(repliesFile);
    const args = ['bots', ...this.#flagsFor(game), '--gateway', this.gatewayAddress, '--json', file];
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
        const repliesMs =
          repliesFile === undefined ? undefined : (JSON.parse(await readFile(repliesFile, 'utf8')) as number[]);
        return { report: JSON.parse(text) as BotReport, failure, repliesMs };
      },
    };
  }

  #flagsFor(game: string | undefined): string[] {
    return ['--key-file', this.#keyFile, ...(game === undefined ? [] : ['--game', game])];
  }

  /** Resolves to the path of a module that is the build's own game, with this build's timer around its scenarios. */
  async #writeTimedGame(repliesFile: string): Promise<string> {
    const { build, game = bundled('battle', build) } = this.#options;
    const [gameUrl, timerUrl] = [game, bundled('bench-reply-times')].map((path) => pathToFileURL(path).href);
    const lines = [
      `import server, { bots as scenarios } from ${JSON.stringify(gameUrl)};`,
      `import { timeReplies } from ${JSON.stringify(timerUrl)};`,
      'export default server;',
      `export const bots = timeReplies(scenarios, ${JSON.stringify(repliesFile)});`,
    ];
    const path = `${repliesFile}.mjs`;
    await writeFile(path, lines.join('\n'));
    return path;
  }

  async #start(): Promise<void> {
    const { group } = this;
    const { roles = ['gateway', 'zone', 'aoi', 'lobby'], flags = [], game } = this.#options;
    await writeFile(this.#keyFile, this.privateKey.toString('hex'));
    const adapters = roles.includes('dev') ? ['--data', group.dir] : ['--nats', (await group.startNats()).url];
    for (const role of roles) {
      const ports = ['--port', '0', '--http-port', '0', ...(role === 'lobby' ? ['--grpc-port', '0'] : [])];
      group.startServer(role, [role, ...adapters, ...this.#flagsFor(game), ...ports, ...flags]);
    }
    for (const service of this.services) {
      await group.until(`the ${service.name} to be ready`, async () => {
        await service.scrape();
        return service.isReady;
      });
    }
  }
}
