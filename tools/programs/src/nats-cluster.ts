// Real nats-servers that a test or a benchmark can stop, kill and bring back, on the same ports and data.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, StorageType, type NatsConnection, type StreamAPI } from 'nats';
import { startNatsServer } from './nats-server.ts';
import { freeTcpPorts } from './spawn-tethered.ts';

const NODE_NAMES = ['node-1', 'node-2', 'node-3'];
/** Long enough for several elections of a leader. */
const ANSWER_TIMEOUT_MS = 60_000;
const RETRY_MS = 50;

export interface NatsNode {
  readonly name: string;
  readonly url: string;
  /** That of its latest run. */
  readonly pid: number;
  /** Ends it in good order. */
  stop(): Promise<void>;
  /** Ends it by SIGKILL, if it runs. */
  kill(): Promise<void>;
  /** Stops it if it runs, and starts it again. */
  restart(): Promise<void>;
}

export interface NatsCluster {
  readonly nodes: readonly NatsNode[];
  readonly urls: readonly string[];
  /** Waits until a bucket, named as to `Store.bucket`, has a leader among the running nodes. */
  leaderOf(bucket: string): Promise<NatsNode>;
}

/** It keeps its files in a folder of its name, under `dir`. */
export async function startNatsNode(dir: string, name = 'alone', flags: readonly string[] = []): Promise<NatsNode> {
  const options = { dataDir: join(dir, name), flags: ['--name', name, ...flags] };
  let server = await startNatsServer(options);
  return {
    name,
    url: server.url,
    get pid(): number {
      return server.pid;
    },
    stop: () => server.stop(),
    kill: () => server.kill(),
    async restart(): Promise<void> {
      await server.stop();
      server = await startNatsServer({ ...options, port: server.port });
    },
  };
}

/** Three nodes. Resolves once JetStream answers and knows them all. */
export async function startNatsCluster(dir: string): Promise<NatsCluster> {
  const routes = (await freeTcpPorts(NODE_NAMES.length)).map((port) => `nats://127.0.0.1:${port}`);
  const nodes: NatsNode[] = [];
  const urls: string[] = [];
  try {
    for (const [index, route] of routes.entries()) {
      const others = routes.filter((other) => other !== route).join(',');
      const flags = ['--cluster_name', 'local', '--cluster', route, '--routes', others];
      nodes.push(await startNatsNode(dir, NODE_NAMES[index], flags));
      urls.push(nodes[index].url);
    }
    const probe = { name: 'probe', num_replicas: nodes.length, storage: StorageType.Memory };
    await askUntilAnswered(urls, (streams) => streams.add(probe));
  } catch (error) {
    await Promise.all(nodes.map((node) => node.kill()));
    throw error;
  }

  const leaderOf = (bucket: string): Promise<NatsNode> =>
    askUntilAnswered(urls, async (streams) => {
      const { cluster } = await streams.info(`KV_fraynet-${bucket}`);
      const leader = nodes.find(({ name }) => name === cluster?.leader);
      if (leader === undefined) throw new Error(`the bucket ${bucket} has no leader`);
      return leader;
    });
  return { nodes, urls, leaderOf };
}

/** Each attempt has a connection of its own, as the node that the last one reached may have gone. */
async function askUntilAnswered<T>(servers: string[], ask: (streams: StreamAPI) => Promise<T>): Promise<T> {
  const endMs = performance.now() + ANSWER_TIMEOUT_MS;
  for (;;) {
    let connection: NatsConnection | undefined;
    try {
      connection = await connect({ servers, reconnect: false, timeout: 1000 });
      return await ask((await connection.jetstreamManager({ checkAPI: false, timeout: 500 })).streams);
    } catch (error) {
      if (performance.now() >= endMs) throw error;
    } finally {
      await connection?.close();
    }
    await sleep(RETRY_MS);
  }
}
