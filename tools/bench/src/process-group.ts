import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startNatsNode, type NatsNode } from '@fraynet/programs';
import { LiveProcess, type LiveOptions } from './live-process.ts';
import { PROFILE_VARIABLE } from './probe-link.ts';

const POLL_MS = 25;
const MAX_WARM_UP_SECONDS = 120;
/** This only ends a wait that hangs. */
const WAIT_LIMIT_MS = 60_000;

export interface GroupOptions extends Pick<LiveOptions, 'build' | 'env'> {
  /** Ends every wait with an error. */
  readonly signal?: AbortSignal;
  /** Each Node process writes a CPU profile to this, followed by its name. */
  readonly profilePrefix?: string;
}

/** The processes of one measurement, and their scratch folder. None outlives this process. */
export class ProcessGroup {
  readonly dir: string;
  /** The Node processes that must keep running. */
  readonly servers: LiveProcess[] = [];
  nats: NatsNode | undefined;
  readonly #clients: LiveProcess[] = [];
  readonly #options: GroupOptions;

  private constructor(dir: string, options: GroupOptions) {
    this.dir = dir;
    this.#options = options;
  }

  /** Ends the group once `use` has settled. */
  static async run<Result>(options: GroupOptions, use: (group: ProcessGroup) => Promise<Result>): Promise<Result> {
    const group = new ProcessGroup(await mkdtemp(join(tmpdir(), 'fraynet-bench-')), options);
    try {
      return await use(group);
    } finally {
      await Promise.all([...group.#clients, ...group.servers].map((one) => one.kill()));
      await group.nats?.kill();
      await rm(group.dir, { recursive: true, force: true });
    }
  }

  async startNats(): Promise<NatsNode> {
    return (this.nats = await startNatsNode(this.dir));
  }

  startServer(name: string, args: readonly string[], entry?: string): LiveProcess {
    const server = this.#spawn(name, args, entry);
    this.servers.push(server);
    return server;
  }

  /** Resolves when they log that their measured time starts. */
  async startClients(name: string, count: number, args: readonly string[], entry?: string): Promise<LiveProcess> {
    const clients = this.#spawn(name, args, entry);
    this.#clients.push(clients);
    const isMeasuring = (): boolean => clients.log.some(({ msg }) => msg.startsWith('measuring'));
    await this.until(
      `the ${name} to join`,
      () => isMeasuring() || clients.ending !== undefined,
      10 * count + 1000 * MAX_WARM_UP_SECONDS,
    );
    if (!isMeasuring()) throw new Error(clients.epitaph);
    return clients;
  }

  /** Throws if a server ends first, or if it takes a minute longer than `expectedMs`. */
  async until(what: string, isDone: () => boolean | Promise<boolean>, expectedMs = 0): Promise<void> {
    const limitMs = expectedMs + WAIT_LIMIT_MS;
    for (const endMs = performance.now() + limitMs; !(await isDone());) {
      if (this.#options.signal?.aborted) throw new Error('stopped before the benchmark was complete');
      const dead = this.servers.find(({ ending }) => ending !== undefined);
      if (dead) throw new Error(dead.epitaph);
      if (performance.now() > endMs) throw new Error(`waited ${limitMs / 1000} s in vain for ${what}`);
      await sleep(POLL_MS);
    }
  }

  #spawn(name: string, args: readonly string[], entry: string | undefined): LiveProcess {
    const { build, profilePrefix } = this.#options;
    const profile = profilePrefix === undefined ? undefined : `${profilePrefix}${name}.cpuprofile`;
    const env = { ...this.#options.env, [PROFILE_VARIABLE]: profile };
    return new LiveProcess(name, args, () => undefined, { entry, build, env, isProbed: true });
  }
}
