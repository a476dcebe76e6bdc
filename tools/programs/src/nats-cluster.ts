// Real nats-servers that a test or a benchmark can stop, kill and bring back, on the same ports and data.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from 'nats';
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
    const probe = { name: 'probe', num_replicas: nodes.length, storage: 'memory' };
    await retried(() => askJetStream(urls, 'STREAM.CREATE.probe', probe));
  } catch (error) {
    await Promise.all(nodes.map((node) => node.kill()));
    throw error;
  }

  const leaderOf = (bucket: string): Promise<NatsNode> =>
    retried(async () => {
      const { cluster } = await askJetStream(urls, `STREAM.INFO.KV_fraynet-${bucket}`, {});
      const leader = nodes.find(({ name }) => name === cluster?.leader);
      if (leader === undefined) throw new Error(`the bucket ${bucket} has no leader`);
      return leader;
    });
  return { nodes, urls, leaderOf };
}

interface StreamAnswer {
  readonly error?: { readonly description: string };
  readonly cluster?: { readonly leader?: string };
}

async function askJetStream(servers: string[], request: string, body: object): Promise<StreamAnswer> {
  const connection = await connect({ servers, reconnect: false, timeout: 1000 });
  try {
    const payload = Object.keys(body).length > 0 ? JSON.stringify(body) : '';
    const answer = (await connection.request(`$JS.API.${request}`, payload, { timeout: 500 })).json<StreamAnswer>();
    if (answer.error !== undefined) throw new Error(answer.error.description);
    return answer;
  } finally {
    await connection.close();
  }
}

async function retried<T>(attempt: () => Promise<T>): Promise<T> {
  const endMs = performance.now() + ANSWER_TIMEOUT_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (performance.now() >= endMs) throw error;
      await sleep(RETRY_MS);
    }
  }
}
