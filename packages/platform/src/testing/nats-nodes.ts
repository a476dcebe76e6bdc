// Real nats-servers that a test can stop, kill and bring back, on the same ports and data.
import { connect } from 'nats';
import { eventually, freeTcpPort, scratchDir, testNatsServer } from './fixtures.ts';

export interface NatsNode {
  readonly name: string;
  readonly url: string;
  /** That of its latest run. */
  readonly pid: number;
  /** Ends it in good order. */
  stop(): Promise<void>;
  /** Ends it by SIGKILL. */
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

export function testNatsNode(): Promise<NatsNode> {
  return startNode('alone', []);
}

/** Three nodes. Resolves once JetStream answers and knows them all. */
export async function testNatsCluster(): Promise<NatsCluster> {
  const routes = (await Promise.all([1, 2, 3].map(freeTcpPort))).map((port) => `nats://127.0.0.1:${port}`);
  const nodes = await Promise.all(
    routes.map((route, index) => {
      const others = routes.filter((other) => other !== route).join(',');
      return startNode(`node-${index + 1}`, ['--cluster_name', 'test', '--cluster', route, '--routes', others]);
    }),
  );
  const urls = nodes.map(({ url }) => url);
  const probe = { name: 'probe', num_replicas: nodes.length, storage: 'memory' };
  await eventually(() => askJetStream(urls, 'STREAM.CREATE.probe', probe));

  const leaderOf = (bucket: string): Promise<NatsNode> =>
    eventually(async () => {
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

async function startNode(name: string, flags: readonly string[]): Promise<NatsNode> {
  const options = { dataDir: scratchDir(), flags: ['--name', name, ...flags] };
  let server = await testNatsServer(options);
  return {
    name,
    url: server.url,
    get pid(): number {
      return server.pid;
    },
    stop: () => server.stop(),
    async kill(): Promise<void> {
      process.kill(server.pid, 'SIGKILL');
      await server.exited;
    },
    async restart(): Promise<void> {
      await server.stop();
      server = await testNatsServer({ ...options, port: server.port });
    },
  };
}
